//! A picture as a list of shapes, which is printed as SVG or drawn on a page of a PDF.
//!
//! Lengths are in pixels. The origin is the grid's top left corner, and `y` grows downwards.

mod path;
mod style;
mod svg;

pub(crate) use path::{Path, Point, Precision, Segment};
pub(crate) use style::{Colour, LineEnds, Stroke, Style};

/// The side of a cell.
pub(crate) const CELL: usize = 48;
const MARGIN: usize = 12;

pub(crate) struct Canvas {
    /// The size of the whole picture, with its margins.
    pub width: usize,
    pub height: usize,
    /// How far the picture reaches above the origin, and to the left of it.
    pub margin: usize,
    /// Later elements cover earlier ones.
    pub elements: Vec<Element>,
}

pub(crate) enum Element {
    Rectangle(Rectangle, Style),
    Circle(Circle, Style),
    Path(Path, Style),
    Text(Text),
    /// A mark whose black and white have a meaning. In SVG it has the class `badge`, so that a page
    /// in dark colours can leave them alone.
    Badge(Vec<Element>),
}

#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub top_left: Point,
    pub width: usize,
    pub height: usize,
    /// A radius of more than half the width counts as half the width.
    pub corner_radius: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub centre: Point,
    pub radius: f64,
}

pub(crate) struct Text {
    pub content: String,
    /// The middle of the baseline.
    pub place: Point,
    /// How SVG spells the baseline's `y`.
    pub baseline_precision: Precision,
    pub size: f64,
    pub is_bold: bool,
    /// Text without a colour is black.
    pub colour: Option<Colour>,
}

impl Canvas {
    /// A white picture with room of this size. The margin around the room is widened by `rim`.
    pub fn new(width: usize, height: usize, rim: usize) -> Self {
        let margin = MARGIN + rim;
        let width = width + 2 * margin;
        let height = height + 2 * margin;
        let mut canvas = Self { width, height, margin, elements: Vec::new() };
        let edge = -(margin as f64);
        let background = Rectangle::new(Point::new(edge, edge), width, height);
        canvas.rectangle(background, Style::filled(Colour::White));
        canvas
    }

    pub fn rectangle(&mut self, rectangle: Rectangle, style: Style) {
        self.elements.push(Element::Rectangle(rectangle, style));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: Style) {
        self.elements.push(Element::Circle(Circle { centre, radius }, style));
    }

    pub fn path(&mut self, path: Path, style: Style) {
        self.elements.push(Element::Path(path, style));
    }

    /// Draws a path without filling it.
    pub fn stroke(&mut self, path: Path, stroke: Stroke) {
        self.path(path, Style::stroked(stroke));
    }

    pub fn text(&mut self, text: Text) {
        self.elements.push(Element::Text(text));
    }

    /// Groups all that `draw` adds as one [badge](Element::Badge).
    pub fn badge(&mut self, draw: impl FnOnce(&mut Self)) {
        let start = self.elements.len();
        draw(self);
        let members = self.elements.split_off(start);
        self.elements.push(Element::Badge(members));
    }
}

impl Rectangle {
    pub fn new(top_left: Point, width: usize, height: usize) -> Self {
        Self { top_left, width, height, corner_radius: None }
    }

    pub fn rounded(self, radius: usize) -> Self {
        Self { corner_radius: Some(radius), ..self }
    }
}

impl Text {
    /// Black text whose baseline has its middle at `place`.
    pub fn new(content: impl Into<String>, place: Point, size: f64) -> Self {
        Self {
            content: content.into(),
            place,
            baseline_precision: Precision::Pixels,
            size,
            is_bold: false,
            colour: None,
        }
    }

    /// Black text whose digits and capitals have their middle at `centre`.
    pub fn centred(content: impl Into<String>, centre: Point, size: f64) -> Self {
        let place = centre.moved(0.0, 0.36 * size);
        Self { baseline_precision: Precision::Tenths, ..Self::new(content, place, size) }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }
}
