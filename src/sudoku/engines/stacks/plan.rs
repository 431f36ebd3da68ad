//! Turns the puzzle so that the sum is cheapest.
//!
//! The three stacks play different parts. The sum takes one triple of the *lead* stack at a time,
//! loops over those of the *middle* stack, and has those of the *last* in the lanes of its vectors.

use super::Candidates;
use super::boxes::{Stack, Triple};
use super::splits::TABLES;
use super::symmetry::LikeDigits;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A sum of fewer cycles than this is done before the transpose could be weighed.
const WORTH_TRANSPOSING: f64 = 100_000.0;

/// A triple of the lead stack, and how many triples it stands for by symmetry.
pub(super) struct Lead {
    pub triple: Triple,
    pub weight: u64,
}

pub(super) struct Plan {
    /// The puzzle, transposed if that is cheaper.
    pub cells: Candidates,
    is_transposed: bool,
    /// The lead, the middle and the last stack.
    pub stacks: [Stack; 3],
    /// Which stack of `cells` each of `stacks` is.
    pub order: [usize; 3],
    /// The order of the bands. The first band's factor is taken out of the inner loop.
    pub bands: [usize; 3],
}

impl Plan {
    pub fn cheapest(cells: &Candidates) -> Self {
        let stacks_of = |cells: &Candidates| [0, 1, 2].map(|stack| Stack::new(cells, stack));
        let gain = LikeDigits::of(cells).gain();
        let mut stacks = stacks_of(cells);
        let mut best = cheapest_order(&stacks, gain);
        let mut is_transposed = false;
        if best.cost > WORTH_TRANSPOSING {
            let transposed_stacks = stacks_of(&transposed(cells));
            let transposed_best = cheapest_order(&transposed_stacks, gain);
            if transposed_best.cost < best.cost {
                stacks = transposed_stacks;
                best = transposed_best;
                is_transposed = true;
            }
        }
        let CostedOrder { stacks: order, bands, .. } = best;
        stacks.rotate_left(order[0]);
        if order[1] != (order[0] + 1) % 3 {
            stacks.swap(1, 2);
        }
        let cells = if is_transposed { transposed(cells) } else { *cells };

        for stack in &mut stacks {
            stack.triples.sort_by_key(|triple| triple[bands[0]]);
        }
        Self { cells, is_transposed, stacks, order, bands }
    }

    /// Whether `cells`, which are turned like the plan's, leave room for these sets in the columns
    /// of a box of the lead stack.
    fn admits(&self, cells: &Candidates, band: usize, sets: [u16; 3]) -> bool {
        (0..3).all(|column| sets[column] & !self.column(cells, band, column) == 0)
    }

    /// The digits that `cells` allow in one column of a box of the lead stack.
    fn column(&self, cells: &Candidates, band: usize, column: usize) -> u16 {
        (0..3).fold(0, |set, row| set | cells[27 * band + 9 * row + 3 * self.order[0] + column])
    }

    /// The triples of the lead stack to count, within candidates that are turned like the plan's.
    pub fn leads(&self, cells: &Candidates) -> Vec<Lead> {
        let symmetry = LikeDigits::of(cells);
        let tables = &*TABLES;
        let is_admitted = |triple: &&Triple| {
            (0..3).all(|band| self.admits(cells, band, tables.sets[usize::from(triple[band])]))
        };
        let lead = |&triple: &Triple| {
            let first_two = [triple[self.bands[0]], triple[self.bands[1]]];
            let weight = symmetry.weight(&first_two)?;
            Some(Lead { triple, weight })
        };
        self.stacks[0].triples.iter().filter(is_admitted).filter_map(lead).collect()
    }

    /// Narrower candidates turned like the plan's, provided that they only bar digits from columns
    /// of the lead stack's boxes. The plan's tables then serve for those candidates too.
    pub fn as_choice_of_leads(&self, cells: &Candidates) -> Option<Candidates> {
        let cells = self.turn(cells);
        let expected = |cell: usize| {
            let is_in_lead_stack = cell % 9 / 3 == self.order[0];
            if is_in_lead_stack {
                self.cells[cell] & self.column(&cells, cell / 27, cell % 3)
            } else {
                self.cells[cell]
            }
        };
        (0..81).all(|cell| cells[cell] == expected(cell)).then_some(cells)
    }

    /// Turns candidates as the plan turned the puzzle, or back.
    pub fn turn(&self, cells: &Candidates) -> Candidates {
        if self.is_transposed { transposed(cells) } else { *cells }
    }
}

fn transposed(cells: &Candidates) -> Candidates {
    std::array::from_fn(|cell| cells[cell % 9 * 9 + cell / 9])
}

/// An order of the stacks and of the bands, and what the sum costs in that order.
struct CostedOrder {
    cost: f64,
    stacks: [usize; 3],
    bands: [usize; 3],
}

fn cheapest_order(stacks: &[Stack; 3], gain: f64) -> CostedOrder {
    let mut best = CostedOrder { cost: f64::INFINITY, stacks: ORDERS[0], bands: ORDERS[0] };
    for order in ORDERS {
        for bands in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let cost = cost(order.map(|stack| &stacks[stack]), bands, gain);
            if cost < best.cost {
                best = CostedOrder { cost, stacks: order, bands };
            }
        }
    }
    best
}

/// A rough number of processor cycles for the sum. Symmetry divides the leads by `gain`.
fn cost([lead, middle, last]: [&Stack; 3], bands: [usize; 3], gain: f64) -> f64 {
    let leads = (lead.triples.len() as f64 / gain).max(1.0);
    // The size of each band's slices.
    let columns = bands.map(|band| middle.used[band].len() as f64);
    let rows = bands.map(|band| last.used[band].len() as f64);
    let blocks = ((last.triples.len() as f64 + rows[0] / 2.0) / 32.0).ceil();
    let block_cost =
        3.0 * middle.triples.len() as f64 + 10.0 * columns[0] + 5.0 * (columns[1] + columns[2]);
    let mut slices_cost = 0.0;
    for (place, band) in bands.into_iter().enumerate() {
        let slices = leads.min(lead.used[band].len() as f64);
        let strip_cost =
            rows[place] * (last.typical_fillings[band] + 4.0) + 30.0 * lead.typical_fillings[band];
        let strips = (columns[place] / 32.0).ceil();
        slices_cost += slices * strip_cost * strips;
    }
    leads * blocks * block_cost + slices_cost
}
