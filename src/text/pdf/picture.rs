//! Puts the SVG of a [`Canvas`](crate::text::canvas::Canvas) on a page, so that both show the same.

use std::collections::HashMap;

use pdf_writer::Name;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use svgtypes::{Color, SimplePathSegment, SimplifyingPathParser};

use super::{Document, Pen, opacity_name};

struct Element(HashMap<String, String>);

impl Element {
    fn of(tag: &BytesStart<'_>) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self(
            tag.attributes()
                .flatten()
                .map(|own| (text(own.key.as_ref().as_ref()), text(own.value.as_ref().as_ref())))
                .collect(),
        )
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    fn numbers(&self, key: &str) -> impl Iterator<Item = f32> {
        self.get(key).unwrap_or_default().split(' ').filter_map(|number| number.parse().ok())
    }

    fn number(&self, key: &str) -> f32 {
        self.numbers(key).next().unwrap_or(0.0)
    }

    /// `None` if it is not painted. A fill is black unless it says otherwise.
    fn colour(&self, key: &str) -> Option<[f32; 3]> {
        let Color { red, green, blue, .. } =
            self.get(key).or((key == "fill").then_some("black"))?.parse().ok()?;
        Some([red, green, blue].map(|level| f32::from(level) / 255.0))
    }

    /// The outline of a rectangle, a circle or a path, in the syntax of the last.
    fn outline(&self) -> String {
        if let Some(path) = self.get("d") {
            return path.into();
        }
        let [x, y, width, height] = match self.numbers("r").next() {
            Some(radius) => {
                [self.number("cx") - radius, self.number("cy") - radius, 2.0 * radius, 2.0 * radius]
            }
            None => ["x", "y", "width", "height"].map(|key| self.number(key)),
        };
        let r = self.number("r").max(self.number("rx")).min(width / 2.0);
        let across = width - 2.0 * r;
        let down = height - 2.0 * r;
        let arc = format!("a{r} {r} 0 0 1");
        format!(
            "M{} {y}h{across}{arc} {r} {r}v{down}{arc} -{r} {r}h-{across}{arc} -{r} -{r}v-{down}{arc} {r} -{r}z",
            x + r
        )
    }
}

/// The left, top, width and height of a picture.
fn view_box(svg: &str) -> [f32; 4] {
    let Ok(Event::Start(root)) = Reader::from_str(svg).read_event() else {
        unreachable!("a canvas wrote it")
    };
    Vec::from_iter(Element::of(&root).numbers("viewBox")).try_into().expect("a canvas wrote it")
}

impl Document {
    /// The size of a picture that is made as large as the room allows.
    pub fn fitted(svg: &str, room: (f32, f32)) -> (f32, f32) {
        let [.., width, height] = view_box(svg);
        let scale = (room.0 / width).min(room.1 / height);
        (scale * width, scale * height)
    }

    /// Draws a picture with this top left corner and width.
    pub fn draw(&mut self, svg: &str, (x, y): (f32, f32), width: f32) {
        let [left, top, own_width, _] = view_box(svg);
        let mut reader = Reader::from_str(svg);
        let scale = width / own_width;
        self.page.save_state().transform([
            scale,
            0.0,
            0.0,
            scale,
            x - scale * left,
            y - scale * top,
        ]);
        loop {
            match reader.read_event().expect("a canvas wrote it") {
                Event::Empty(tag) => self.shape(&Element::of(&tag)),
                Event::Start(tag) if tag.name().as_ref() == "text" => {
                    let text = reader.read_text(tag.name()).expect("a canvas wrote it");
                    self.label(&Element::of(&tag), &unescape(&text).unwrap_or_default());
                }
                Event::Eof => break,
                _ => {}
            }
        }
        self.page.restore_state();
    }

    fn label(&mut self, element: &Element, text: &str) {
        let [red, green, blue] = element.colour("fill").unwrap_or_default();
        let pen = Pen {
            size: element.number("font-size"),
            is_bold: element.get("font-weight") == Some("bold"),
            anchor: 0.5,
        };
        self.page.set_fill_rgb(red, green, blue);
        self.write((element.number("x"), element.number("y")), text, pen);
    }

    fn shape(&mut self, element: &Element) {
        let page = self.page.save_state();
        let fill = element.colour("fill");
        let stroke = element.colour("stroke");
        if let Some([red, green, blue]) = fill {
            page.set_fill_rgb(red, green, blue);
        }
        if let Some(opacity) = element.numbers("fill-opacity").next() {
            page.set_parameters(Name(opacity_name(opacity).as_bytes()));
        }
        if let Some([red, green, blue]) = stroke {
            page.set_stroke_rgb(red, green, blue)
                .set_line_width(element.numbers("stroke-width").next().unwrap_or(1.0));
            page.set_dash_pattern(element.numbers("stroke-dasharray"), 0.0);
            page.set_line_cap(match element.get("stroke-linecap") {
                Some("round") => LineCapStyle::RoundCap,
                Some("square") => LineCapStyle::ProjectingSquareCap,
                _ => LineCapStyle::ButtCap,
            });
            let is_round = element.get("stroke-linejoin") == Some("round");
            page.set_line_join(if is_round {
                LineJoinStyle::RoundJoin
            } else {
                LineJoinStyle::MiterJoin
            });
        }
        for segment in SimplifyingPathParser::from(&*element.outline()).flatten() {
            match segment {
                SimplePathSegment::MoveTo { x, y } => page.move_to(x as f32, y as f32),
                // A canvas has no quadratic curve.
                SimplePathSegment::LineTo { x, y } | SimplePathSegment::Quadratic { x, y, .. } => {
                    page.line_to(x as f32, y as f32)
                }
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    page.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
                }
                SimplePathSegment::ClosePath => page.close_path(),
            };
        }
        match (fill, stroke) {
            (Some(_), Some(_)) => page.fill_nonzero_and_stroke(),
            (Some(_), None) => page.fill_nonzero(),
            (None, Some(_)) => page.stroke(),
            (None, None) => page.end_path(),
        }
        .restore_state();
    }
}
