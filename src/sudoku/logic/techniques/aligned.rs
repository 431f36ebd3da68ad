//! Aligned pair and triple exclusion: a candidate goes if every way to fill some cells with it would
//! repeat a digit, or take all candidates from a *witness* that sees them all.

use smallvec::SmallVec;

use crate::sudoku::logic::board::{Board, size};
use crate::sudoku::logic::deduction::Pattern;
use crate::sudoku::logic::marks::{Cells, Mark, Marks, PEERS, cells_of, each};
use crate::sudoku::logic::names::listed;
use crate::sudoku::logic::{Rating, Technique};

const SCORES: [(Technique, Rating); 2] = [
    (Technique::AlignedPairExclusion, Rating::new(62)),
    (Technique::AlignedTripleExclusion, Rating::new(75)),
];

pub(crate) fn find<const SIZE: usize>(board: &Board) -> Option<Pattern> {
    let small = cells_of(board.open)
        .filter(|&cell| size(board.digits[cell]) <= SIZE)
        .fold(0, |set, cell| set | 1 << cell);
    extend::<SIZE>(board, &mut SmallVec::new(), board.open, small, small)
}

/// Adds each of the `later` cells in turn. One witness alone shows nothing that is not easier to see.
fn extend<const SIZE: usize>(
    board: &Board,
    cells: &mut SmallVec<[usize; SIZE]>,
    mut later: Cells,
    witnesses: Cells,
    small: Cells,
) -> Option<Pattern> {
    if cells.len() == SIZE {
        // Of three cells, one must be small and see another.
        let all = cells.iter().fold(0, |set: Cells, cell| set | 1 << cell);
        let is_aligned = SIZE == 2 || cells.iter().any(|&cell| PEERS[cell] & all & small != 0);
        return is_aligned.then(|| exclusion(board, cells, witnesses))?;
    }
    // A further cell has to see two of the witnesses.
    let (_, seen_twice) = cells_of(witnesses)
        .fold((0, 0), |(once, twice), cell| (once | PEERS[cell], twice | once & PEERS[cell]));
    cells_of(later & seen_twice).find_map(|cell| {
        later &= !(1 << cell);
        cells.push(cell);
        let found = extend(board, cells, later, witnesses & PEERS[cell], small);
        cells.pop();
        found
    })
}

fn exclusion(board: &Board, cells: &[usize], witnesses: Cells) -> Option<Pattern> {
    let all_digits = cells.iter().fold(0, |set, &cell| set | board.digits[cell]);
    let sets = SmallVec::<[u16; 16]>::from_iter(
        cells_of(witnesses).map(|cell| board.digits[cell]).filter(|set| set & !all_digits == 0),
    );
    let mut supported = [0; 3];
    let mut chosen = [0; 3];
    if sets.len() < 2 || support(board, cells, &sets, &mut chosen, 0, &mut supported) {
        return None;
    }
    let mut marks = Marks::default();
    for (&cell, supported) in cells.iter().zip(supported) {
        each(board.digits[cell] & !supported).for_each(|digit| marks.insert(Mark { cell, digit }));
    }
    let witnesses = cells_of(witnesses)
        .filter(|&cell| board.digits[cell] & !all_digits == 0)
        .fold(0, |set, cell| set | 1 << cell);
    let filled = cells.iter().fold(0, |set, cell| set | 1 << cell);
    Pattern::removing(SCORES[cells.len() - 2], marks, filled | witnesses, move |names| {
        let claims = listed(marks.iter().map(|mark| names.claim(mark, true)), "or");
        format!(
            "each way to fill {} with {claims} repeats a digit, or leaves {} without a candidate",
            names.cells(filled),
            names.cells(witnesses).replace(" and ", " or ")
        )
    })
}

/// Notes the digits of each way to fill the cells from `next` on. Returns whether all are then supported.
fn support(
    board: &Board,
    cells: &[usize],
    sets: &[u16],
    chosen: &mut [u16; 3],
    next: usize,
    supported: &mut [u16; 3],
) -> bool {
    let Some(&cell) = cells.get(next) else {
        supported.iter_mut().zip(*chosen).for_each(|(all, own)| *all |= own);
        return cells.iter().zip(*supported).all(|(&cell, own)| board.digits[cell] == own);
    };
    let mut used = 0;
    let mut free = board.digits[cell];
    for (&earlier, digit) in cells[..next].iter().zip(*chosen) {
        used |= digit;
        free &= if PEERS[cell] >> earlier & 1 == 1 { !digit } else { !0 };
    }
    // The last candidate of a witness is not free.
    sets.iter().filter(|&set| size(set & !used) == 1).for_each(|set| free &= !(set & !used));
    each(free).any(|digit| {
        chosen[next] = 1 << digit;
        let wanted =
            |place: usize| if place <= next { chosen[place] } else { board.digits[cells[place]] };
        let can_add = (0..cells.len()).any(|place| wanted(place) & !supported[place] != 0);
        can_add && support(board, cells, sets, chosen, next + 1, supported)
    })
}
