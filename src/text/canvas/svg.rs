//! Prints a canvas as SVG, with one element on each line.

use std::fmt::{self, Display, Formatter, Write};

use quick_xml::escape::escape;

use super::{
    Canvas, Circle, Colour, Element, LineEnds, Path, Point, Precision, Rectangle, Segment, Stroke,
    Style, Text,
};

impl Canvas {
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        write_document(&mut svg, self).expect("a string takes any write");
        svg
    }
}

fn write_document(out: &mut String, canvas: &Canvas) -> fmt::Result {
    let Canvas { width, height, margin, elements } = canvas;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
    write!(out, r#" viewBox="-{margin} -{margin} {width} {height}""#)?;
    writeln!(out, r#" font-family="sans-serif" text-anchor="middle">"#)?;
    for element in elements {
        write_element(out, element)?;
    }
    writeln!(out, "</svg>")
}

fn write_element(out: &mut String, element: &Element) -> fmt::Result {
    match element {
        Element::Rectangle(rectangle, style) => {
            let Rectangle { top_left: Point { x, y }, width, height, corner_radius } = rectangle;
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#)?;
            if let Some(radius) = corner_radius {
                write!(out, r#" rx="{radius}""#)?;
            }
            write_style(out, style)?;
            writeln!(out, "/>")
        }
        Element::Circle(Circle { centre: Point { x, y }, radius }, style) => {
            write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
            write_style(out, style)?;
            writeln!(out, "/>")
        }
        Element::Path(path, style) => {
            write!(out, r#"<path d="{path}""#)?;
            write_style(out, style)?;
            writeln!(out, "/>")
        }
        Element::Text(text) => write_text(out, text),
        Element::Badge(members) => {
            writeln!(out, r#"<g class="badge">"#)?;
            for member in members {
                write_element(out, member)?;
            }
            writeln!(out, "</g>")
        }
    }
}

fn write_text(out: &mut String, text: &Text) -> fmt::Result {
    let Point { x, y } = text.place;
    let places = decimal_places(text.baseline_precision);
    write!(out, r#"<text x="{x}" y="{y:.places$}" font-size="{}""#, text.size)?;
    if text.is_bold {
        write!(out, r#" font-weight="bold""#)?;
    }
    if let Some(colour) = text.colour {
        write!(out, r#" fill="{colour}""#)?;
    }
    writeln!(out, ">{}</text>", escape(text.content.as_str()))
}

fn write_style(out: &mut String, style: &Style) -> fmt::Result {
    match style.fill {
        Some(colour) => write!(out, r#" fill="{colour}""#)?,
        None => write!(out, r#" fill="none""#)?,
    }
    if let Some(opacity) = style.fill_opacity {
        write!(out, r#" fill-opacity="{opacity}""#)?;
    }
    if let Some(stroke) = &style.stroke {
        write_stroke(out, stroke)?;
    }
    Ok(())
}

fn write_stroke(out: &mut String, stroke: &Stroke) -> fmt::Result {
    write!(out, r#" stroke="{}""#, stroke.colour)?;
    if let Some(opacity) = stroke.opacity {
        write!(out, r#" stroke-opacity="{opacity}""#)?;
    }
    if let Some(width) = stroke.width {
        write!(out, r#" stroke-width="{width}""#)?;
    }
    match stroke.ends {
        LineEnds::Butt => {}
        LineEnds::Square => write!(out, r#" stroke-linecap="square""#)?,
        LineEnds::Round => write!(out, r#" stroke-linecap="round" stroke-linejoin="round""#)?,
    }
    if let Some([dash, gap]) = stroke.dashes {
        write!(out, r#" stroke-dasharray="{dash} {gap}""#)?;
    }
    Ok(())
}

fn decimal_places(precision: Precision) -> usize {
    match precision {
        Precision::Pixels => 0,
        Precision::Tenths => 1,
    }
}

/// The value of the attribute `d`.
impl Display for Path {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let places = decimal_places(self.precision);
        for segment in &self.segments {
            match segment {
                Segment::MoveTo(Point { x, y }) => write!(f, "M{x:.places$} {y:.places$}")?,
                Segment::LineTo(Point { x, y }) => write!(f, "L{x:.places$} {y:.places$}")?,
                Segment::LineBy { right, down } => write!(f, "l{right} {down}")?,
                Segment::HorizontalTo(x) => write!(f, "H{x}")?,
                Segment::HorizontalBy(right) => write!(f, "h{right}")?,
                Segment::VerticalTo(y) => write!(f, "V{y}")?,
                Segment::VerticalBy(down) => write!(f, "v{down}")?,
                Segment::Close => write!(f, "z")?,
            }
        }
        Ok(())
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Black => write!(f, "black"),
            Self::White => write!(f, "white"),
            Self::ShortHex(digits) => write!(f, "#{digits:03x}"),
            Self::Hex(digits) => write!(f, "#{digits:06x}"),
            Self::Hue(degrees) => write!(f, "hsl({degrees}, 50%, 50%)"),
        }
    }
}
