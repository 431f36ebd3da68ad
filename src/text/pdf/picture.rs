//! Draws the elements of a [`Canvas`] on a page.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};

use super::{Alignment, Document, Position, Size, TextStyle, Weight, opacity_name};
use crate::text::canvas::{
    Canvas, Circle, Colour, Element, LineEnds, Path, Point, Rectangle, Segment, Stroke, Style, Text,
};

/// PDF has no arcs. A cubic Bézier curve is close to a quarter of a circle if each control point
/// lies this part of the way from its end to the corner where the tangents meet.
const ARC_CONTROL: f32 = 0.552_284_8;

impl Document {
    /// The size of a picture that is made as large as the room allows.
    pub fn fitted_size(canvas: &Canvas, room: Size) -> Size {
        let width = canvas.width as f32;
        let height = canvas.height as f32;
        let scale = (room.width / width).min(room.height / height);
        Size { width: scale * width, height: scale * height }
    }

    /// Draws a picture, scaled to this width.
    pub fn draw(&mut self, canvas: &Canvas, top_left: Position, width: f32) {
        let scale = width / canvas.width as f32;
        let margin = scale * canvas.margin as f32;
        self.page.save_state();
        self.page.transform([scale, 0.0, 0.0, scale, top_left.x + margin, top_left.y + margin]);
        for element in &canvas.elements {
            self.draw_element(element);
        }
        self.page.restore_state();
    }

    fn draw_element(&mut self, element: &Element) {
        match element {
            Element::Rectangle(rectangle, style) => {
                paint(&mut self.page, style, |page| trace_rectangle(page, rectangle));
            }
            Element::Circle(circle, style) => {
                paint(&mut self.page, style, |page| trace_circle(page, circle));
            }
            Element::Path(path, style) => {
                paint(&mut self.page, style, |page| trace_path(page, path));
            }
            Element::Text(text) => self.draw_text(text),
            Element::Badge(members) => {
                for member in members {
                    self.draw_element(member);
                }
            }
        }
    }

    fn draw_text(&mut self, text: &Text) {
        let [red, green, blue] = rgb(text.colour.unwrap_or(Colour::Black));
        self.page.set_fill_rgb(red, green, blue);
        let weight = if text.is_bold { Weight::Bold } else { Weight::Regular };
        let style = TextStyle { size: text.size as f32, weight, alignment: Alignment::Centre };
        let place = Position { x: text.place.x as f32, y: text.place.y as f32 };
        self.write(place, &text.content, style);
    }
}

/// Fills and strokes the outline that `trace` adds to the page.
fn paint(page: &mut Content, style: &Style, trace: impl FnOnce(&mut Content)) {
    page.save_state();
    if let Some(colour) = style.fill {
        let [red, green, blue] = rgb(colour);
        page.set_fill_rgb(red, green, blue);
    }
    if let Some(opacity) = style.fill_opacity {
        page.set_parameters(Name(opacity_name(opacity).as_bytes()));
    }
    if let Some(stroke) = &style.stroke {
        set_stroke(page, stroke);
    }
    trace(page);
    match (style.fill, style.stroke) {
        (Some(_), Some(_)) => page.fill_nonzero_and_stroke(),
        (Some(_), None) => page.fill_nonzero(),
        (None, Some(_)) => page.stroke(),
        (None, None) => page.end_path(),
    };
    page.restore_state();
}

fn set_stroke(page: &mut Content, stroke: &Stroke) {
    let [red, green, blue] = rgb(stroke.colour);
    page.set_stroke_rgb(red, green, blue);
    page.set_line_width(stroke.width.unwrap_or(1.0) as f32);
    if let Some(dashes) = stroke.dashes {
        page.set_dash_pattern(dashes.map(f32::from), 0.0);
    }
    match stroke.ends {
        // A page starts with butt ends and mitred corners.
        LineEnds::Butt => {}
        LineEnds::Square => {
            page.set_line_cap(LineCapStyle::ProjectingSquareCap);
        }
        LineEnds::Round => {
            page.set_line_cap(LineCapStyle::RoundCap);
            page.set_line_join(LineJoinStyle::RoundJoin);
        }
    }
}

fn trace_path(page: &mut Content, path: &Path) {
    let mut start = Point::new(0.0, 0.0);
    let mut end = start;
    for &segment in &path.segments {
        end = match segment {
            Segment::MoveTo(point) | Segment::LineTo(point) => point,
            Segment::LineBy { right, down } => end.moved(right as f64, down as f64),
            Segment::HorizontalTo(x) => Point::new(x as f64, end.y),
            Segment::HorizontalBy(right) => end.moved(right as f64, 0.0),
            Segment::VerticalTo(y) => Point::new(end.x, y as f64),
            Segment::VerticalBy(down) => end.moved(0.0, down as f64),
            Segment::Close => start,
        };
        match segment {
            Segment::MoveTo(point) => {
                start = point;
                page.move_to(end.x as f32, end.y as f32)
            }
            Segment::Close => page.close_path(),
            _ => page.line_to(end.x as f32, end.y as f32),
        };
    }
}

fn trace_rectangle(page: &mut Content, rectangle: &Rectangle) {
    let top_left = Position { x: rectangle.top_left.x as f32, y: rectangle.top_left.y as f32 };
    let size = Size { width: rectangle.width as f32, height: rectangle.height as f32 };
    match rectangle.corner_radius {
        None | Some(0) => {
            page.rect(top_left.x, top_left.y, size.width, size.height);
        }
        Some(radius) => {
            let radius = (radius as f32).min(size.width / 2.0);
            trace_rounded_box(page, top_left, size, radius);
        }
    }
}

fn trace_circle(page: &mut Content, circle: &Circle) {
    let radius = circle.radius as f32;
    let top_left =
        Position { x: circle.centre.x as f32 - radius, y: circle.centre.y as f32 - radius };
    let size = Size { width: 2.0 * radius, height: 2.0 * radius };
    trace_rounded_box(page, top_left, size, radius);
}

/// Goes clockwise from the left end of the top edge.
fn trace_rounded_box(page: &mut Content, top_left: Position, size: Size, radius: f32) {
    let left = top_left.x;
    let top = top_left.y;
    let right = left + size.width;
    let bottom = top + size.height;
    // How far a control point is from the corner of the box.
    let inset = radius * (1.0 - ARC_CONTROL);
    page.move_to(left + radius, top);
    page.line_to(right - radius, top);
    page.cubic_to(right - inset, top, right, top + inset, right, top + radius);
    page.line_to(right, bottom - radius);
    page.cubic_to(right, bottom - inset, right - inset, bottom, right - radius, bottom);
    page.line_to(left + radius, bottom);
    page.cubic_to(left + inset, bottom, left, bottom - inset, left, bottom - radius);
    page.line_to(left, top + radius);
    page.cubic_to(left, top + inset, left + inset, top, left + radius, top);
    page.close_path();
}

/// Red, green and blue, each from 0 to 1.
fn rgb(colour: Colour) -> [f32; 3] {
    match colour {
        Colour::Black => [0.0; 3],
        Colour::White => [1.0; 3],
        Colour::ShortHex(digits) => {
            [8, 4, 0].map(|shift| f32::from((digits >> shift) & 0xf) / 15.0)
        }
        Colour::Hex(digits) => [16, 8, 0].map(|shift| ((digits >> shift) & 0xff) as f32 / 255.0),
        Colour::Hue(degrees) => [0, 120, 240].map(|primary| level_of_primary(primary, degrees)),
    }
}

/// How much of the primary colour with the hue `primary` is in a [`Colour::Hue`]. The level is ¾ up
/// to 60° away from the primary, and falls evenly to ¼ at 120°.
fn level_of_primary(primary: usize, hue: usize) -> f32 {
    let one_way = (hue % 360).abs_diff(primary);
    let distance = one_way.min(360 - one_way);
    let fall = (distance.clamp(60, 120) - 60) as f32 / 60.0;
    0.75 - 0.5 * fall
}
