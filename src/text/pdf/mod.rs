//! Pages of text and pictures. Lengths are in points, from a page's top left corner.

mod font;
mod picture;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use font::Font;

/// The opacity of a fill is rounded to a multiple of one part in this many.
const OPACITY_STEPS: u8 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub weight: Weight,
    pub alignment: Alignment,
}

#[derive(Clone, Copy)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// Which point of a text lies at the position that it is written at.
#[derive(Clone, Copy)]
pub(crate) enum Alignment {
    Left,
    Centre,
    Right,
}

pub(crate) struct Document {
    page_size: Size,
    regular: Font,
    bold: Font,
    /// The compressed content of each page that has been ended.
    ended_pages: Vec<Vec<u8>>,
    page: Content,
}

impl Document {
    pub fn new(page_size: Size) -> Self {
        Self {
            page_size,
            regular: Font::new("DejaVuSans", dejavu::sans::regular()),
            bold: Font::new("DejaVuSans-Bold", dejavu::sans::bold()),
            ended_pages: Vec::new(),
            page: blank_page(page_size),
        }
    }

    /// Whether no character of a title would be shown as a question mark.
    pub fn can_show(text: &str) -> bool {
        let font = Font::new("", dejavu::sans::bold());
        text.chars().all(|character| character.is_control() || font.has(character))
    }

    pub fn end_page(&mut self) {
        let page = std::mem::replace(&mut self.page, blank_page(self.page_size));
        self.ended_pages.push(compressed(&page.finish()));
    }

    /// The number of the present page, from 1.
    pub fn page_number(&self) -> usize {
        self.ended_pages.len() + 1
    }

    pub fn width_of(&self, text: &str, style: TextStyle) -> f32 {
        let font = match style.weight {
            Weight::Regular => &self.regular,
            Weight::Bold => &self.bold,
        };
        style.size * font.width_of(text)
    }

    /// Writes in the present colour, with the baseline through `place`.
    pub fn write(&mut self, place: Position, text: &str, style: TextStyle) {
        let width = self.width_of(text, style);
        let left = match style.alignment {
            Alignment::Left => place.x,
            Alignment::Centre => place.x - 0.5 * width,
            Alignment::Right => place.x - width,
        };
        let font = match style.weight {
            Weight::Regular => &mut self.regular,
            Weight::Bold => &mut self.bold,
        };
        let glyphs = font.encode(text);
        self.page.begin_text();
        self.page.set_font(font.name(), style.size);
        // The page's y axis is flipped, so text is flipped back.
        self.page.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, place.y]);
        self.page.show(Str(&glyphs));
        self.page.end_text();
    }

    /// The bytes of a PDF with the pages that have been ended.
    pub fn finish(self, title: Option<&str>) -> Vec<u8> {
        let mut pdf = Pdf::new();
        let mut next_id = Ref::new(1);
        let catalog = next_id.bump();
        let page_tree = next_id.bump();
        let info = next_id.bump();
        let resources = next_id.bump();
        pdf.catalog(catalog).pages(page_tree);
        write_info(&mut pdf, info, title);
        self.write_resources(&mut pdf, resources, &mut next_id);

        let mut pages = Vec::new();
        for content in &self.ended_pages {
            let page = next_id.bump();
            let stream = next_id.bump();
            pdf.page(page)
                .parent(page_tree)
                .media_box(Rect::new(0.0, 0.0, self.page_size.width, self.page_size.height))
                .contents(stream)
                .pair(Name(b"Resources"), resources);
            pdf.stream(stream, content).filter(Filter::FlateDecode);
            pages.push(page);
        }
        pdf.pages(page_tree).count(pages.len() as i32).kids(pages);
        pdf.finish()
    }

    /// Writes what all pages share: the fonts, and a graphics state for each opacity.
    fn write_resources(&self, pdf: &mut Pdf, id: Ref, next_id: &mut Ref) {
        let regular = self.regular.embed(pdf, next_id);
        let bold = self.bold.embed(pdf, next_id);
        let mut resources = pdf.indirect(id).start::<Resources<'_>>();
        resources.fonts().pair(self.regular.name(), regular).pair(self.bold.name(), bold);
        let mut states = resources.ext_g_states();
        for step in 0..OPACITY_STEPS {
            let opacity = f32::from(step) / f32::from(OPACITY_STEPS);
            let name = opacity_name(opacity);
            states.insert(Name(name.as_bytes())).dict().pair(Name(b"ca"), opacity);
        }
    }
}

fn write_info(pdf: &mut Pdf, id: Ref, title: Option<&str>) {
    let mut info = pdf.document_info(id);
    info.producer(TextStr("quadrille"));
    if let Some(title) = title {
        info.title(TextStr(title));
    }
}

/// A page whose y axis is flipped, to run down from the top.
fn blank_page(size: Size) -> Content {
    let mut page = Content::new();
    page.transform([1.0, 0.0, 0.0, -1.0, 0.0, size.height]);
    page
}

/// The name of the graphics state that has the nearest opacity.
fn opacity_name(opacity: f32) -> String {
    let step = (opacity * f32::from(OPACITY_STEPS)).round() as u8;
    format!("A{}", step.min(OPACITY_STEPS - 1))
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).expect("a vector takes any write");
    encoder.finish().expect("a vector takes any write")
}
