//! Pages of text and pictures. Lengths are in points, from a page's top left corner.

mod font;
mod picture;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use font::Font;

/// The opacities that fills may have, in steps of one part in so many.
const OPACITIES: u8 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub size: f32,
    pub is_bold: bool,
    /// The part of the text that is left of its place: 0, ½ or 1.
    pub anchor: f32,
}

pub(crate) struct Document {
    size: (f32, f32),
    /// Regular and bold.
    fonts: [Font; 2],
    /// Compressed.
    pages: Vec<Vec<u8>>,
    page: Content,
}

impl Document {
    pub fn new(size: (f32, f32)) -> Self {
        let fonts = [
            Font::new("DejaVuSans", dejavu::sans::regular()),
            Font::new("DejaVuSans-Bold", dejavu::sans::bold()),
        ];
        Self { size, fonts, pages: Vec::new(), page: blank_page(size) }
    }

    /// Whether no character of a title would be shown as a question mark.
    pub fn can_show(text: &str) -> bool {
        let font = Font::new("", dejavu::sans::bold());
        text.chars().all(|own| own.is_control() || font.has(own))
    }

    pub fn end_page(&mut self) {
        let page = std::mem::replace(&mut self.page, blank_page(self.size));
        self.pages.push(compressed(&page.finish()));
    }

    /// The number of the present page, from 1.
    pub fn page_number(&self) -> usize {
        self.pages.len() + 1
    }

    pub fn width_of(&self, text: &str, pen: Pen) -> f32 {
        pen.size * self.fonts[usize::from(pen.is_bold)].width_of(text)
    }

    /// Writes in the present colour, on the baseline at `y`.
    pub fn write(&mut self, (x, y): (f32, f32), text: &str, pen: Pen) {
        let left = x - pen.anchor * self.width_of(text, pen);
        let font = &mut self.fonts[usize::from(pen.is_bold)];
        let glyphs = font.encode(text);
        self.page
            .begin_text()
            .set_font(font.name(), pen.size)
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, left, y]);
        self.page.show(Str(&glyphs)).end_text();
    }

    /// The pages that have been ended.
    pub fn finish(self, title: Option<&str>) -> Vec<u8> {
        let mut pdf = Pdf::new();
        let mut next = Ref::new(1);
        let [catalog, tree, info, resources] = [(); 4].map(|()| next.bump());
        pdf.catalog(catalog).pages(tree);
        let mut info = pdf.document_info(info);
        info.producer(TextStr("quadrille"));
        if let Some(title) = title {
            info.title(TextStr(title));
        }
        drop(info);

        let fonts =
            self.fonts.each_ref().map(|font| (font.name(), font.embed(&mut pdf, &mut next)));
        let mut shared = pdf.indirect(resources).start::<pdf_writer::writers::Resources<'_>>();
        shared.fonts().pairs(fonts);
        let mut states = shared.ext_g_states();
        for step in 0..OPACITIES {
            let opacity = f32::from(step) / f32::from(OPACITIES);
            states.insert(Name(opacity_name(opacity).as_bytes())).dict().pair(Name(b"ca"), opacity);
        }
        drop(states);
        drop(shared);

        let pages = Vec::from_iter(self.pages.iter().map(|content| {
            let page = next.bump();
            let stream = next.bump();
            pdf.page(page)
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, self.size.0, self.size.1))
                .contents(stream)
                .pair(Name(b"Resources"), resources);
            pdf.stream(stream, content).filter(Filter::FlateDecode);
            page
        }));
        pdf.pages(tree).count(pages.len() as i32).kids(pages);
        pdf.finish()
    }
}

fn blank_page((_, height): (f32, f32)) -> Content {
    let mut page = Content::new();
    page.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
    page
}

fn opacity_name(opacity: f32) -> String {
    format!("A{}", ((opacity * f32::from(OPACITIES)).round() as u8).min(OPACITIES - 1))
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any write")
}
