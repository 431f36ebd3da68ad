//! Finds an order of the items that keeps the frontier narrow, whatever order they were given in.
//!
//! Most problems that suit `memo` lie on a board, but the matrix does not say so. Averaging
//! distances over the options, again and again, recovers two coordinates for each item: the slowest
//! modes of diffusion. The board is then swept in several directions, each sweep is tidied
//! greedily, and the order with the least [`strain`] wins. The items' own order takes part too.

use super::order::{Order, strain};
use crate::cover::model::{Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// A frontier this wide at first sight is hopeless in any order, so no more are tried.
const HOPELESS_BITS: f64 = 600.0;
/// An item with this many times the usual options joins distant places, and has no place itself.
const HUB_FACTOR: usize = 4;
/// Enough to smooth distances out on boards of any width that can be counted.
const DIFFUSION_STEPS: usize = 32;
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
    let (parts, mut places) = board.distances(meter)?;
    let mut best = own.or(board.rated(board.sweep(&parts, &places, [1.0, 0.0]), meter)?);
    if best.strain > HOPELESS_BITS || best.is_crowded {
        return Ok(best.items);
    }
    board.diffuse(&mut places, meter)?;
    let mut sweeps = Vec::new();
    for direction in DIRECTIONS {
        sweeps.push(board.rated(board.sweep(&parts, &places, direction), meter)?);
    }
    sweeps.sort_by(|a, b| a.strain.total_cmp(&b.strain));
    for sweep in sweeps.into_iter().take(TIDIED_SWEEPS) {
        let tidied = board.rated(board.tidied(sweep.items.clone(), meter)?, meter)?;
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
    is_hub: Vec<bool>,
}

impl<'a> Board<'a> {
    fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let size = |item: usize| index.options_of(item).len();
        let bits = |item: usize| {
            let colours =
                index.uses_of(item).fold(0u64, |set, (_, colour)| set | 1 << (colour % 64));
            colours.count_ones().max(matrix.bounds(item).most).ilog2() + 1
        };
        let mut sizes = Vec::from_iter((0..matrix.items).map(size).chain([0]));
        let usual = *sizes.select_nth_unstable(3 * matrix.items / 4).1;
        let is_hub = (0..matrix.items).map(|item| size(item) > HUB_FACTOR * usual).collect();
        meter.busy(matrix.entry_count())?;
        Ok(Self { matrix, bits: (0..matrix.items).map(bits).collect(), is_hub, index })
    }

    fn rated(&self, items: Vec<usize>, meter: &mut Meter) -> Result<Rated, Halted> {
        let widths = Order::following(self.matrix, &self.index, &items, meter)?.widths(&self.bits);
        let widest = u64::from(widths.iter().copied().max().unwrap_or(0));
        let all_bits: u64 = self.bits.iter().map(|&bits| u64::from(bits)).sum();
        Ok(Rated { items, strain: strain(&widths), is_crowded: 2 * widest > all_bits })
    }

    fn placed_items(&self, option: usize) -> impl Iterator<Item = usize> + Clone {
        let items = self.matrix.items_of(option).iter().map(|&item| item as usize);
        items.filter(|&item| !self.is_hub[item])
    }

    /// Per item, the first item of its connected part, and its distances from two points of the
    /// part's rim that lie across from each other.
    fn distances(&self, meter: &mut Meter) -> Result<(Vec<usize>, Vec<[f64; 2]>), Halted> {
        let items = self.matrix.items;
        let (mut parts, mut places) = (vec![usize::MAX; items], vec![[0.0; 2]; items]);
        let mut waves =
            Waves { steps: vec![0; items], seen: vec![0; items + self.matrix.options()], pass: 0 };
        for seed in 0..items {
            if parts[seed] != usize::MAX || self.is_hub[seed] {
                continue;
            }
            let part = waves.spread(self, seed, meter)?;
            let near_rim = waves.spread(self, part[part.len() - 1], meter)?;
            part.iter().for_each(|&item| {
                (parts[item], places[item][0]) = (seed, waves.steps[item].into())
            });
            // Half way across, the item that is furthest from another such is on a flank.
            let half = waves.steps[near_rim[part.len() / 2]];
            let mut middle = near_rim;
            middle.retain(|&item| waves.steps[item] == half);
            waves.spread(self, middle[0], meter)?;
            let flank =
                middle.iter().copied().max_by_key(|&item| waves.steps[item]).unwrap_or(seed);
            waves.spread(self, flank, meter)?;
            part.iter().for_each(|&item| places[item][1] = waves.steps[item].into());
        }
        Ok((parts, places))
    }

    /// Moves each item to the mean of its options, and turns the axes so that the first is the longest.
    fn diffuse(&self, places: &mut Vec<[f64; 2]>, meter: &mut Meter) -> Result<(), Halted> {
        let weights = Vec::from_iter((0..places.len()).map(|item| match self.is_hub[item] {
            true => 0.0,
            false => self.index.options_of(item).len() as f64,
        }));
        let dot = |a: &[[f64; 2]], i: usize, b: &[[f64; 2]], j: usize| -> f64 {
            a.iter().zip(b).zip(&weights).map(|((a, b), weight)| a[i] * b[j] * weight).sum()
        };
        let (ones, mut before) = (vec![[1.0; 2]; places.len()], Vec::new());
        for _ in 0..DIFFUSION_STEPS {
            // Centred, at right angles and of equal spread, or else they would both become constant.
            for axis in 0..2 {
                let mean = dot(places, axis, &ones, 0) / dot(&ones, 0, &ones, 0).max(1.0);
                places.iter_mut().for_each(|place| place[axis] -= mean);
                let overlap = if axis == 1 { dot(places, 0, places, 1) } else { 0.0 };
                places.iter_mut().for_each(|place| place[1] -= overlap * place[0]);
                let spread = dot(places, axis, places, axis).sqrt().max(1e-100);
                places.iter_mut().for_each(|place| place[axis] /= spread);
            }
            before = std::mem::replace(places, vec![[0.0; 2]; weights.len()]);
            for option in 0..self.matrix.options() {
                meter.busy(3 * self.matrix.items_of(option).len())?;
                let (items, mut sum, mut count) = (self.placed_items(option), [0.0; 2], 0.0);
                for item in items.clone() {
                    (sum, count) =
                        ([sum[0] + before[item][0], sum[1] + before[item][1]], count + 1.0);
                }
                let mean = sum.map(|sum| sum / count);
                items.for_each(|item| {
                    places[item] = [places[item][0] + mean[0], places[item][1] + mean[1]]
                });
            }
            for (place, weight) in places.iter_mut().zip(&weights) {
                *place = place.map(|sum| sum / weight.max(1.0));
            }
        }
        // The direction that a step shrinks least is the leading eigenvector of these four products.
        let [first, second, across] =
            [(0, 0), (1, 1), (0, 1)].map(|(i, j)| dot(&before, i, places, j));
        let half_gap = (first - second) / 2.0;
        let radius = (half_gap * half_gap + across * across).sqrt();
        let [x, y] = if half_gap >= 0.0 {
            [half_gap + radius + 1e-100, across]
        } else {
            [across, radius - half_gap]
        };
        places.iter_mut().for_each(|own| *own = [x * own[0] + y * own[1], x * own[1] - y * own[0]]);
        Ok(())
    }

    /// The primary items, a part at a time and in this direction. Hubs come last.
    fn sweep(&self, parts: &[usize], places: &[[f64; 2]], [x, y]: [f64; 2]) -> Vec<usize> {
        let along = |item: usize| x * places[item][0] + y * places[item][1];
        let mut items = Vec::from_iter(0..self.matrix.primaries);
        items.sort_by(|&a, &b| parts[a].cmp(&parts[b]).then(along(a).total_cmp(&along(b))));
        items
    }

    /// Of the next few items of a sweep, takes again and again the one that widens the frontier least.
    fn tidied(&self, mut sweep: Vec<usize>, meter: &mut Meter) -> Result<Vec<usize>, Halted> {
        let matrix = self.matrix;
        let sizes = Vec::from_iter((0..matrix.items).map(|item| self.index.options_of(item).len()));
        let (mut unplaced, mut is_placed) = (sizes.clone(), vec![false; matrix.options()]);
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
                if !self.is_hub[sweep[rank]] {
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

/// Breadth-first searches that share their storage.
struct Waves {
    /// Per item, its distance from the last source that reached it.
    steps: Vec<u32>,
    /// Per item and then per option, the last pass that reached it.
    seen: Vec<usize>,
    pass: usize,
}

impl Waves {
    /// The items of the source's part, nearest first.
    fn spread(
        &mut self,
        board: &Board<'_>,
        source: usize,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Halted> {
        self.pass += 1;
        let (items, options) = self.seen.split_at_mut(self.steps.len());
        (self.steps[source], items[source]) = (0, self.pass);
        let (mut reached, mut next) = (vec![source], 0);
        while let Some(&item) = reached.get(next) {
            for option in board.index.options_of(item).iter().map(|&option| option as usize) {
                meter.busy(3)?;
                if std::mem::replace(&mut options[option], self.pass) < self.pass {
                    for other in board.placed_items(option) {
                        if std::mem::replace(&mut items[other], self.pass) < self.pass {
                            self.steps[other] = self.steps[item] + 1;
                            reached.push(other);
                        }
                    }
                }
            }
            next += 1;
        }
        Ok(reached)
    }
}
