//! The few shapes that pictures are made of.

use std::fmt::Display;

use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};

/// The side of a cell, in pixels.
pub(crate) const CELL: usize = 48;
const MARGIN: usize = 12;

pub(crate) type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// An SVG document whose origin is the grid's top left corner.
pub(crate) struct Canvas(Writer<Vec<u8>>);

impl Canvas {
    /// A white sheet with a margin around this much room, which is wider by `rim`.
    pub fn new(width: usize, height: usize, rim: usize) -> Self {
        let margin = MARGIN + rim;
        let width = width + 2 * margin;
        let height = height + 2 * margin;
        let edge = format!("-{margin}");
        let mut canvas = Self(Writer::new(Vec::new()));
        let root: Attributes<'_> = &[
            ("xmlns", &"http://www.w3.org/2000/svg"),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("{edge} {edge} {width} {height}")),
            ("font-family", &"sans-serif"),
            ("text-anchor", &"middle"),
        ];
        canvas.line([Event::Start(tag("svg", &[root]))]);
        canvas.rectangle((&edge, &edge), (width, height), &[("fill", &"white")]);
        canvas
    }

    pub fn rectangle(
        &mut self,
        (x, y): (impl Display, impl Display),
        (width, height): (usize, usize),
        style: Attributes<'_>,
    ) {
        let place: Attributes<'_> = &[("x", &x), ("y", &y), ("width", &width), ("height", &height)];
        self.line([Event::Empty(tag("rect", &[place, style]))]);
    }

    pub fn circle(&mut self, (x, y): (f64, f64), radius: f64, style: Attributes<'_>) {
        self.line([Event::Empty(tag(
            "circle",
            &[&[("cx", &x), ("cy", &y), ("r", &radius)], style],
        ))]);
    }

    pub fn fill(&mut self, path: &str, style: Attributes<'_>) {
        self.line([Event::Empty(tag("path", &[&[("d", &path)], style]))]);
    }

    pub fn stroke(&mut self, path: &str, style: Attributes<'_>) {
        self.line([Event::Empty(tag("path", &[&[("d", &path), ("fill", &"none")], style]))]);
    }

    pub fn text(
        &mut self,
        (x, y): (impl Display, impl Display),
        text: &str,
        style: Attributes<'_>,
    ) {
        let start = Event::Start(tag("text", &[&[("x", &x), ("y", &y)], style]));
        self.line([start, Event::Text(BytesText::new(text)), Event::End(BytesEnd::new("text"))]);
    }

    /// Draws a mark whose black and white have a meaning, so that a page in dark colours can tell
    /// by its class to leave them alone.
    pub fn badge(&mut self, draw: impl FnOnce(&mut Self)) {
        self.line([Event::Start(tag("g", &[&[("class", &"badge")]]))]);
        draw(self);
        self.line([Event::End(BytesEnd::new("g"))]);
    }

    pub fn finish(mut self) -> String {
        self.line([Event::End(BytesEnd::new("svg"))]);
        String::from_utf8(self.0.into_inner()).expect("only text was written")
    }

    fn line<'a>(&mut self, events: impl IntoIterator<Item = Event<'a>>) {
        for event in events {
            self.0.write_event(event).expect("a vector takes any write");
        }
        self.0.get_mut().push(b'\n');
    }
}

fn tag(name: &'static str, attributes: &[Attributes<'_>]) -> BytesStart<'static> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes.iter().copied().flatten() {
        tag.push_attribute((*key, &*value.to_string()));
    }
    tag
}
