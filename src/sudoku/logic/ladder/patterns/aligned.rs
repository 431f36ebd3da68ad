//! Aligned pair and triple exclusion: a candidate goes if every way to fill two or three cells with
//! it would repeat a digit, or take all candidates from a *witness*, a cell that sees them all.
//!
//! Only *small* cells can be witnesses: those with no more candidates than there are cells to fill.

use smallvec::SmallVec;

use crate::runtime::{Halted, Meter, ones};
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, size, sole};
use crate::sudoku::logic::ladder::names::{Names, join_list};
use crate::sudoku::logic::ladder::step::{Premises, Score, Step, removal};
use crate::sudoku::logic::technique::Technique;

/// By the number of cells to fill, from 2.
const SCORES: [Score; 2] = [
    Score::new(Technique::AlignedPairExclusion, 62),
    Score::new(Technique::AlignedTripleExclusion, 75),
];

pub(crate) fn find<const SIZE: usize>(
    board: &Board<'_>,
    meter: &mut Meter,
) -> Result<Option<Step>, Halted> {
    let small = Vec::from_iter(board.open_cells().filter(|&cell| size(board.digits[cell]) <= SIZE));
    let untried = Vec::from_iter(board.open_cells());
    extend(board, SIZE, &mut Vec::new(), &untried, &small, meter)
}

/// Adds each of the `untried` cells to `cells` in turn, until there are `count` that exclude a
/// candidate. The `witnesses` are the small cells that see all of `cells`.
fn extend(
    board: &Board<'_>,
    count: usize,
    cells: &mut Vec<usize>,
    untried: &[usize],
    witnesses: &[usize],
    meter: &mut Meter,
) -> Result<Option<Step>, Halted> {
    let tables = board.tables;
    meter.busy(100 + untried.len() * witnesses.len())?;
    if cells.len() == count {
        // Of three cells, one must be small and see another.
        let is_aligned = |&cell: &usize| {
            size(board.digits[cell]) <= count && cells.iter().any(|&other| tables.sees(cell, other))
        };
        let is_allowed = count == 2 || cells.iter().any(is_aligned);
        return Ok(if is_allowed { exclusion(board, cells, witnesses) } else { None });
    }
    // A further cell has to see two witnesses, since one alone shows nothing that is not easier to see.
    let seen_from =
        |cell: usize| witnesses.iter().copied().filter(move |&witness| tables.sees(cell, witness));
    let fitting: SmallVec<[usize; 32]> =
        untried.iter().copied().filter(|&cell| seen_from(cell).nth(1).is_some()).collect();
    for (index, &cell) in fitting.iter().enumerate() {
        let witnesses: SmallVec<[usize; 16]> = seen_from(cell).collect();
        cells.push(cell);
        let found = extend(board, count, cells, &fitting[index + 1..], &witnesses, meter)?;
        cells.pop();
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// The step that removes the candidates of `cells` that are in no allowed filling of them.
fn exclusion(board: &Board<'_>, cells: &[usize], witnesses: &[usize]) -> Option<Step> {
    let all_digits = cells.iter().fold(0, |digits, &cell| digits | board.digits[cell]);
    let can_be_emptied = |&witness: &usize| board.digits[witness] & !all_digits == 0;
    let witnesses = witnesses.iter().copied().filter(can_be_emptied);
    let witness_digits: SmallVec<[Digits; 16]> =
        witnesses.clone().map(|witness| board.digits[witness]).collect();
    if witness_digits.len() < 2 {
        return None;
    }
    let mut search = SupportSearch {
        board,
        cells,
        witness_digits: &witness_digits,
        chosen: [0; 3],
        supported: [0; 3],
    };
    let is_all_supported = search.fill_from(0);
    if is_all_supported {
        return None;
    }
    let mut removed = Vec::new();
    for (&cell, supported) in cells.iter().zip(search.supported) {
        removed.extend(board.among(!supported, [cell]));
    }
    let effect = removal(removed.clone())?;
    let witnesses = Vec::from_iter(witnesses);
    let all_cells = [cells, &witnesses].concat();
    let filled = cells.to_vec();
    let describe = move |names: &Names<'_>| {
        let filled = names.cells(&filled);
        let placements = join_list(removed.iter().map(|&mark| names.placement(mark)), "or");
        let witnesses = names.any_of_cells(&witnesses);
        format!(
            "each way to fill {filled} with {placements} repeats a digit, or leaves {witnesses} without a candidate"
        )
    };
    Some(Step::new(SCORES[cells.len() - 2], effect, all_cells, Premises::Cells, describe))
}

/// Finds the candidates of some cells that are *supported*: part of some allowed way to fill them.
struct SupportSearch<'a> {
    board: &'a Board<'a>,
    cells: &'a [usize],
    /// The candidates of each witness.
    witness_digits: &'a [Digits],
    /// For each of `cells` that is filled so far, its digit as a set of one.
    chosen: [Digits; 3],
    /// For each of `cells`, the digits that are known to be supported.
    supported: [Digits; 3],
}

impl SupportSearch<'_> {
    /// Records the digits of each way to fill the cells from the one at `index` on. Returns true as
    /// soon as all candidates are supported.
    fn fill_from(&mut self, index: usize) -> bool {
        if index == self.cells.len() {
            for (supported, chosen) in self.supported.iter_mut().zip(self.chosen) {
                *supported |= chosen;
            }
            let mut cells = self.cells.iter().zip(self.supported);
            return cells.all(|(&cell, supported)| self.board.digits[cell] == supported);
        }
        for digit in ones(self.allowed_digits(index)) {
            self.chosen[index] = 1 << digit;
            if self.may_support_more(index) && self.fill_from(index + 1) {
                return true;
            }
        }
        false
    }

    /// The digits that the cell at `index` may take, given the digits of the cells before it.
    #[inline]
    fn allowed_digits(&self, index: usize) -> Digits {
        let cell = self.cells[index];
        let mut used = 0;
        let mut allowed = self.board.digits[cell];
        for (&earlier, digit) in self.cells[..index].iter().zip(self.chosen) {
            used |= digit;
            if self.board.tables.sees(cell, earlier) {
                allowed &= !digit;
            }
        }
        // The last candidate of a witness may not be taken.
        for digits in self.witness_digits {
            let left = digits & !used;
            if sole(left).is_some() {
                allowed &= !left;
            }
        }
        allowed
    }

    /// Whether a filling that begins with the digits chosen up to `last_chosen` could support a
    /// candidate that has no support yet.
    #[inline]
    fn may_support_more(&self, last_chosen: usize) -> bool {
        self.cells.iter().enumerate().any(|(index, &cell)| {
            let possible =
                if index <= last_chosen { self.chosen[index] } else { self.board.digits[cell] };
            possible & !self.supported[index] != 0
        })
    }
}
