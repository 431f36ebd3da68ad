//! A whole puzzle in one field of a line, a table or an object.

use super::dialect::{self, Dialect, Fault};
use super::line::plain_values;
use super::tidy;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;

/// What the column or key of a puzzle may be called, the likeliest first; and the others.
pub(super) const PUZZLE_NAMES: [&str; 14] = [
    "puzzle", "puzzles", "quizzes", "quiz", "question", "sudoku", "givens", "problem", "mission",
    "grid", "board", "unsolved", "input", "marks",
];
pub(super) const SOLUTION_NAMES: [&str; 5] =
    ["solution", "solutions", "answer", "answers", "solved"];
pub(super) const ID_NAMES: [&str; 3] = ["id", "puzzle_id", "puzzle id"];
pub(super) const RULES_NAME: &str = "rules";

/// The place in `names` of the first of `wanted` that is there, in any letter case.
pub(super) fn find<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    wanted: &[&str],
) -> Option<usize> {
    wanted
        .iter()
        .find_map(|wanted| names.clone().position(|name| name.trim().eq_ignore_ascii_case(wanted)))
}

/// The side of a grid with this many cells.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side >= 4 && side * side == cells)
}

/// Whether it looks like cells rather than a word, an id or a hash.
pub(super) fn is_like_cells(text: &[u8]) -> bool {
    let is_plain = |&&symbol: &&u8| symbol.is_ascii_digit() || is_blank_mark(symbol);
    let has_size = side_of(text.len()).is_some()
        || (text.len().is_multiple_of(2) && side_of(text.len() / 2).is_some());
    let is_symbolic =
        text.iter().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank_mark(*symbol));
    let is_large = text.len() >= 98 && has_size;
    let is_small_jigsaw = has_size
        && side_of(text.len()).is_none()
        && text[..text.len() / 2].iter().all(|s| is_plain(&s));
    10 * text.iter().filter(is_plain).count() >= 9 * text.len().max(16)
        || (is_symbolic && (is_large || is_small_jigsaw))
}

/// Whether a spreadsheet has taken the cells for a number, as in `6.04E+80`.
pub(super) fn is_rounded(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', .., b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9'])
        && text.len() < 26
}

/// The texts of the cells, and whether separators stood between them.
fn cells(text: &[u8]) -> (Vec<&[u8]>, bool) {
    let is_separator = |symbol: &u8| b" \t\n\r,;|/[]".contains(symbol);
    let words = Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty()));
    let fields =
        Vec::from_iter(text.split(|symbol| b",;\t".contains(symbol)).map(<[u8]>::trim_ascii));
    let is_short = |words: &[&[u8]]| words.len() > 1 && words.iter().all(|word| word.len() <= 2);
    if text.len() == 81 && !text.iter().any(|symbol| *symbol != b' ' && is_separator(symbol)) {
        (text.chunks(1).collect(), false)
    } else if is_short(&fields) && side_of(fields.len()).is_some() {
        (fields, true)
    } else if is_short(&words) {
        (words, true)
    } else {
        (words.into_iter().flat_map(|word| word.chunks(1)).collect(), false)
    }
}

impl Dialect {
    /// Reads givens, pencil marks, or givens followed by region labels.
    #[inline]
    pub fn read_puzzle(&mut self, text: &[u8], note: Option<&str>) -> Result<Puzzle, Fault> {
        let is_standard = self.is_standard() && note.is_none();
        match text.try_into().ok().filter(|_| is_standard).and_then(plain_values) {
            Some(values) => Ok(Puzzle::nine(values)),
            None => self.read_any(&tidy::plain(text), note),
        }
    }

    fn read_any(&mut self, text: &[u8], note: Option<&str>) -> Result<Puzzle, Fault> {
        if is_rounded(text) {
            return Err(
                "a spreadsheet has rounded the puzzle to a number; export the column as text"
                    .into(),
            );
        } else if !text.is_ascii() {
            let text = tidy::text(text);
            let (cell, stranger) =
                text.chars().enumerate().find(|(_, c)| !c.is_ascii()).unwrap_or_default();
            return Err(Fault {
                cell: Some(cell),
                cause: format!("{stranger:?} is no cell; use digits, and . for a blank"),
            });
        }
        let (cells, are_spaced) = cells(text);
        if let Some(marks) = marks(text).filter(|_| {
            self.boxes.is_none_or(|(r, c)| r.saturating_mul(c).saturating_pow(3) == text.len())
        }) {
            return self.marked(&marks, self.plan(marks.len().isqrt(), note)?);
        } else if let Some(side) = side_of(cells.len()) {
            return self.puzzle(&cells, are_spaced, self.plan(side, note)?);
        }
        let (givens, labels) = cells.split_at(cells.len() / 2);
        match side_of(givens.len()).filter(|_| givens.len() == labels.len() && !are_spaced) {
            Some(side) => {
                let plan = self.plan(side, note)?.jigsaw(jigsaw_labels(&labels.concat(), side)?);
                self.puzzle(givens, false, plan)
            }
            None => Err(wrong_length(text, cells.len())),
        }
    }
}

/// Reads a stated solution in the puzzle's own alphabet; `None` if it is prose, or nothing.
#[inline]
pub(super) fn read_solution(text: &[u8], puzzle: &Puzzle) -> Option<Result<Grid, String>> {
    if puzzle.is_plain_nine()
        && let Some(values) = text.try_into().ok().and_then(plain_values)
    {
        return Some(Ok(Grid::nine(values)));
    }
    let text = tidy::plain(text);
    let ((cells, _), givens) = (cells(&text), puzzle.givens());
    let is_prose =
        text.contains(&b' ') && text.iter().filter(|s| s.is_ascii_lowercase()).count() > 8;
    if cells.len() == givens.values().len() && !is_prose {
        return Some(
            dialect::grid(&cells, givens.side(), givens.alphabet()).map_err(|fault| fault.cause),
        );
    }
    let is_damaged = is_rounded(&text) || is_like_cells(&text);
    is_damaged.then(|| Err(format!("it has {} cells, not {}", cells.len(), givens.values().len())))
}

/// The candidates of each cell, if every value is in its own place.
fn marks(text: &[u8]) -> Option<Vec<Digits>> {
    // Shorter lines of this kind would be ordinary puzzles too, as would one without any value.
    let side = (5..=9).find(|side: &usize| side.pow(3) == text.len())?;
    let set = |places: &[u8]| {
        (1..).zip(places).try_fold(0, |set, (value, &symbol)| match symbol {
            b'.' | b'0' => Some(set),
            _ => (symbol == b'0' + value).then(|| set | digits::only(value)),
        })
    };
    text.chunks(side).map(set).collect()
}

/// The label of each cell, provided that they make a jigsaw.
pub(super) fn jigsaw_labels(labels: &[u8], side: usize) -> Result<Vec<Option<u16>>, Fault> {
    let uses = |label: u8| labels.iter().filter(|&&other| other == label).count();
    if let Some(at) = labels.iter().position(|&label| uses(label) != side) {
        let (label, uses) = (char::from(labels[at]), uses(labels[at]));
        let cause = format!(
            "as a jigsaw line, region {label:?} has {uses} cells, not {side}; two puzzles need a line each"
        );
        return Err(Fault { cell: Some(labels.len() + at), cause });
    } else if !labels.chunks(side).any(|row| row.windows(2).any(|pair| pair[0] == pair[1]))
        && labels[0] != labels[side]
    {
        return Err(
            "a solution needs a separator before it; as a jigsaw line, the regions fall apart"
                .into(),
        );
    }
    Ok(labels.iter().map(|&label| Some(label.into())).collect())
}

fn wrong_length(text: &[u8], cells: usize) -> Fault {
    let stranger =
        text.iter().position(|&symbol| !symbol.is_ascii_digit() && !is_blank_mark(symbol));
    let mut cause = format!("found {cells} cells, but a puzzle has 81, or another square number");
    if let Some(at) = stranger.filter(|_| cells < 90 && cells == text.len()) {
        cause =
            format!("{:?} is no cell; use 1 to 9, and . or 0 for a blank", char::from(text[at]));
        return Fault { cell: Some(at), cause };
    } else if (60..81).contains(&cells) && text[0] != b'0' && text.iter().all(u8::is_ascii_digit) {
        cause += "; if a spreadsheet has stripped leading zeros, export the column as text";
    }
    Fault { cell: Some(cells.min(81)), cause }
}
