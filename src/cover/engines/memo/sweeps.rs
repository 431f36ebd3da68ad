//! Finds an order of the items that keeps the frontier narrow, whatever order they were given in.
//!
//! Each item is given a [place](super::places) on a board. The board is swept in several directions,
//! the best sweeps are tidied greedily, and the order with the least [`strain`] wins. The items' own
//! order takes part too.

use super::order::{Order, strain};
use super::places::Surveyor;
use crate::cover::model::{Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// A frontier this wide at first sight is hopeless in any order, so no more are tried.
const HOPELESS_BITS: f64 = 600.0;
/// The best few sweeps are tidied, by looking this many items ahead.
const TIDIED_SWEEPS: usize = 3;
const TIDYING_REACH: usize = 8;
/// Each is a little off its axis, so that a line across the board is swept from end to end.
const DIRECTIONS: [[f64; 2]; 8] = [
    [1.0, 0.04],
    [1.0, 0.4],
    [1.0, 0.92],
    [0.4, 1.0],
    [-0.04, 1.0],
    [-0.4, 1.0],
    [-0.92, 1.0],
    [-1.0, 0.4],
];

/// The primary items, in the best order that it finds.
pub(super) fn narrowest(matrix: &Matrix, meter: &mut Meter) -> Result<Vec<usize>, Halted> {
    let board = Board::new(matrix, meter)?;
    let own = board.rated((0..matrix.primaries).collect(), meter)?;
    let surveyor = Surveyor::new(matrix, &board.index);
    let (parts, mut places) = surveyor.distances(meter)?;
    let mut best = own.or(board.rated(board.sweep(&parts, &places, [1.0, 0.0]), meter)?);
    if best.strain > HOPELESS_BITS || best.is_crowded {
        return Ok(best.items);
    }
    surveyor.diffuse(&mut places, meter)?;
    let mut sweeps = Vec::new();
    for direction in DIRECTIONS {
        sweeps.push(board.rated(board.sweep(&parts, &places, direction), meter)?);
    }
    sweeps.sort_by(|a, b| a.strain.total_cmp(&b.strain));
    for sweep in sweeps.into_iter().take(TIDIED_SWEEPS) {
        let tidied =
            board.rated(board.tidied(sweep.items.clone(), &surveyor.is_hub, meter)?, meter)?;
        best = best.or(sweep).or(tidied);
    }
    Ok(best.items)
}

struct Rated {
    items: Vec<usize>,
    strain: f64,
    /// Whether most items are in the frontier at once, so that there is no board to find.
    is_crowded: bool,
}

impl Rated {
    fn or(self, other: Self) -> Self {
        if other.strain < self.strain { other } else { self }
    }
}

struct Board<'a> {
    matrix: &'a Matrix,
    index: OptionIndex,
    /// Per item, about how many bits its state takes.
    bits: Vec<u32>,
}

impl<'a> Board<'a> {
    fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let bits = |item: usize| {
            let colours =
                index.uses_of(item).fold(0u64, |set, (_, colour)| set | 1 << (colour % 64));
            colours.count_ones().max(matrix.bounds(item).most).ilog2() + 1
        };
        meter.busy(matrix.entry_count())?;
        Ok(Self { matrix, bits: (0..matrix.items).map(bits).collect(), index })
    }

    fn rated(&self, items: Vec<usize>, meter: &mut Meter) -> Result<Rated, Halted> {
        let widths = Order::following(self.matrix, &self.index, &items, meter)?.widths(&self.bits);
        let widest = u64::from(widths.iter().copied().max().unwrap_or(0));
        let all_bits: u64 = self.bits.iter().map(|&bits| u64::from(bits)).sum();
        Ok(Rated { items, strain: strain(&widths), is_crowded: 2 * widest > all_bits })
    }

    /// The primary items, a part at a time and in this direction. Hubs come last.
    fn sweep(&self, parts: &[usize], places: &[[f64; 2]], [x, y]: [f64; 2]) -> Vec<usize> {
        let along = |item: usize| x * places[item][0] + y * places[item][1];
        let mut items = Vec::from_iter(0..self.matrix.primaries);
        items.sort_by(|&a, &b| parts[a].cmp(&parts[b]).then(along(a).total_cmp(&along(b))));
        items
    }

    /// Of the next few items of a sweep, takes again and again the one that widens the frontier least.
    fn tidied(
        &self,
        mut sweep: Vec<usize>,
        is_hub: &[bool],
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Halted> {
        let matrix = self.matrix;
        let sizes = Vec::from_iter((0..matrix.items).map(|item| self.index.options_of(item).len()));
        let mut unplaced = sizes.clone();
        let mut is_placed = vec![false; matrix.options()];
        let mut touched = Vec::new();
        for next in 0..sweep.len() {
            let mut least = (i64::MAX, next);
            for rank in next..sweep.len().min(next + TIDYING_REACH) {
                let mut growth = 0;
                for &option in self.index.options_of(sweep[rank]) {
                    for &item in if is_placed[option as usize] {
                        &[]
                    } else {
                        matrix.items_of(option as usize)
                    } {
                        let (item, bits) = (item as usize, i64::from(self.bits[item as usize]));
                        growth += bits
                            * (i64::from(unplaced[item] == sizes[item])
                                - i64::from(unplaced[item] == 1));
                        unplaced[item] -= 1;
                        touched.push(item);
                    }
                }
                meter.busy(sizes[sweep[rank]] + 3 * touched.len())?;
                touched.drain(..).for_each(|item| unplaced[item] += 1);
                if !is_hub[sweep[rank]] {
                    least = least.min((growth, rank));
                }
            }
            sweep[next..=least.1].rotate_right(1);
            for &option in self.index.options_of(sweep[next]) {
                if !std::mem::replace(&mut is_placed[option as usize], true) {
                    matrix
                        .items_of(option as usize)
                        .iter()
                        .for_each(|&item| unplaced[item as usize] -= 1);
                }
            }
        }
        Ok(sweep)
    }
}
