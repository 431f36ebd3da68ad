//! A font, of which the glyphs that are used are embedded, as printers require.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

use super::compressed;

const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in thousandths of their size.
const UNITS: f32 = 1000.0;
/// The format wants the width of a stem, which matters only to a font that is not embedded.
const STEM_WIDTH: f32 = 80.0;

pub(super) struct Font {
    name: &'static str,
    file: &'static [u8],
    face: Face<'static>,
    /// Numbers the glyphs that are used, and the character of each.
    used: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl Font {
    pub fn new(name: &'static str, file: &'static [u8]) -> Self {
        let face = Face::parse(file, 0).expect("the font is built in");
        Self { name, file, face, used: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    pub fn name(&self) -> Name<'static> {
        Name(self.name.as_bytes())
    }

    /// At a size of 1.
    pub fn width_of(&self, text: &str) -> f32 {
        text.chars().map(|own| self.advance(self.glyph(own).1)).sum()
    }

    pub fn has(&self, character: char) -> bool {
        self.glyph(character).0 == character
    }

    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for own in text.chars() {
            let (shown, glyph) = self.glyph(own);
            let number = self.used.remap(glyph.0);
            self.characters.insert(number, shown);
            bytes.extend(number.to_be_bytes());
        }
        bytes
    }

    /// A character that the font lacks is shown as a question mark.
    fn glyph(&self, character: char) -> (char, GlyphId) {
        let with_glyph =
            |own| Some((own, self.face.glyph_index(own).filter(|_| !runs_leftwards(own))?));
        with_glyph(character).or_else(|| with_glyph('?')).unwrap_or(('?', GlyphId(0)))
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        f32::from(self.face.glyph_hor_advance(glyph).unwrap_or(0))
            / f32::from(self.face.units_per_em())
    }

    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, file, to_unicode] = [(); 5].map(|()| next.bump());
        // The name of a subset starts with six capitals.
        let name = format!("QDRLLE+{}", self.name);
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);
        let widths = self.used.remapped_gids().map(|glyph| UNITS * self.advance(GlyphId(glyph)));
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths);

        let face = &self.face;
        let bounds = self.face.global_bounding_box();
        let scaled = |length: i16| UNITS * f32::from(length) / f32::from(face.units_per_em());
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                scaled(bounds.x_min),
                scaled(bounds.y_min),
                scaled(bounds.x_max),
                scaled(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(STEM_WIDTH)
            .font_file2(file);
        let subset = subsetter::subset(self.file, 0, &self.used).expect("the font is built in");
        pdf.stream(file, &compressed(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&glyph, &character)| map.pair(glyph, character));
        pdf.cmap(to_unicode, &map.finish());
        font
    }
}

/// Hebrew, Arabic and their neighbours, which would come out backwards.
fn runs_leftwards(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
