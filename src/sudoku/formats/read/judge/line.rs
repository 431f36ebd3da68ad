//! Judges and keeps what a line has before and after its puzzle.

use super::grids::SecondGrid;
use super::text::split_left_out;
use super::{Entry, Place, fields};
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::syntax::cells::{
    has_blanks, is_jigsaw, is_like_cells, is_rounded, read_solution,
};
use crate::sudoku::formats::read::syntax::roles::{Role, unnamed};
use crate::sudoku::formats::read::syntax::split;
use crate::sudoku::formats::read::tidy;

/// What may stand between a puzzle and other text on its line.
const SEPARATORS: &[u8] = b" \t;,:#|\"'`";

/// The words of a line between its separators.
pub(crate) fn separated_words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|symbol| SEPARATORS.contains(symbol)).filter(|word| !word.is_empty())
}

impl Entry {
    /// Takes all of `text` but `read`, which is the slice of it that the form has read.
    pub fn judge_rest_of_line(&mut self, text: &[u8], read: &[u8], dialect: &Dialect) {
        let start = read.as_ptr().addr() - text.as_ptr().addr();
        let before = &text[..start];
        let after = &text[start + read.len()..];
        let mut grids = Vec::new();
        for word in separated_words(before).chain(separated_words(after)) {
            let is_grid = self.take_as_grid(word, dialect);
            if is_grid {
                grids.push(word);
            }
        }
        self.judge_text(before, Place::Remark);
        self.judge_text(after, Place::Remark);

        if grids.is_empty() && before.iter().all(|symbol| SEPARATORS.contains(symbol)) {
            let after = after.strip_prefix(b"\"").or(after.strip_prefix(b"'")).unwrap_or(after);
            let after_separator = after.get(1..).unwrap_or_default();
            let (remark, _) = split_left_out(after_separator);
            self.record.set_remark_as_id(&remark);
        } else {
            let separator = separator_around(before, after);
            grids.insert(0, read);
            self.keep_fields(text, separator, &grids);
        }
    }

    /// Returns whether a word is the stated solution, sound or damaged, or the regions of a jigsaw.
    fn take_as_grid(&mut self, word: &[u8], dialect: &Dialect) -> bool {
        let Some(puzzle) = self.puzzle() else { return false };
        let cells = puzzle.givens().values().len();
        // Beside a puzzle, a long number is an id.
        let is_grid = (is_like_cells(word) && 2 * word.len() > cells.min(81))
            || is_rounded(word)
            || (dialect.alphabet.is_some() && word.len() == cells);
        if word.len() == cells && is_jigsaw(word) {
            self.findings.extend(fields::findings("regions", Role::Regions, word));
            return true;
        }
        if !is_grid {
            return false;
        }
        if word.len() == cells
            && has_blanks(word)
            && let Some(second_grid) = self.judge_second_grid("a second grid", word, dialect)
        {
            return second_grid == SecondGrid::Solution;
        }
        let Some(solution) = self.puzzle().and_then(|puzzle| read_solution(word, puzzle)) else {
            return false;
        };
        self.state_solution(solution);
        true
    }

    /// Keeps the fields of a row without a header, but for those that hold one of the `grids`.
    fn keep_fields(&mut self, text: &[u8], separator: u8, grids: &[&[u8]]) {
        let overlaps = |field: &[u8], grid: &[u8]| {
            let field = field.as_ptr_range();
            let grid = grid.as_ptr_range();
            field.start < grid.end && grid.start < field.end
        };
        let is_grid = |field: &[u8]| grids.iter().any(|grid| overlaps(field, grid));
        let mut fields = split::row(text, separator).fields;
        fields.retain(|field| separator != b' ' || !field.is_empty());
        let first_grid = fields.iter().position(|field| is_grid(field));
        for (place, field) in fields.iter().enumerate() {
            if field.is_empty() || is_grid(field) {
                continue;
            }
            let value = tidy::text(&split::content(field));
            if place == 0 && first_grid == Some(1) {
                self.record.set_id(value);
            } else {
                self.record.add_field(unnamed(place), &value);
            }
        }
    }
}

/// The separator that stands next to the puzzle, or else a space.
fn separator_around(before: &[u8], after: &[u8]) -> u8 {
    let is_filler = |symbol: &&u8| SEPARATORS.contains(symbol);
    let on_the_left = before.iter().rev().take_while(is_filler);
    let mut fillers = on_the_left.chain(after.iter().take_while(is_filler));
    fillers.find(|symbol| b",;\t:|".contains(symbol)).copied().unwrap_or(b' ')
}
