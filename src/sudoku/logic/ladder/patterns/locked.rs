//! Locked candidates: all places of a digit in a *base* house lie in a *cover* house, so the rest
//! of the cover house cannot have the digit. It is *pointing* if the cover is a line, and else *claiming*.

use crate::sudoku::logic::ladder::board::{Board, Mark, size, sole};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Effect, Group, Premises, Score, Step, removal};
use crate::sudoku::logic::ladder::tables::{Crossing, HouseKind};
use crate::sudoku::logic::technique::Technique;

/// The most places that a generalised intersection may have.
pub(crate) const MOST_PLACES: usize = 6;

pub(crate) fn find(board: &Board<'_>) -> Option<Step> {
    let lock = Lock::all(board, |_| true).next()?;
    let score = if board.tables.houses[lock.crossing.cover].kind.is_line() {
        Score::new(Technique::Pointing, 26)
    } else {
        Score::new(Technique::Claiming, 28)
    };
    let effect = removal(board.among(1 << lock.digit, lock.targets(board)))?;
    let premises = Premises::Groups(vec![lock.places_in(lock.crossing.base)]);
    Some(Step::new(score, effect, lock.cells(board), premises, move |names| lock.describe(names)))
}

/// Finds a lock in a box that leaves the digit one place in another box.
pub(crate) fn direct_pointing(board: &Board<'_>) -> Option<Step> {
    let score = Score::new(Technique::DirectPointing, 17);
    Lock::all(board, |kind| kind == HouseKind::Box).find_map(|lock| lock.direct_step(board, score))
}

/// Finds a lock in a house that is no box, which leaves the digit one place in another house of that kind.
pub(crate) fn direct_claiming(board: &Board<'_>) -> Option<Step> {
    let score = Score::new(Technique::DirectClaiming, 19);
    Lock::all(board, |kind| kind != HouseKind::Box).find_map(|lock| lock.direct_step(board, score))
}

/// Finds a cell that sees all the places of a digit in a house, in whatever ways.
pub(crate) fn generalised(board: &Board<'_>) -> Option<Step> {
    for house in board.houses() {
        for (digit, &spots) in board.spots_by_digit(house).iter().enumerate() {
            if !(2..=MOST_PLACES).contains(&size(spots)) {
                continue;
            }
            let places = Vec::from_iter(board.places(house, digit));
            let removed = board.among(1 << digit, board.tables.seeing_all(&places));
            let Some(effect) = removal(removed) else { continue };
            let cells = places.clone();
            let describe = move |names: &Names<'_>| {
                let digit = names.digit(digit);
                let house = names.house(house);
                let places = names.any_of_cells(&places);
                format!(
                    "the {digit} of {house} is in {places}, so no cell that sees them all has it"
                )
            };
            let score = Score::new(Technique::GeneralisedIntersection, 29);
            let premises = Premises::Groups(vec![Group::Places { house, digit }]);
            return Some(Step::new(score, effect, cells, premises, describe));
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Lock {
    digit: usize,
    crossing: Crossing,
}

impl Lock {
    /// The locks that remove a candidate, and whose base is of a wanted kind.
    fn all(board: &Board<'_>, is_wanted: impl Fn(HouseKind) -> bool) -> impl Iterator<Item = Self> {
        let crossings = board.tables.crossings.iter();
        let wanted =
            crossings.filter(move |crossing| is_wanted(board.tables.houses[crossing.base].kind));
        wanted.flat_map(move |&crossing| {
            let in_base = board.spots_by_digit(crossing.base);
            let in_cover = board.spots_by_digit(crossing.cover);
            let mut locked = 0;
            for (digit, (&spots, &cover_spots)) in in_base.iter().zip(in_cover).enumerate() {
                let is_inside = (spots != 0) & (spots & !crossing.base_spots == 0);
                locked |=
                    u64::from(is_inside & (cover_spots & !crossing.cover_spots != 0)) << digit;
            }
            crate::runtime::ones(locked).map(move |digit| Self { digit, crossing })
        })
    }

    fn places_in(self, house: usize) -> Group {
        Group::Places { house, digit: self.digit }
    }

    fn cells(self, board: &Board<'_>) -> Vec<usize> {
        board.places(self.crossing.base, self.digit).collect()
    }

    /// The cells that lose the digit.
    fn targets(self, board: &Board<'_>) -> impl Iterator<Item = usize> + Clone {
        let Crossing { cover, cover_spots, .. } = self.crossing;
        board.tables.cells_at(cover, board.spots_by_digit(cover)[self.digit] & !cover_spots)
    }

    fn direct_step(self, board: &Board<'_>, score: Score) -> Option<Step> {
        let tables = board.tables;
        let Crossing { base, cover, .. } = self.crossing;
        let houses_of_targets = self.targets(board).flat_map(|cell| &tables.houses_of[cell]);
        let mut parallel = houses_of_targets
            .filter(|&&(house, _)| tables.houses[house].kind == tables.houses[base].kind);
        let (house, cell) = parallel.find_map(|&(house, _)| {
            let mut spots = board.spots_by_digit(house)[self.digit];
            for target in self.targets(board) {
                if let Ok(spot) = tables.houses[house].cells.binary_search(&target) {
                    spots &= !(1 << spot);
                }
            }
            let cell = tables.houses[house].cells[sole(spots)?];
            (house != cover).then_some((house, cell))
        })?;
        let describe = move |names: &Names<'_>| {
            let cell = names.cell(cell);
            let house = names.house(house);
            format!("{}; that leaves only {cell} for it in {house}", self.describe(names))
        };
        let effect = Effect::Place(Mark { cell, digit: self.digit });
        let premises = Premises::Groups(vec![self.places_in(base), self.places_in(house)]);
        Some(Step::new(score, effect, self.cells(board), premises, describe))
    }

    fn describe(self, names: &Names<'_>) -> String {
        let digit = names.digit(self.digit);
        let base = names.house(self.crossing.base);
        let cover = names.house(self.crossing.cover);
        format!("the {digit} of {base} can only be in {cover}, so the rest of {cover} has none")
    }
}
