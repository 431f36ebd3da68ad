//! A font for a PDF. The glyphs that are used are embedded, as printers require.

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
    /// Gives each glyph that is used its number in the embedded subset.
    used: GlyphRemapper,
    /// The character of each glyph, by its number in the subset, so that text can be copied.
    characters: BTreeMap<u16, char>,
}

/// A glyph of the font, and the character that it shows.
struct Glyph {
    id: GlyphId,
    character: char,
}

impl Font {
    pub fn new(name: &'static str, file: &'static [u8]) -> Self {
        let face = Face::parse(file, 0).expect("the font is built in");
        Self { name, file, face, used: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    pub fn name(&self) -> Name<'static> {
        Name(self.name.as_bytes())
    }

    /// The width of a text at a font size of 1.
    pub fn width_of(&self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(self.glyph(character).id)).sum()
    }

    pub fn has(&self, character: char) -> bool {
        self.glyph(character).character == character
    }

    /// The bytes that show a text on a page. Its glyphs are added to the subset.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for character in text.chars() {
            let glyph = self.glyph(character);
            let number = self.used.remap(glyph.id.0);
            self.characters.insert(number, glyph.character);
            bytes.extend(number.to_be_bytes());
        }
        bytes
    }

    /// A character that the font lacks is shown as a question mark.
    fn glyph(&self, character: char) -> Glyph {
        match self.face.glyph_index(character) {
            Some(id) if !runs_leftwards(character) => Glyph { id, character },
            _ => Glyph { id: self.face.glyph_index('?').unwrap_or(GlyphId(0)), character: '?' },
        }
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        f32::from(self.face.glyph_hor_advance(glyph).unwrap_or(0))
            / f32::from(self.face.units_per_em())
    }

    /// Writes the subset of glyphs that are used, and returns the font's object.
    pub fn embed(&self, pdf: &mut Pdf, next_id: &mut Ref) -> Ref {
        let font = next_id.bump();
        let glyphs = next_id.bump();
        let descriptor = next_id.bump();
        let file = next_id.bump();
        let to_unicode = next_id.bump();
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
        self.write_descriptor(pdf, descriptor, name, file);
        self.write_subset(pdf, file);
        self.write_unicode_map(pdf, to_unicode);
        font
    }

    fn write_descriptor(&self, pdf: &mut Pdf, id: Ref, name: Name<'_>, file: Ref) {
        let face = &self.face;
        let bounds = self.face.global_bounding_box();
        let scaled = |length: i16| UNITS * f32::from(length) / f32::from(face.units_per_em());
        pdf.font_descriptor(id)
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
    }

    fn write_subset(&self, pdf: &mut Pdf, id: Ref) {
        let subset = subsetter::subset(self.file, 0, &self.used).expect("the font is built in");
        pdf.stream(id, &compressed(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
    }

    fn write_unicode_map(&self, pdf: &mut Pdf, id: Ref) {
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&number, &character) in &self.characters {
            map.pair(number, character);
        }
        pdf.cmap(id, &map.finish());
    }
}

/// Whether a character is of Hebrew, Arabic or a neighbouring script, which would come out backwards.
fn runs_leftwards(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
