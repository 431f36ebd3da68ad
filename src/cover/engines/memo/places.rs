//! Finds two coordinates for each item.
//!
//! Most problems that suit `memo` lie on a board, but the matrix does not say so. Distances from the
//! rim are a first guess. Averaging them over the options, again and again, leaves the two slowest
//! modes of diffusion, which run along and across the board.

use crate::cover::model::{Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// An item with this many times the usual options joins distant places, and has no place itself.
const HUB_FACTOR: usize = 4;
/// Enough to smooth distances out on boards of any width that can be counted.
const DIFFUSION_STEPS: usize = 32;

pub(super) struct Surveyor<'a> {
    matrix: &'a Matrix,
    index: &'a OptionIndex,
    pub is_hub: Vec<bool>,
}

impl<'a> Surveyor<'a> {
    pub fn new(matrix: &'a Matrix, index: &'a OptionIndex) -> Self {
        let size = |item: usize| index.options_of(item).len();
        let mut sizes = Vec::from_iter((0..matrix.items).map(size).chain([0]));
        let usual = *sizes.select_nth_unstable(3 * matrix.items / 4).1;
        let is_hub = (0..matrix.items).map(|item| size(item) > HUB_FACTOR * usual).collect();
        Self { matrix, index, is_hub }
    }

    fn placed_items(&self, option: usize) -> impl Iterator<Item = usize> + Clone {
        let items = self.matrix.items_of(option).iter().map(|&item| item as usize);
        items.filter(|&item| !self.is_hub[item])
    }

    /// Per item, the first item of its connected part, and its distances from two points of the
    /// part's rim that lie across from each other.
    pub fn distances(&self, meter: &mut Meter) -> Result<(Vec<usize>, Vec<[f64; 2]>), Halted> {
        let items = self.matrix.items;
        let mut parts = vec![usize::MAX; items];
        let mut places = vec![[0.0; 2]; items];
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
    pub fn diffuse(&self, places: &mut Vec<[f64; 2]>, meter: &mut Meter) -> Result<(), Halted> {
        let weights = Vec::from_iter((0..places.len()).map(|item| match self.is_hub[item] {
            true => 0.0,
            false => self.index.options_of(item).len() as f64,
        }));
        let dot = |a: &[[f64; 2]], i: usize, b: &[[f64; 2]], j: usize| -> f64 {
            a.iter().zip(b).zip(&weights).map(|((a, b), weight)| a[i] * b[j] * weight).sum()
        };
        let ones = vec![[1.0; 2]; places.len()];
        let mut before = Vec::new();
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
                let items = self.placed_items(option);
                let mut sum = [0.0; 2];
                let mut count = 0.0;
                for item in items.clone() {
                    sum = [sum[0] + before[item][0], sum[1] + before[item][1]];
                    count = count + 1.0;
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
        surveyor: &Surveyor<'_>,
        source: usize,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Halted> {
        self.pass += 1;
        let (items, options) = self.seen.split_at_mut(self.steps.len());
        (self.steps[source], items[source]) = (0, self.pass);
        let mut reached = vec![source];
        let mut next = 0;
        while let Some(&item) = reached.get(next) {
            for option in surveyor.index.options_of(item).iter().map(|&option| option as usize) {
                meter.busy(3)?;
                if std::mem::replace(&mut options[option], self.pass) < self.pass {
                    for other in surveyor.placed_items(option) {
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
