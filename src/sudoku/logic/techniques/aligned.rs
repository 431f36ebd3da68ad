//! Aligned pair and triple exclusion: a candidate goes if every way to fill two or three cells with
//! it would repeat a digit, or take all candidates from a *witness*, a cell that sees them all.
//!
//! Only *small* cells can be witnesses: those with no more candidates than there are cells to fill.

use smallvec::SmallVec;

use crate::sudoku::logic::bitboard::{Bitboard, size};
use crate::sudoku::logic::deduction::{Pattern, Score};
use crate::sudoku::logic::marks::{Cells, Mark, Marks, PEERS, cell_set, cells_of, members};
use crate::sudoku::logic::names::join_list;
use crate::sudoku::logic::{Names, Technique};

/// By the number of cells to fill, from 2.
const SCORES: [Score; 2] = [
    Score::new(Technique::AlignedPairExclusion, 62),
    Score::new(Technique::AlignedTripleExclusion, 75),
];

pub(crate) fn find<const SIZE: usize>(board: &Bitboard) -> Option<Pattern> {
    let small = cell_set(cells_of(board.open).filter(|&cell| size(board.digits[cell]) <= SIZE));
    extend::<SIZE>(board, &mut SmallVec::new(), board.open, small, small)
}

/// Adds each of the `untried` cells to `cells` in turn, until there are `SIZE` that exclude a
/// candidate. The `witnesses` are the `small` cells that see all of `cells`.
fn extend<const SIZE: usize>(
    board: &Bitboard,
    cells: &mut SmallVec<[usize; SIZE]>,
    mut untried: Cells,
    witnesses: Cells,
    small: Cells,
) -> Option<Pattern> {
    if cells.len() == SIZE {
        // Of three cells, one must be small and see another.
        let small_members = cell_set(cells.iter().copied()) & small;
        let is_aligned = SIZE == 2 || cells.iter().any(|&cell| PEERS[cell] & small_members != 0);
        return if is_aligned { exclusion(board, cells, witnesses) } else { None };
    }
    // A further cell has to see two witnesses, since one alone shows nothing that is not easier to see.
    for cell in cells_of(untried & seeing_two_of(witnesses)) {
        untried &= !(1 << cell);
        cells.push(cell);
        let found = extend(board, cells, untried, witnesses & PEERS[cell], small);
        cells.pop();
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The cells that see at least two of `cells`.
#[inline]
fn seeing_two_of(cells: Cells) -> Cells {
    let mut seeing_one = 0;
    let mut seeing_two = 0;
    for cell in cells_of(cells) {
        seeing_two |= seeing_one & PEERS[cell];
        seeing_one |= PEERS[cell];
    }
    seeing_two
}

/// The step that removes the candidates of `cells` that are in no allowed filling of them.
fn exclusion(board: &Bitboard, cells: &[usize], witnesses: Cells) -> Option<Pattern> {
    let all_digits = cells.iter().fold(0, |digits, &cell| digits | board.digits[cell]);
    let can_be_emptied = |&witness: &usize| board.digits[witness] & !all_digits == 0;
    let witnesses = cells_of(witnesses).filter(can_be_emptied);
    let witness_digits: SmallVec<[u16; 16]> =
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
    let mut removed = Marks::default();
    for (&cell, supported) in cells.iter().zip(search.supported) {
        for digit in members(board.digits[cell] & !supported) {
            removed.insert(Mark { cell, digit });
        }
    }
    let witnesses = cell_set(witnesses);
    let filled = cell_set(cells.iter().copied());
    let describe = move |names: &Names<'_>| {
        let filled = names.cells(filled);
        let placements = join_list(removed.iter().map(|mark| names.placement(mark)), "or");
        let witnesses = names.any_of_cells(witnesses);
        format!(
            "each way to fill {filled} with {placements} repeats a digit, or leaves {witnesses} without a candidate"
        )
    };
    Pattern::removing(SCORES[cells.len() - 2], removed, filled | witnesses, describe)
}

/// Finds the candidates of some cells that are *supported*: part of some allowed way to fill them.
struct SupportSearch<'a> {
    board: &'a Bitboard,
    cells: &'a [usize],
    /// The candidates of each witness.
    witness_digits: &'a [u16],
    /// For each of `cells` that is filled so far, its digit as a set of one.
    chosen: [u16; 3],
    /// For each of `cells`, the digits that are known to be supported.
    supported: [u16; 3],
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
        for digit in members(self.allowed_digits(index)) {
            self.chosen[index] = 1 << digit;
            if self.may_support_more(index) && self.fill_from(index + 1) {
                return true;
            }
        }
        false
    }

    /// The digits that the cell at `index` may take, given the digits of the cells before it.
    #[inline]
    fn allowed_digits(&self, index: usize) -> u16 {
        let cell = self.cells[index];
        let mut used = 0;
        let mut allowed = self.board.digits[cell];
        for (&earlier, digit) in self.cells[..index].iter().zip(self.chosen) {
            used |= digit;
            if PEERS[cell] >> earlier & 1 == 1 {
                allowed &= !digit;
            }
        }
        // The last candidate of a witness may not be taken.
        for digits in self.witness_digits {
            let left = digits & !used;
            if size(left) == 1 {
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
