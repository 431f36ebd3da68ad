//! Judges a second grid beside the puzzle.

use std::borrow::Cow;

use super::{ENTRIES, Entry, Finding, Kind, Place, text};
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::syntax::cells::{is_jigsaw, read_solution};
use crate::sudoku::formats::read::syntax::{array, brackets};
use crate::sudoku::grid::Grid;

/// What a second grid in a record has been taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SecondGrid {
    /// The stated solution.
    Solution,
    /// A field like any other, perhaps with a finding.
    Field,
}

impl Entry {
    /// Judges a value that is not named as a solution. Returns `None` unless it is a grid of the
    /// puzzle's size.
    pub(super) fn judge_second_grid(
        &mut self,
        name: &str,
        text: &[u8],
        dialect: &Dialect,
    ) -> Option<SecondGrid> {
        let puzzle = self.puzzle()?;
        let givens = puzzle.givens();
        let has_words = text.windows(3).any(|letters| letters.iter().all(u8::is_ascii_lowercase));
        if text.len() < givens.values().len() || (has_words && !array::is_array(text)) {
            return None;
        }
        let grid = read_solution(text, puzzle)?.ok()?;
        let is_full = !grid.values().contains(&0);
        if is_jigsaw(grid.values()) {
            self.add(Finding::of_key(name, Kind::Unsupported));
        } else if is_full {
            self.state_solution(Ok(grid));
            return Some(SecondGrid::Solution);
        } else if dialect.column.is_some() || repeats_the_givens(&grid, givens) {
            // Whoever has chosen the puzzle's column knows that there are others.
        } else if keeps_the_givens(&grid, givens) {
            self.add(Finding::of_key(ENTRIES, Kind::NoRule));
        } else {
            self.add(Finding::of_key(name, Kind::Unsupported));
        }
        Some(SecondGrid::Field)
    }

    /// Takes the solutions in a value that is named as such. Returns whether it has any.
    #[inline]
    pub(super) fn state_solutions(&mut self, text: &[u8]) -> bool {
        if text.is_empty() {
            return false;
        }
        let Some(puzzle) = self.puzzle() else { return false };
        let whole = read_solution(text, puzzle);
        if let Some(Ok(grid)) = whole {
            if text.len() > grid.values().len() {
                self.judge_words_around(text);
            }
            self.state_solution(Ok(grid));
            return true;
        }
        let cells = puzzle.givens().values().len();
        let parts = solution_parts(text, cells);
        let mut stated =
            Vec::from_iter(parts.iter().filter_map(|part| read_solution(part, puzzle)));
        if parts.is_empty()
            && let Some(whole) = whole
        {
            stated.push(whole);
        }
        let is_stated = !stated.is_empty();
        for solution in stated {
            self.state_solution(solution);
        }
        if is_stated {
            self.judge_words_around(text);
        }
        is_stated
    }

    /// A sentence around a solution may say more, but is too loose to change the puzzle.
    fn judge_words_around(&mut self, text: &[u8]) {
        if text.iter().any(|symbol| matches!(symbol, b'g'..=b'z' | b'<' | b'>' | b'=')) {
            let findings = text::findings(text, Place::Remark);
            self.findings.extend(findings.iter().map(Finding::weakened));
        }
    }
}

/// The grids of an object, of a list of several, or of a text with semicolons between them.
fn solution_parts(text: &[u8], cells: usize) -> Vec<Cow<'_, [u8]>> {
    let members = if array::is_array(text) { brackets::members(text) } else { None };
    let parts: Vec<Cow<'_, [u8]>> = match &members {
        Some(members) => members.iter().map(|member| brackets::content(member.value)).collect(),
        None => text.split(|&byte| byte == b';').map(Cow::from).collect(),
    };
    let is_object =
        members.is_some_and(|members| members.iter().any(|member| member.key.is_some()));
    if is_object {
        return parts.into_iter().filter(|part| part.len() >= cells).take(1).collect();
    }
    let are_grids = parts.len() > 1 && parts.iter().all(|part| part.len() >= cells);
    if are_grids { parts } else { Vec::new() }
}

/// Whether a grid is the puzzle again, or only marks its givens or its blanks.
fn repeats_the_givens(grid: &Grid, givens: &Grid) -> bool {
    let pairs = || grid.values().iter().zip(givens.values());
    let marks_givens = pairs().all(|(&mark, &given)| mark == u8::from(given > 0));
    let marks_blanks = pairs().all(|(&mark, &given)| mark == u8::from(given == 0));
    grid.values() == givens.values() || marks_givens || marks_blanks
}

fn keeps_the_givens(grid: &Grid, givens: &Grid) -> bool {
    let mut pairs = grid.values().iter().zip(givens.values());
    givens.filled() > 0 && pairs.all(|(&value, &given)| given == 0 || value == given)
}
