//! How a shape is painted.

/// A colour in one of the notations of CSS. The notation is kept, since style sheets select by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Colour {
    Black,
    White,
    /// Three hexadecimal digits: `0x26a` is `#26a`.
    ShortHex(u16),
    /// Six hexadecimal digits: `0xd9a066` is `#d9a066`.
    Hex(u32),
    /// A hue in degrees, at half the saturation and half the lightness.
    Hue(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub fill: Option<Colour>,
    /// From 0 to 1. A fill is opaque by default.
    pub fill_opacity: Option<f32>,
    pub stroke: Option<Stroke>,
}

impl Style {
    pub fn filled(colour: Colour) -> Self {
        Self { fill: Some(colour), fill_opacity: None, stroke: None }
    }

    pub fn translucent(colour: Colour, opacity: f32) -> Self {
        Self { fill_opacity: Some(opacity), ..Self::filled(colour) }
    }

    pub fn stroked(stroke: Stroke) -> Self {
        Self { fill: None, fill_opacity: None, stroke: Some(stroke) }
    }

    pub fn outlined(self, stroke: Stroke) -> Self {
        Self { stroke: Some(stroke), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub colour: Colour,
    /// From 0 to 1. A stroke is opaque by default, and always in a PDF.
    pub opacity: Option<f32>,
    /// The default is one pixel.
    pub width: Option<f64>,
    pub ends: LineEnds,
    /// The length of a dash, and that of the gap after it.
    pub dashes: Option<[u8; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) enum LineEnds {
    /// The line stops at its end points.
    Butt,
    /// The line runs on by half its width.
    Square,
    /// The line's corners are round too.
    Round,
}

impl Stroke {
    /// A solid line that is one pixel wide.
    pub fn thin(colour: Colour) -> Self {
        Self { colour, opacity: None, width: None, ends: LineEnds::Butt, dashes: None }
    }

    pub fn new(colour: Colour, width: f64) -> Self {
        Self { width: Some(width), ..Self::thin(colour) }
    }

    /// The heavy line around a region of a grid, or a piece of a tiling.
    pub fn border() -> Self {
        Self::new(Colour::Black, 3.0).with_ends(LineEnds::Square)
    }

    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    pub fn with_ends(self, ends: LineEnds) -> Self {
        Self { ends, ..self }
    }

    pub fn dashed(self, dash: u8, gap: u8) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}
