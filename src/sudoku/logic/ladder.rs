//! The `logic` engine: a ladder of deductions, and no search.
//!
//! After every success it starts again from the lowest rung. Each step holds in every solution, so
//! a grid that the ladder fills is the only one. No step ever disables another, so how far the
//! ladder gets, and how high it has to climb, does not depend on how the puzzle is turned or labelled.

use super::grade::Grade;
use super::sheet::Sheet;
use crate::runtime::{Meter, Stop};
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;

#[derive(Clone, Copy)]
pub(crate) enum Contradiction {
    NoCandidate { cell: usize },
    NoPlace { value: u8, house: usize },
}

#[derive(Clone, Copy)]
pub(crate) enum Reason {
    OnlyCandidate,
    OnlyPlace {
        house: usize,
    },
    /// The cell's other candidate met the contradiction after this many singles.
    OtherFails {
        other: u8,
        singles: usize,
        contradiction: Contradiction,
    },
}

impl Reason {
    pub fn grade(self) -> Grade {
        match self {
            Self::OnlyCandidate => Grade::NakedSingle,
            Self::OnlyPlace { .. } => Grade::HiddenSingle,
            Self::OtherFails { .. } => Grade::Trial,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Deduction {
    pub cell: usize,
    pub value: u8,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
pub(crate) enum End {
    Solved,
    Broken(Contradiction),
    Stalled,
    /// The meter says why.
    Stopped,
}

/// A rung finds a step, finds nothing, or ends the climb.
type Rung = Result<Option<Deduction>, End>;

pub(crate) struct Ladder<'a> {
    layout: &'a Layout,
    pub sheet: Sheet,
    pub steps: Vec<Deduction>,
}

impl<'a> Ladder<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { layout: puzzle.rules().layout(), sheet: Sheet::new(puzzle), steps: Vec::new() }
    }

    /// Deduces with the rungs up to `highest`, for as long as it can.
    pub fn climb(&mut self, highest: Grade, meter: &mut Meter) -> End {
        meter.pace(self.sheet.work_per_step());
        while meter.tick() {
            match self.next_step(highest, meter) {
                Ok(Some(step)) => {
                    self.sheet.place(self.layout, step.cell, step.value);
                    self.steps.push(step);
                }
                Ok(None) => return End::Stalled,
                Err(end) => return end,
            }
        }
        End::Stopped
    }

    /// The hardest rung that it took to come to this end.
    pub fn grade(&self, end: End) -> Option<Grade> {
        let last = match end {
            End::Solved | End::Broken(Contradiction::NoCandidate { .. }) => Grade::NakedSingle,
            End::Broken(Contradiction::NoPlace { .. }) => Grade::HiddenSingle,
            End::Stalled => Grade::Search,
            End::Stopped => return None,
        };
        self.steps.iter().map(|step| step.reason.grade()).chain([last]).max()
    }

    fn next_step(&self, highest: Grade, meter: &mut Meter) -> Rung {
        if let Some(step) = self.naked_single()? {
            Ok(Some(step))
        } else if let Some(step) = self.hidden_single()? {
            Ok(Some(step))
        } else if highest >= Grade::Trial {
            self.trial(meter)
        } else {
            Ok(None)
        }
    }

    fn naked_single(&self) -> Rung {
        if let Some(cell) = self.sheet.dead_cell() {
            return Err(End::Broken(Contradiction::NoCandidate { cell }));
        } else if self.sheet.open_cells().next().is_none() {
            return Err(End::Solved);
        }
        let single = self.sheet.open_cells().find(|&(_, values)| digits::is_single(values));
        Ok(single.map(|(cell, only)| Deduction {
            cell,
            value: digits::least(only),
            reason: Reason::OnlyCandidate,
        }))
    }

    fn hidden_single(&self) -> Rung {
        // People look in boxes first, and the layout lists them after the rows and columns.
        let lines = 2 * self.layout.side;
        for house in (lines..self.layout.houses.len()).chain(0..lines) {
            let cells = self.layout.houses[house].iter().map(|&cell| usize::from(cell));
            let (mut once, mut twice): (Digits, Digits) = (0, 0);
            for values in cells.clone().map(|cell| self.sheet.candidates[cell]) {
                (once, twice) = (once | values, twice | once & values);
            }
            if let Some(value) = digits::values(digits::all(self.layout.side) & !once).next() {
                return Err(End::Broken(Contradiction::NoPlace { value, house }));
            }
            for cell in cells.filter(|&cell| self.sheet.grid.values[cell] == 0) {
                if let Some(value) = digits::values(self.sheet.candidates[cell] & !twice).next() {
                    return Ok(Some(Deduction {
                        cell,
                        value,
                        reason: Reason::OnlyPlace { house },
                    }));
                }
            }
        }
        Ok(None)
    }

    /// A trial that happens to fill the grid proves nothing, since the other value may do so too.
    fn trial(&self, meter: &mut Meter) -> Rung {
        for (cell, pair) in self.sheet.open_cells().filter(|(_, values)| values.count_ones() == 2) {
            for other in digits::values(pair) {
                let mut attempt =
                    Self { layout: self.layout, sheet: self.sheet.clone(), steps: Vec::new() };
                attempt.sheet.place(self.layout, cell, other);
                match attempt.climb(Grade::HiddenSingle, meter) {
                    End::Broken(contradiction) => {
                        let reason = Reason::OtherFails {
                            other,
                            singles: attempt.steps.len(),
                            contradiction,
                        };
                        return Ok(Some(Deduction {
                            cell,
                            value: digits::least(pair & !digits::only(other)),
                            reason,
                        }));
                    }
                    End::Stopped => return Err(End::Stopped),
                    End::Solved | End::Stalled => {}
                }
            }
        }
        Ok(None)
    }
}

/// The ladder as an engine: the only solution, unless there is none or the meter says why not.
pub(crate) fn deduce(puzzle: &Puzzle, meter: &mut Meter) -> Option<Grid> {
    let mut ladder = Ladder::new(puzzle);
    match ladder.climb(Grade::Trial, meter) {
        End::Solved => return Some(ladder.sheet.grid),
        End::Stalled => meter.stop = Some(Stop::Stalled),
        End::Broken(_) | End::Stopped => {}
    }
    None
}
