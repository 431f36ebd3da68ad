//! The rows as a chart: a panel per input, and a bar per engine on a log scale.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::score::Score;
use super::table::{Machine, number, status};
use crate::cli::text::escape_controls;

const WIDTH: u32 = 820;
const BAR_HEIGHT: u32 = 22;
const PANEL_MARGINS: u32 = 84;
const CAPTION_HEIGHT: u32 = 24;
const FONT: &str = "sans-serif";

pub fn draw(rows: &[Score], machine: &Machine) -> Result<String> {
    let panels = Vec::from_iter(rows.chunk_by(|a, b| a.source == b.source));
    let height = |rows: &[Score]| PANEL_MARGINS + BAR_HEIGHT * rows.len() as u32;
    let rates = rows.iter().filter(|row| row.answered > 0).map(|row| row.per_second.log10());
    let low = rates.clone().reduce(f64::min).unwrap_or(0.0);
    let high = rates.reduce(f64::max).unwrap_or(0.0);
    // There is room on the right for the labels.
    let span = 10f64.powf((low - 0.3).floor())..10f64.powf(high + 0.3 * (high - low + 1.0));
    let mut svg = String::new();
    let total_height = CAPTION_HEIGHT + panels.iter().map(|rows| height(rows)).sum::<u32>();
    let root = SVGBackend::with_string(&mut svg, (WIDTH, total_height)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut rest = root.clone();
    for rows in panels {
        let (area, below) = rest.split_vertically(height(rows));
        panel(&area, rows, span.clone())?;
        rest = below;
    }
    rest.draw_text(
        &format!("Task: {}", machine.caption()),
        &(FONT, 14).into_text_style(&rest),
        (12, 4),
    )?;
    root.present()?;
    drop(root);
    drop(rest);
    Ok(svg)
}

fn panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    rows: &[Score],
    span: std::ops::Range<f64>,
) -> Result<()> {
    let left = span.start;
    let count = rows.len() as f64;
    let mut chart = ChartBuilder::on(area)
        .caption(escape_controls(&rows[0].source), (FONT, 20))
        .margin(8)
        .margin_right(40)
        .x_label_area_size(40)
        .y_label_area_size(120)
        .build_cartesian_2d(span.log_scale(), 0.0..count)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().y_labels(0).max_light_lines(0).x_label_formatter(&|rate| number(*rate));
    mesh.label_style((FONT, 14)).x_desc("problems a second (log scale)").draw()?;
    let text = |side| TextStyle::from((FONT, 15)).pos(Pos::new(side, VPos::Center));
    for (index, row) in rows.iter().enumerate() {
        let middle = count - index as f64 - 0.5;
        let end = row.per_second.max(left);
        let (colour, note) = match row.status {
            "ok" => (RGBColor(40, 110, 180), String::new()),
            "wrong" => (RED, format!(" ({})", status(row))),
            "gave up" => (RGBColor(165, 185, 205), format!(" (gave up on {})", row.given_up)),
            _ => (RGBColor(165, 185, 205), format!(" ({})", status(row))),
        };
        chart.draw_series([Rectangle::new(
            [(left, middle - 0.36), (end, middle + 0.36)],
            colour.filled(),
        )])?;
        let labels = [
            (left, -8, escape_controls(&row.engine).into(), HPos::Right),
            (end, 6, number(row.per_second) + &note, HPos::Left),
        ];
        for (x, offset, label, side) in labels {
            let (x, y) = chart.backend_coord(&(x, middle));
            let (base_x, base_y) = area.get_base_pixel();
            area.draw_text(&label, &text(side), (x + offset - base_x, y - base_y))?;
        }
    }
    Ok(())
}
