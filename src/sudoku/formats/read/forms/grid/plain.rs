//! The commonest grids, taken straight from the buffer: nine bare rows whose givens do not clash, after a blank
//! line or a title such as `Grid 01`.
//!
//! Text below a grid may give it rules, so a grid is taken only if another such grid follows it.

use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::forms::Form;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::syntax::cells::plain_values;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::model::Puzzle;
use crate::text::{Line, ParseError, Unread};

const LONGEST_TITLE: usize = 30;

/// Skims grids, and leaves any line to the other forms.
pub(crate) struct PlainGrids;

struct PlainGrid<'a> {
    title: &'a [u8],
    /// The number of the line of its first row.
    line: u64,
    values: [u8; 81],
    rest: Unread<'a>,
}

impl PlainGrids {
    /// Whether there is a grid to skim. What stands before it then has nothing to wait for.
    pub fn start_at(unread: &Unread<'_>) -> bool {
        grid_at(unread).is_some_and(|first| grid_at(&first.rest).is_some())
    }
}

impl Form for PlainGrids {
    fn take(&mut self, _: Line<'_>, _: &mut Context) -> Result<bool, ParseError> {
        Ok(false)
    }

    fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let Some(mut grid) = grid_at(unread) else { return };
        while records.len() < most
            && let Some(next) = grid_at(&grid.rest)
        {
            let mut record = Record::new(grid.line, Ok(Puzzle::nine(grid.values)));
            if !grid.title.is_empty() {
                record.set_id(tidy::text(grid.title));
            }
            records.push(record);
            *unread = grid.rest;
            grid = next;
        }
    }
}

fn grid_at<'a>(unread: &Unread<'a>) -> Option<PlainGrid<'a>> {
    let mut rest = unread.after(0).unwrap_or(Unread { ..*unread });
    let title = &rest.text[..title_length(rest.text)];
    if !title.is_empty() {
        rest = rest.after(title.len())?;
    }
    if rest.number == unread.number {
        return None;
    }
    let line = rest.number;
    let mut values = [0; 81];
    let is_spaced = rest.text.get(1) == Some(&b' ');
    for row in values.as_chunks_mut::<9>().0 {
        if is_spaced {
            let text: &[u8; 17] = rest.text.first_chunk()?;
            if text[1..].iter().step_by(2).any(|&gap| gap != b' ') {
                return None;
            }
            *row = std::array::from_fn(|column| text[2 * column]);
            rest = rest.after(text.len())?;
        } else {
            *row = *rest.text.first_chunk()?;
            rest = rest.after(row.len())?;
        }
    }
    let values = plain_values(&values)?;
    is_plainly_a_puzzle(&values).then_some(PlainGrid { title, line, values, rest })
}

/// The length of a title such as `Grid 01`, or 0 if the text starts otherwise.
fn title_length(text: &[u8]) -> usize {
    let text = &text[..text.len().min(LONGEST_TITLE)];
    let letters = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    if letters < 4 || text.get(letters) != Some(&b' ') {
        return 0;
    }
    let digits = text[letters + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let length = letters + 1 + digits;
    let is_known = [&b"grid"[..], b"puzzle", b"sudoku"]
        .iter()
        .any(|word| text[..letters].eq_ignore_ascii_case(word));
    if is_known && (1..9).contains(&digits) { length } else { 0 }
}

/// Whether no givens clash, some cell is blank, and at most one row has no given. Other rows may be labels, a
/// solution or a frame.
fn is_plainly_a_puzzle(values: &[u8; 81]) -> bool {
    let mut bits = [0u16; 81];
    for (bit, &value) in bits.iter_mut().zip(values) {
        *bit = (1 << (value % 16)) >> 1;
    }
    // Bits that all differ have the same sum as their union. A sum over the houses of a kind is that of all cells.
    let total: u32 = bits.iter().map(|&bit| u32::from(bit)).sum();
    let mut rows = [0; 9];
    let mut columns = [0; 9];
    let mut boxes = [0; 9];
    for row in 0..9 {
        for column in 0..9 {
            let bit = u32::from(bits[9 * row + column]);
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[row / 3 * 3 + column / 3] |= bit;
        }
    }
    let has_a_blank = total < 9 * 0x1ff;
    [rows, columns, boxes].iter().all(|unions| unions.iter().sum::<u32>() == total)
        && has_a_blank
        && rows.iter().filter(|&&union| union == 0).count() <= 1
}
