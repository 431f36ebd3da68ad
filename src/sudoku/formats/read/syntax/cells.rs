//! A whole puzzle or solution in one field of a line, a table or an object.

use super::{array, shaped};
use crate::sudoku::formats::read::dialect::{self, Dialect, Fault, Spacing};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::{Alphabet, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::Message;

pub(crate) const SAMURAI_CELLS: usize = 369;

/// The values of 81 digits and dots. It has no branch per cell, so that it compiles to vector code.
#[inline]
pub(crate) fn plain_values(cells: &[u8; 81]) -> Option<[u8; 81]> {
    let mut values = [0; 81];
    for (value, &cell) in values.iter_mut().zip(cells) {
        *value = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
    }
    (values.iter().fold(0, |most, &value| value.max(most)) <= 9).then_some(values)
}

/// Whether each cell is a dot, or a digit up to the side.
#[inline(always)]
pub(crate) fn are_plain_cells(cells: &[u8], side: usize) -> bool {
    // Without a branch per cell, so that it compiles to vector code.
    cells
        .iter()
        .fold(true, |all, &cell| all & ((cell == b'.') | (cell.wrapping_sub(b'0') <= side as u8)))
}

/// Sets the values from some [plain](are_plain_cells) cells.
#[inline(always)]
pub(crate) fn fill_values(values: &mut [u8], cells: &[u8]) {
    for (value, cell) in values.iter_mut().zip(cells) {
        *value = cell.saturating_sub(b'0');
    }
}

/// The values of a standard puzzle, if they are written in one of the commonest ways.
#[inline]
fn standard_values(text: &[u8]) -> Option<[u8; 81]> {
    match text.try_into() {
        Ok(cells) => plain_values(cells),
        Err(_) => array::standard_values(text),
    }
}

/// The side of a grid with this many cells.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side >= 4 && side * side == cells).then_some(side)
}

/// Whether it looks like cells rather than a word, an id or a hash.
pub(crate) fn is_like_cells(text: &[u8]) -> bool {
    let is_plain = |&&symbol: &&u8| {
        symbol.is_ascii_digit() || is_blank_mark(symbol) || b"?+oO".contains(&symbol)
    };
    let has_size = side_of(text.len()).is_some()
        || (text.len().is_multiple_of(2) && side_of(text.len() / 2).is_some());
    let is_symbolic =
        text.iter().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank_mark(*symbol));
    let is_large = text.len() >= 98 && has_size;
    let is_small_jigsaw = has_size
        && side_of(text.len()).is_none()
        && text[..text.len() / 2].iter().all(|symbol| is_plain(&symbol));
    let is_mostly_plain = 10 * text.iter().filter(is_plain).count() >= 9 * text.len().max(16);
    is_mostly_plain || (is_symbolic && (is_large || is_small_jigsaw))
}

/// Whether some stretch of a text is most of a puzzle, whatever stands around it.
pub(crate) fn holds_cells(text: &[u8]) -> bool {
    const MOST_OF_A_PUZZLE: usize = 70;
    let is_run = |run: &[u8]| run.len() >= MOST_OF_A_PUZZLE && run.iter().any(u8::is_ascii_digit);
    let is_array_of_cells = || {
        memchr::memchr2(b'[', b']', text).is_some()
            && text.iter().filter(|&&symbol| symbol == b',').count() >= MOST_OF_A_PUZZLE
            && text.iter().any(u8::is_ascii_digit)
    };
    let mut runs = text.split(|&symbol| !symbol.is_ascii_digit() && symbol != b'.');
    runs.any(is_run) || is_array_of_cells()
}

/// Whether a spreadsheet has taken the cells for a number, as in `6.04E+80`.
pub(crate) fn is_rounded(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', .., b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9'])
        && text.len() < 26
}

/// A cell as programs write it, in its plainest form: `"6"`, `**6**` and `6.0e+00` are 6, and `null`,
/// `nan` and `-1` are blanks.
pub(crate) fn plainest(cell: &[u8]) -> &[u8] {
    match cell {
        [] | [_] => cell,
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => plainest(inner.trim_ascii()),
        [b'*', b'*', digit @ b'1'..=b'9', b'*', b'*'] => std::slice::from_ref(digit),
        b"null" | b"NULL" | b"None" | b"nil" | b"NIL" | b"$null" | b"nan" | b"NaN" | b"NA"
        | b"-1" | b"-1.0" | b"<>" => b".",
        [b'0'..=b'9', b'.', b'0'..=b'9', ..]
        | [b'0'..=b'9', b'E' | b'e', b'+', b'0', b'0' | b'1']
        | [b'1'..=b'3', b'0'..=b'9', b'.', b'0', ..]
        | [b'-', b'1', b'.', b'0', b'0', ..]
            if cell.len() <= 25 =>
        {
            float_as_cell(cell).unwrap_or(cell)
        }
        _ => cell,
    }
}

/// The digits of a float that is a whole number up to 36, or a blank for -1.
fn float_as_cell(float: &[u8]) -> Option<&'static [u8]> {
    /// The numbers from 0, in two digits each.
    const NUMBERS: &[u8] =
        b"000102030405060708091011121314151617181920212223242526272829303132333435363738";
    let value: f64 = str::from_utf8(float).ok()?.parse().ok()?;
    if value == -1.0 {
        return Some(b".");
    }
    let whole = usize::from((0..=36u8).find(|&whole| value == f64::from(whole))?);
    let digits = &NUMBERS[2 * whole..][..2];
    Some(if whole < 10 { &digits[1..] } else { digits })
}

/// The texts of the cells, and whether separators stood between them.
fn cells(text: &[u8]) -> Result<(Vec<&[u8]>, Spacing), Fault> {
    if array::is_array(text) {
        return Ok((array::cells(text)?, Spacing::Separated));
    }
    let text = without_dimensions(text);
    let is_separator = |symbol: &u8| b" \t\n\r,;|/[]".contains(symbol);
    // In 81 characters, spaces are blanks.
    if text.len() == 81 && !text.iter().any(|symbol| *symbol != b' ' && is_separator(symbol)) {
        return Ok((text.chunks(1).collect(), Spacing::Packed));
    }
    let are_cells =
        |words: &[&[u8]]| words.len() > 9 && words.iter().all(|word| plainest(word).len() <= 2);
    let fields =
        Vec::from_iter(text.split(|symbol| b",;\t".contains(symbol)).map(<[u8]>::trim_ascii));
    if are_cells(&fields) && side_of(fields.len()).is_some() {
        return Ok((fields.into_iter().map(plainest).collect(), Spacing::Separated));
    }
    let words = Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty()));
    if are_cells(&words) {
        return Ok((words.into_iter().map(plainest).collect(), Spacing::Separated));
    }
    Ok((words.into_iter().flat_map(|word| word.chunks(1)).collect(), Spacing::Packed))
}

/// The rows of a text whose first line only says how many there are, as in `9 9`.
fn without_dimensions(text: &[u8]) -> &[u8] {
    let Some(end) = memchr::memchr(b'\n', text) else { return text };
    let first = &text[..end];
    let rows = text[end..].trim_ascii();
    let numbers = first.split(|symbol| b" \t\r,x".contains(symbol)).filter(|word| !word.is_empty());
    let sides = Vec::from_iter(numbers.map(|word| tidy::text(word).parse::<usize>().ok()));
    let count = rows.split(|&symbol| symbol == b'\n').filter(|row| !row.is_empty()).count();
    // A map of the regions may follow the givens.
    let fits = |side: usize| side >= 4 && (count == side || count == 2 * side);
    match sides[..] {
        [Some(side)] if fits(side) => rows,
        [Some(height), Some(width)] if height == width && fits(height) => rows,
        _ => text,
    }
}

impl Dialect {
    /// Reads givens, pencil marks, or givens followed by region labels.
    #[inline]
    pub fn read_puzzle(&mut self, text: &[u8]) -> Result<Puzzle, Fault> {
        if self.has_usual_digits()
            && let Some(values) = standard_values(text)
        {
            return Ok(Puzzle::nine(values));
        }
        self.read_any(&tidy::plain(text))
    }

    fn read_any(&mut self, text: &[u8]) -> Result<Puzzle, Fault> {
        if is_rounded(text) {
            let cause =
                "a spreadsheet has rounded the puzzle to a number; export the column as text";
            return Err(cause.into());
        }
        if !text.is_ascii() {
            let text = tidy::text(text);
            let mut symbols = text.chars().enumerate();
            let (cell, stranger) =
                symbols.find(|(_, symbol)| !symbol.is_ascii()).unwrap_or_default();
            let cause = format!("{stranger:?} is no cell; use digits, and . for a blank");
            return Err(Fault::at(cell, cause));
        }
        if shaped::is_one(text) {
            return shaped::read(text, self);
        }
        let (cells, spacing) = cells(text)?;
        if cells.len() == SAMURAI_CELLS {
            return self.samurai(&cells);
        }
        let may_be_marks = self.boxes.is_none_or(|(rows, columns)| {
            rows.saturating_mul(columns).saturating_pow(3) == text.len()
        });
        if may_be_marks && let Some(marks) = marks(text) {
            return self.marked(&marks, Rules::builder(marks.len().isqrt()));
        }
        if let Some(side) = side_of(cells.len()) {
            return self.puzzle(&cells, spacing, Rules::builder(side));
        }
        let (givens, labels) = cells.split_at(cells.len() / 2);
        let are_labels =
            givens.len() == labels.len() && labels.iter().all(|label| label.len() == 1);
        match side_of(givens.len()) {
            Some(side) if are_labels => {
                let plan = Rules::builder(side).jigsaw(jigsaw_labels(&labels.concat(), side)?);
                self.puzzle(givens, spacing, plan)
            }
            _ => Err(wrong_length(text, cells.len())),
        }
    }
}

/// Reads a stated solution in the puzzle's own alphabet; `None` if it is prose, or nothing.
#[inline]
pub(crate) fn read_solution(text: &[u8], puzzle: &Puzzle) -> Option<Result<Grid, Message>> {
    if puzzle.is_plain_nine()
        && let Some(values) = standard_values(text)
    {
        return Some(Ok(Grid::nine(values)));
    }
    let text = tidy::plain(text);
    let givens = puzzle.givens();
    if !givens.is_usual() {
        return shaped::read_solution(&text, givens);
    }
    let wanted = puzzle.givens().values().len();
    let is_prose = text.contains(&b' ')
        && text.iter().filter(|symbol| symbol.is_ascii_lowercase()).count() > 8
        && !array::is_array(&text);
    // A sentence may have the solution as one of its words.
    let mut words = text.split(|symbol| !symbol.is_ascii_alphanumeric());
    let text = if is_prose { words.rfind(|word| word.len() == wanted)? } else { &text[..] };
    let cells = match cells(text) {
        Ok((cells, _)) => cells,
        Err(fault) => return (text.len() >= wanted).then_some(Err(fault.cause)),
    };
    if cells.len() == wanted {
        return Some(
            dialect::grid(&cells, givens.side(), givens.alphabet()).map_err(|fault| fault.cause),
        );
    }
    let is_damaged = is_rounded(text)
        || is_like_cells(text)
        || (2 * cells.len() > wanted && is_like_cells(&cells.concat()));
    is_damaged.then(|| Err(format!("it has {} cells, not {wanted}", cells.len()).into()))
}

/// The candidates of each cell, if every value is in its own place.
fn marks(text: &[u8]) -> Option<Vec<Digits>> {
    // Shorter lines of this kind would be ordinary puzzles too, as would one without any value.
    let side = (5..=9).find(|side: &usize| side.pow(3) == text.len())?;
    let candidates = |places: &[u8]| {
        let mut set: Digits = 0;
        for (value, &symbol) in (1..).zip(places) {
            if symbol == b'0' + value {
                set |= digits::only(value);
            } else if !matches!(symbol, b'.' | b'0') {
                return None;
            }
        }
        Some(set)
    };
    text.chunks(side).map(candidates).collect()
}

/// The label of each cell, provided that they make a jigsaw.
pub(crate) fn jigsaw_labels(labels: &[u8], side: usize) -> Result<Vec<Option<u16>>, Fault> {
    let uses = |label: u8| labels.iter().filter(|&&candidate| candidate == label).count();
    if let Some(at) = labels.iter().position(|&label| uses(label) != side) {
        let label = char::from(labels[at]);
        let uses = uses(labels[at]);
        let cause = format!(
            "as a jigsaw line, region {label:?} has {uses} cells, not {side}; two puzzles need a line each"
        );
        return Err(Fault::at(labels.len() + at, cause));
    }
    let has_equal_neighbours = |row: &[u8]| row.windows(2).any(|pair| pair[0] == pair[1]);
    if !labels.chunks(side).any(has_equal_neighbours) && labels[0] != labels[side] {
        let cause =
            "a solution needs a separator before it; as a jigsaw line, the regions fall apart";
        return Err(cause.into());
    }
    Ok(labels.iter().map(|&label| Some(label.into())).collect())
}

fn wrong_length(text: &[u8], cells: usize) -> Fault {
    let stranger =
        text.iter().position(|&symbol| !symbol.is_ascii_digit() && !is_blank_mark(symbol));
    if cells < 90
        && cells == text.len()
        && let Some(at) = stranger
    {
        let symbol = char::from(text[at]);
        return Fault::at(at, format!("{symbol:?} is no cell; use 1 to 9, and . or 0 for a blank"));
    }
    let mut cause = format!("found {cells} cells, but a puzzle has 81, or another square number");
    if (60..81).contains(&cells) && text[0] != b'0' && text.iter().all(u8::is_ascii_digit) {
        cause += "; if a spreadsheet has stripped leading zeros, export the column as text";
    }
    Fault::at(cells.min(81), cause)
}

pub(crate) fn has_blanks(grid: &[u8]) -> bool {
    let is_blank = |&symbol: &u8| {
        symbol == b'0'
            || ((is_blank_mark(symbol) || b"?+o".contains(&symbol)) && grid.len() <= 81)
            || symbol == b'.'
    };
    grid.iter().any(is_blank)
}

/// Whether these are labels of regions, each of which hangs together at every cell.
pub(crate) fn is_jigsaw(labels: &[u8]) -> bool {
    let Some(side) = side_of(labels.len()) else { return false };
    let is_joined = |cell: usize| {
        let matches = |neighbour: usize| labels.get(neighbour) == Some(&labels[cell]);
        let column = cell % side;
        (column > 0 && matches(cell - 1))
            || (column + 1 < side && matches(cell + 1))
            || (cell >= side && matches(cell - side))
            || matches(cell + side)
    };
    (0..labels.len()).all(is_joined) && jigsaw_labels(labels, side).is_ok()
}

/// Whether these cells are a whole small grid rather than one row of a large one.
pub(crate) fn is_small<'a>(mut cells: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    side_of(cells.clone().count())
        .is_some_and(|side| cells.all(|cell| Alphabet::Digits.read(cell, side).is_some()))
}
