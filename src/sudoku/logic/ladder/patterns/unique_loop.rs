//! Unique rectangles and loops.
//!
//! Take cells that are two to a house, and that a pair of digits could fill in turn. If they held
//! only those digits, the two could be exchanged, and the puzzle would not be unique. So one of the
//! cells has an *extra* digit. The cells that have extra candidates are called the *roof*.

use smallvec::SmallVec;

use super::exchange::is_free;
use super::tuples::{Tuple, completions};
use crate::runtime::{Halted, Meter, ones};
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, Mark, has_two, size, sole};
use crate::sudoku::logic::ladder::clues::Clue;
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Premises, Score, Step, removal};
use crate::sudoku::logic::ladder::tables::Spots;
use crate::sudoku::logic::technique::Technique;

/// The most cells in the naked or hidden set of a loop of type 3.
const LARGEST_SET: usize = 4;
/// The most cells of a loop: as many as a 9×9 has room for.
const LONGEST: usize = 18;

pub(crate) fn find(
    board: &Board<'_>,
    clues: &[Clue],
    meter: &mut Meter,
) -> Result<Option<Step>, Halted> {
    let mut search = LoopSearch {
        board,
        clues,
        pair: 0,
        sides: vec![[false; 2]; board.houses().len()],
        cells: Vec::new(),
        loops: Vec::new(),
    };
    for start in board.open_cells().filter(|&cell| has_two(board.digits[cell])) {
        search.pair = board.digits[start];
        search.extend(start, 0, Roof::default(), meter)?;
    }
    let mut loops = search.loops;
    loops.sort_by(|one, other| one.cells.cmp(&other.cells));
    loops.dedup_by(|one, other| one.cells == other.cells && one.pair == other.pair);

    let mut easiest = Easiest::default();
    for unique_loop in &loops {
        meter.busy(1000)?;
        unique_loop.offer_steps(&mut easiest);
    }
    Ok(easiest.step.map(|(_, step)| step))
}

/// What the roof of an unfinished loop has so far.
#[derive(Clone, Copy, Default)]
struct Roof {
    cells: usize,
    extra: Digits,
}

/// Finds the loops on one pair. Their cells fall into two *sides*, one for each digit.
struct LoopSearch<'a> {
    board: &'a Board<'a>,
    clues: &'a [Clue],
    pair: Digits,
    /// For each house and side, whether it has a cell.
    sides: Vec<[bool; 2]>,
    cells: Vec<usize>,
    loops: Vec<Loop<'a>>,
}

impl LoopSearch<'_> {
    /// Adds a cell that has the pair to one side, goes on in every way, and collects the closed loops.
    fn extend(
        &mut self,
        cell: usize,
        side: usize,
        mut roof: Roof,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let board = self.board;
        let houses = &board.tables.houses_of[cell];
        let extra_here = board.digits[cell] & !self.pair;
        roof.cells += usize::from(extra_here != 0);
        roof.extra |= extra_here;
        let fits_no_type = roof.cells > 2 && sole(roof.extra).is_none();
        // A loop is found from the first of its cells that has only the pair.
        let is_an_earlier_start =
            extra_here == 0 && self.cells.first().is_some_and(|&start| cell < start);
        if fits_no_type
            || is_an_earlier_start
            || self.cells.len() == LONGEST
            || self.cells.contains(&cell)
            || houses.iter().any(|&(house, _)| self.sides[house][side])
            || !is_free(board, self.clues, cell, self.pair)
        {
            return Ok(());
        }
        meter.busy(100 + self.clues.len())?;
        self.cells.push(cell);
        for &(house, _) in houses {
            self.sides[house][side] = true;
        }
        if let Some(house) = self.unpaired_house() {
            let lacking_side = usize::from(self.sides[house][0]);
            let spots = ones(self.pair)
                .fold(Spots::MAX, |spots, digit| spots & board.spots_by_digit(house)[digit]);
            for next in board.tables.cells_at(house, spots) {
                self.extend(next, lacking_side, roof, meter)?;
            }
        } else {
            self.close(roof.extra);
        }
        for &(house, _) in houses {
            self.sides[house][side] = false;
        }
        self.cells.pop();
        Ok(())
    }

    /// A house that has a cell on only one side.
    fn unpaired_house(&self) -> Option<usize> {
        let houses = self.cells.iter().flat_map(|&cell| &self.board.tables.houses_of[cell]);
        houses.map(|&(house, _)| house).find(|&house| self.sides[house] != [true; 2])
    }

    fn close(&mut self, extra: Digits) {
        let board = self.board;
        let mut cells = self.cells.clone();
        cells.sort_unstable_by(|one, other| other.cmp(one));
        let roof =
            Vec::from_iter(cells.iter().copied().filter(|&cell| board.digits[cell] != self.pair));
        if !roof.is_empty() {
            self.loops.push(Loop { board, pair: self.pair, cells, roof, extra });
        }
    }
}

/// The types 1 to 4 of the literature: the ways in which a loop removes candidates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LoopType {
    SingleRoofCell,
    SingleExtraDigit,
    Set,
    LockedDigit,
}

/// Keeps the step with the lowest rating. Ties go to the lower type, and then to the earlier step.
#[derive(Default)]
struct Easiest {
    step: Option<(LoopType, Step)>,
}

impl Easiest {
    fn offer(&mut self, loop_type: LoopType, step: Option<Step>) {
        let Some(step) = step else { return };
        let is_easier = self.step.as_ref().is_none_or(|(best_type, best)| {
            (step.score.rating, loop_type) < (best.score.rating, *best_type)
        });
        if is_easier {
            self.step = Some((loop_type, step));
        }
    }
}

struct Loop<'a> {
    board: &'a Board<'a>,
    pair: Digits,
    /// Descending.
    cells: Vec<usize>,
    roof: Vec<usize>,
    /// The candidates of the roof that are not in the pair.
    extra: Digits,
}

/// A house that has both cells of a roof.
#[derive(Clone, Copy)]
struct RoofHouse {
    house: usize,
    roof_spots: Spots,
}

impl Loop<'_> {
    /// Offers each step that this loop allows.
    fn offer_steps(&self, easiest: &mut Easiest) {
        if self.roof.len() == 1 {
            easiest.offer(LoopType::SingleRoofCell, self.single_roof_cell());
            return;
        }
        easiest.offer(LoopType::SingleExtraDigit, self.single_extra_digit());
        if self.roof.len() != 2 {
            return;
        }
        for (house, roof_spots) in self.board.tables.houses_with(&self.roof) {
            let house = RoofHouse { house, roof_spots };
            if size(self.extra) > 1 {
                for set_size in size(self.extra)..=LARGEST_SET {
                    easiest.offer(LoopType::Set, self.hidden_set(house, set_size));
                    easiest.offer(LoopType::Set, self.naked_set(house, set_size));
                }
            }
            easiest.offer(LoopType::LockedDigit, self.locked_digit(house));
        }
    }

    /// Type 1: the roof is one cell, which therefore has neither digit of the pair.
    fn single_roof_cell(&self) -> Option<Step> {
        let removed = self.board.among(self.pair, self.roof.iter().copied());
        self.step(0, removed, &[], |names, roof| format!("{} is neither", names.cells(roof)))
    }

    /// Type 2: there is one extra digit, which goes from the cells that see the whole roof.
    fn single_extra_digit(&self) -> Option<Step> {
        let digit = sole(self.extra)?;
        let removed = self.board.among(self.extra, self.board.tables.seeing_all(&self.roof));
        self.step(0, removed, &[], move |names, roof| {
            let roof = names.cells(roof);
            format!("one of {roof} is {}, and no cell that sees them all is", names.digit(digit))
        })
    }

    /// Type 3: the roof has one of the extra digits, and so acts as one cell of a naked set.
    fn naked_set(
        &self,
        RoofHouse { house, roof_spots }: RoofHouse,
        set_size: usize,
    ) -> Option<Step> {
        let Self { board, extra, .. } = *self;
        if board.open_in[house] < 2 * set_size {
            return None;
        }
        let start = Tuple { chosen: roof_spots, union: extra };
        let sets = completions(&board.digits_by_spot(house), 2..=set_size, start, set_size - 1);
        sets.into_iter().find_map(|Tuple { chosen: spots, union: digits }| {
            let cells = Vec::from_iter(board.tables.cells_at(house, spots & !roof_spots));
            let removed = board.among(digits, board.tables.cells_at(house, !spots));
            self.step(set_size - 1, removed, &cells.clone(), move |names, roof| {
                let roof = names.cells(roof);
                let extra = names.digits(extra, "or");
                let cells = names.cells(&cells);
                let digits = names.digits(digits, "and");
                let house = names.house(house);
                format!("one of {roof} is {extra}, and with {cells} uses up {digits} in {house}")
            })
        })
    }

    /// Type 3: the roof has at most one of the pair, and so acts as one cell of a hidden set.
    fn hidden_set(
        &self,
        RoofHouse { house, roof_spots }: RoofHouse,
        set_size: usize,
    ) -> Option<Step> {
        let board = self.board;
        // The first cell of the roof stands for both.
        let second_roof_spot = roof_spots & (roof_spots - 1);
        let spots_by_digit: SmallVec<[Spots; 16]> =
            board.spots_by_digit(house).iter().map(|spots| spots & !second_roof_spot).collect();
        let pair_spots = ones(self.pair).fold(0, |spots, digit| spots | spots_by_digit[digit]);
        if board.open_in[house] <= 2 * set_size || size(pair_spots) > set_size {
            return None;
        }
        // The extra digits count as chosen only so that the search does not add them.
        let start = Tuple { chosen: self.pair | self.extra, union: pair_spots };
        let sets = completions(&spots_by_digit, 1..=set_size, start, set_size - 2);
        sets.into_iter().find_map(|Tuple { chosen, union: spots }| {
            let digits = chosen & !self.extra;
            let cells = Vec::from_iter(board.tables.cells_at(house, spots & !roof_spots));
            let removed = board.among(!digits, cells.iter().copied());
            self.step(set_size - 2, removed, &cells.clone(), move |names, roof| {
                let roof = names.cells(roof);
                let house = names.house(house);
                let cells = names.cells(&cells);
                let digits = names.digits(digits, "and");
                format!(
                    "{roof} have at most one of the two between them, and {house} needs {cells} for the rest of {digits}"
                )
            })
        })
    }

    /// Type 4: one digit of the pair must be in the roof, so the other cannot be.
    fn locked_digit(&self, RoofHouse { house, roof_spots }: RoofHouse) -> Option<Step> {
        let digit =
            ones(self.pair).find(|&digit| self.board.spots_by_digit(house)[digit] == roof_spots)?;
        let rest_of_pair = self.pair & !(1 << digit);
        let removed = self.board.among(rest_of_pair, self.roof.iter().copied());
        self.step(0, removed, &[], move |names, roof| {
            let digit = names.digit(digit);
            let house = names.house(house);
            let roof = names.any_of_cells(roof);
            let other_digit = names.digits(rest_of_pair, "or");
            format!("as the {digit} of {house} is in {roof}, neither is {other_digit}")
        })
    }

    /// A step that rests on the loop and on `further_cells`, and is rated `added_tenths` above the
    /// loop alone. `conclusion` is given the roof, and finishes the sentence that explains the step.
    fn step(
        &self,
        added_tenths: usize,
        removed: Vec<Mark>,
        further_cells: &[usize],
        conclusion: impl Fn(&Names<'_>, &[usize]) -> String + 'static,
    ) -> Option<Step> {
        let effect = removal(removed)?;
        let (technique, tenths) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let pair = self.pair;
        let cells = self.cells.clone();
        let roof = self.roof.clone();
        let describe = move |names: &Names<'_>| {
            let cells = names.cells(&cells);
            let pair = names.digits(pair, "and");
            format!(
                "if {cells} held only {pair}, those could be exchanged for a second solution. So {}",
                conclusion(names, &roof)
            )
        };
        let score = Score::new(technique, tenths + added_tenths as u8);
        Some(Step::new(
            score,
            effect,
            [&self.cells, further_cells].concat(),
            Premises::All,
            describe,
        ))
    }
}
