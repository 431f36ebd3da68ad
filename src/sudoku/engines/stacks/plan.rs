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

/// A triple of the lead stack, and how many it stands for.
pub(super) struct Lead {
    pub triple: Triple,
    pub weight: u64,
}

pub(super) struct Plan {
    /// The puzzle, transposed if that is cheaper.
    pub cells: Candidates,
    is_transposed: bool,
    /// The lead, the middle and the last stack, and which stack of `cells` each is.
    pub stacks: [Stack; 3],
    pub order: [usize; 3],
    /// The first band's factor is taken out of the inner loop.
    pub bands: [usize; 3],
}

impl Plan {
    pub fn cheapest(cells: &Candidates) -> Self {
        let stacks_of = |cells: &Candidates| [0, 1, 2].map(|stack| Stack::new(cells, stack));
        let gain = LikeDigits::of(cells).gain();
        let mut best = (stacks_of(cells), false);
        let (least, mut order, mut bands) = cheapest_order(&best.0, gain);
        if least > WORTH_TRANSPOSING {
            let other = stacks_of(&transposed(cells));
            let (cost, other_order, other_bands) = cheapest_order(&other, gain);
            if cost < least {
                best = (other, true);
                order = other_order;
                bands = other_bands;
            }
        }
        let (mut stacks, is_transposed) = best;
        stacks.rotate_left(order[0]);
        if order[1] != (order[0] + 1) % 3 {
            stacks.swap(1, 2);
        }
        let cells = if is_transposed { transposed(cells) } else { *cells };

        stacks.iter_mut().for_each(|stack| stack.triples.sort_by_key(|triple| triple[bands[0]]));
        Self { cells, is_transposed, stacks, order, bands }
    }

    /// Whether `cells`, which are turned like the plan's, leave room for these sets in the columns
    /// of a box of the lead stack.
    fn admits(&self, cells: &Candidates, band: usize, sets: [u16; 3]) -> bool {
        (0..3).all(|column| sets[column] & !self.column(cells, band, column) == 0)
    }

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
            let weight = symmetry.weight(&self.bands.map(|band| triple[band])[..2])?;
            Some(Lead { triple, weight })
        };
        self.stacks[0].triples.iter().filter(is_admitted).filter_map(lead).collect()
    }

    /// Narrower candidates turned like the plan's, provided that they only bar digits from columns
    /// of the lead stack's boxes. The plan's tables then serve for them too.
    pub fn as_choice_of_leads(&self, cells: &Candidates) -> Option<Candidates> {
        let cells = self.turn(cells);
        let expected = |cell: usize| match cell % 9 / 3 == self.order[0] {
            true => self.cells[cell] & self.column(&cells, cell / 27, cell % 3),
            false => self.cells[cell],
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

/// The least cost, with the order of stacks and of bands that has it.
fn cheapest_order(stacks: &[Stack; 3], gain: f64) -> (f64, [usize; 3], [usize; 3]) {
    let mut best = (f64::INFINITY, ORDERS[0], ORDERS[0]);
    for order in ORDERS {
        for bands in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let cost = cost(order.map(|stack| &stacks[stack]), bands, gain);
            if cost < best.0 {
                best = (cost, order, bands);
            }
        }
    }
    best
}

/// A rough number of processor cycles.
fn cost([lead, middle, last]: [&Stack; 3], bands: [usize; 3], gain: f64) -> f64 {
    let leads = (lead.triples.len() as f64 / gain).max(1.0);
    let [across, down] =
        [middle, last].map(|stack| bands.map(|band| stack.used[band].len() as f64));
    let blocks = ((last.triples.len() as f64 + down[0] / 2.0) / 32.0).ceil();
    let block =
        3.0 * middle.triples.len() as f64 + 10.0 * across[0] + 5.0 * (across[1] + across[2]);
    let slices = (0..3).map(|place| {
        let fillings = |stack: &Stack| stack.typical_fillings[bands[place]];
        let rows = down[place] * (fillings(last) + 4.0) + 30.0 * fillings(lead);
        leads.min(lead.used[bands[place]].len() as f64) * rows * (across[place] / 32.0).ceil()
    });
    leads * blocks * block + slices.sum::<f64>()
}
