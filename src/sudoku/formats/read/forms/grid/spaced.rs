//! Rows in which spaces are the blanks, so that only its place tells which cell a digit is in.

use compact_str::CompactString;

use super::row::{Cells, RowCell};

/// The cells of a row of digits and spaces, if it is laid out evenly.
pub(super) fn cells(text: &[u8]) -> Option<Cells> {
    if !text.iter().all(|symbol| matches!(symbol, b'1'..=b'9' | b' ' | b'|')) {
        return None;
    }
    if !text.contains(&b'|') {
        // A line that has lost its last spaces cannot be told from one that has lost others.
        let step = match text.len() {
            9 => 1,
            17 | 18 => 2,
            _ => return None,
        };
        if text.trim_ascii().is_empty() {
            return None;
        }
        return box_cells(text, 0, step, 9);
    }
    let has_frame = text.trim_ascii().starts_with(b"|") && text.trim_ascii().ends_with(b"|");
    let inner =
        if has_frame { text.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|")? } else { text };
    let boxes = Vec::from_iter(inner.split(|&symbol| symbol == b'|'));
    if !has_frame && boxes.len() != 3 {
        return None;
    }
    let length = boxes.get(1)?.len();
    // The offset of a box's first cell, the step to the next, and how many it has.
    let (offset, step, width) = match (boxes.len(), length) {
        (2 | 3, 3) => (0, 1, 3),
        (2 | 3, 7) => (1, 2, 3),
        (3, 5 | 6) => (length - 5, 2, 3),
        (3, 9) => (1, 3, 3),
        (2, 2) => (0, 1, 2),
        (2, 5) => (1, 2, 2),
        _ => return None,
    };
    let mut cells = Cells::new();
    for (at, box_text) in boxes.iter().enumerate() {
        // Without a frame, the outer boxes may lack their outer spaces.
        let lack = length.checked_sub(box_text.len())?;
        let may_lack = if has_frame || at == 1 { 0 } else { offset };
        if lack > may_lack {
            return None;
        }
        let first_cell = if at == 0 { offset - lack } else { offset };
        let mut in_box = box_cells(box_text, first_cell, step, width)?;
        in_box[0].gap = "|".into();
        cells.extend(in_box);
    }
    Some(cells)
}

fn box_cells(text: &[u8], offset: usize, step: usize, width: usize) -> Option<Cells> {
    let places = (0..width).map(|cell| offset + step * cell);
    let is_even =
        (0..text.len()).all(|at| text[at] == b' ' || places.clone().any(|place| place == at));
    if !is_even {
        return None;
    }
    let cell = |start: usize| {
        let text = CompactString::from_utf8_lossy(text.get(start..=start)?);
        Some(RowCell { text, start, gap: CompactString::default(), is_bracketed: false })
    };
    places.map(cell).collect()
}
