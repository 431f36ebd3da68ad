//! Points, and paths of straight lines.

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn at_pixel(x: usize, y: usize) -> Self {
        Self::new(x as f64, y as f64)
    }

    pub fn moved(self, right: f64, down: f64) -> Self {
        Self::new(self.x + right, self.y + down)
    }
}

/// What a coordinate is rounded to in SVG.
#[derive(Clone, Copy)]
pub(crate) enum Precision {
    Pixels,
    Tenths,
}

/// A command of an SVG path. All but `MoveTo` draw a line from the end of the segment before.
#[derive(Clone, Copy)]
pub(crate) enum Segment {
    MoveTo(Point),
    LineTo(Point),
    LineBy {
        right: isize,
        down: isize,
    },
    HorizontalTo(usize),
    HorizontalBy(isize),
    VerticalTo(usize),
    VerticalBy(isize),
    /// A line back to the last `MoveTo`.
    Close,
}

pub(crate) struct Path {
    pub segments: Vec<Segment>,
    pub precision: Precision,
}

impl Path {
    /// An empty path, whose points are to lie on whole pixels.
    pub fn new() -> Self {
        Self { segments: Vec::new(), precision: Precision::Pixels }
    }

    /// A line through points that may lie between pixels.
    pub fn through(points: &[Point]) -> Self {
        let mut path = Self { segments: Vec::new(), precision: Precision::Tenths };
        for &point in points {
            if path.segments.is_empty() {
                path.move_to(point);
            } else {
                path.line_to(point);
            }
        }
        path
    }

    pub fn move_to(&mut self, point: Point) -> &mut Self {
        self.push(Segment::MoveTo(point))
    }

    pub fn line_to(&mut self, point: Point) -> &mut Self {
        self.push(Segment::LineTo(point))
    }

    pub fn line_by(&mut self, right: isize, down: isize) -> &mut Self {
        self.push(Segment::LineBy { right, down })
    }

    pub fn horizontal_to(&mut self, x: usize) -> &mut Self {
        self.push(Segment::HorizontalTo(x))
    }

    pub fn horizontal_by(&mut self, right: isize) -> &mut Self {
        self.push(Segment::HorizontalBy(right))
    }

    pub fn vertical_to(&mut self, y: usize) -> &mut Self {
        self.push(Segment::VerticalTo(y))
    }

    pub fn vertical_by(&mut self, down: isize) -> &mut Self {
        self.push(Segment::VerticalBy(down))
    }

    pub fn close(&mut self) -> &mut Self {
        self.push(Segment::Close)
    }

    fn push(&mut self, segment: Segment) -> &mut Self {
        self.segments.push(segment);
        self
    }
}
