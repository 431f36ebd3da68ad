//! Unique loops and graves argue that cells could exchange their two digits without harm to any house. Other
//! rules may void that.

use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, consecutive};
use crate::sudoku::logic::ladder::clues::{Clue, ClueKind};

/// Whether only the houses can tell which digit of a pair a cell has.
pub(super) fn is_free(board: &Board<'_>, clues: &[Clue], cell: usize, pair: Digits) -> bool {
    let tables = board.tables;
    let has_none = |cells: &[usize], digits: Digits| {
        cells.iter().all(|&cell| board.digits[cell] & digits == 0)
    };
    has_none(&tables.further_peers[cell], pair)
        && has_none(&tables.neighbours[cell], consecutive(pair))
        && clues.iter().all(|clue| clue.kind == ClueKind::RuleOf45 || !clue.cells.contains(&cell))
}
