//! Embeds the items in the plane: finds two coordinates, a *place*, for each.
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

pub(super) struct Embedder<'a> {
    matrix: &'a Matrix,
    index: &'a OptionIndex,
    pub is_hub: Vec<bool>,
}

impl<'a> Embedder<'a> {
    pub fn new(matrix: &'a Matrix, index: &'a OptionIndex) -> Self {
        let size = |item: usize| index.options_of(item).len();
        let mut sizes = Vec::from_iter((0..matrix.items).map(size));
        // The extra size makes the upper quartile exist even without items.
        sizes.push(0);
        let (_, &mut usual, _) = sizes.select_nth_unstable(3 * matrix.items / 4);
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
        let mut breadth_first = BreadthFirst {
            steps: vec![0; items],
            seen: vec![0; items + self.matrix.options()],
            pass: 0,
        };
        for seed in 0..items {
            if parts[seed] != usize::MAX || self.is_hub[seed] {
                continue;
            }
            let part = breadth_first.search_from(self, seed, meter)?;
            let near_rim = breadth_first.search_from(self, part[part.len() - 1], meter)?;
            for &item in &part {
                parts[item] = seed;
                places[item][0] = breadth_first.steps[item].into();
            }
            // Half way across, the item that is furthest from another such is on a flank.
            let half = breadth_first.steps[near_rim[part.len() / 2]];
            let mut middle = near_rim;
            middle.retain(|&item| breadth_first.steps[item] == half);
            breadth_first.search_from(self, middle[0], meter)?;
            let flank = middle
                .iter()
                .copied()
                .max_by_key(|&item| breadth_first.steps[item])
                .unwrap_or(seed);
            breadth_first.search_from(self, flank, meter)?;
            for &item in &part {
                places[item][1] = breadth_first.steps[item].into();
            }
        }
        Ok((parts, places))
    }

    /// Moves each item to the mean of its options, and turns the axes so that the first is the
    /// longest.
    pub fn diffuse(&self, places: &mut Vec<[f64; 2]>, meter: &mut Meter) -> Result<(), Halted> {
        let weight = |item: usize| {
            if self.is_hub[item] { 0.0 } else { self.index.options_of(item).len() as f64 }
        };
        let weights = Vec::from_iter((0..places.len()).map(weight));
        let mut before = Vec::new();
        for _ in 0..DIFFUSION_STEPS {
            orthonormalize(places, &weights);
            let averaged = self.averaged(places, &weights, meter)?;
            before = std::mem::replace(places, averaged);
        }
        turn_to_slowest_mode(places, &before, &weights);
        Ok(())
    }

    /// One step of diffusion: each item's new place is the mean of the centres of its options.
    fn averaged(
        &self,
        places: &[[f64; 2]],
        weights: &[f64],
        meter: &mut Meter,
    ) -> Result<Vec<[f64; 2]>, Halted> {
        let mut averaged = vec![[0.0; 2]; places.len()];
        for option in 0..self.matrix.options() {
            meter.busy(3 * self.matrix.items_of(option).len())?;
            let mut sum = [0.0; 2];
            let mut count = 0.0;
            for item in self.placed_items(option) {
                sum[0] += places[item][0];
                sum[1] += places[item][1];
                count += 1.0;
            }
            let centre = sum.map(|sum| sum / count);
            for item in self.placed_items(option) {
                averaged[item][0] += centre[0];
                averaged[item][1] += centre[1];
            }
        }
        for (place, weight) in averaged.iter_mut().zip(weights) {
            *place = place.map(|sum| sum / weight.max(1.0));
        }
        Ok(averaged)
    }
}

/// The weighted inner product of one axis of `left` and one axis of `right`.
fn dot(
    left: &[[f64; 2]],
    left_axis: usize,
    right: &[[f64; 2]],
    right_axis: usize,
    weights: &[f64],
) -> f64 {
    let terms = left.iter().zip(right).zip(weights);
    terms.map(|((left, right), weight)| left[left_axis] * right[right_axis] * weight).sum()
}

/// Centres the axes, and gives them right angles and equal spread. Otherwise diffusion would make
/// both of them constant.
fn orthonormalize(places: &mut [[f64; 2]], weights: &[f64]) {
    let total_weight = weights.iter().sum::<f64>().max(1.0);
    for axis in 0..2 {
        let sum: f64 = places.iter().zip(weights).map(|(place, weight)| place[axis] * weight).sum();
        let mean = sum / total_weight;
        for place in places.iter_mut() {
            place[axis] -= mean;
        }
        let overlap = if axis == 1 { dot(places, 0, places, 1, weights) } else { 0.0 };
        for place in places.iter_mut() {
            place[1] -= overlap * place[0];
        }
        let spread = dot(places, axis, places, axis, weights).sqrt().max(1e-100);
        for place in places.iter_mut() {
            place[axis] /= spread;
        }
    }
}

/// Turns the places so that the first axis is the direction that the step from `before` shrank least.
fn turn_to_slowest_mode(places: &mut [[f64; 2]], before: &[[f64; 2]], weights: &[f64]) {
    // That direction is the leading eigenvector of the symmetric matrix of these products.
    let first = dot(before, 0, places, 0, weights);
    let second = dot(before, 1, places, 1, weights);
    let across = dot(before, 0, places, 1, weights);
    let half_gap = (first - second) / 2.0;
    let radius = (half_gap * half_gap + across * across).sqrt();
    let [x, y] = if half_gap >= 0.0 {
        [half_gap + radius + 1e-100, across]
    } else {
        [across, radius - half_gap]
    };
    for place in places {
        *place = [x * place[0] + y * place[1], x * place[1] - y * place[0]];
    }
}

/// Breadth-first searches that share their storage.
struct BreadthFirst {
    /// Per item, its distance from the last source that reached it.
    steps: Vec<u32>,
    /// Per item and then per option, the last pass that reached it.
    seen: Vec<usize>,
    pass: usize,
}

impl BreadthFirst {
    /// The items of the source's part, nearest first.
    fn search_from(
        &mut self,
        embedder: &Embedder<'_>,
        source: usize,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Halted> {
        self.pass += 1;
        let (items, options) = self.seen.split_at_mut(self.steps.len());
        self.steps[source] = 0;
        items[source] = self.pass;
        let mut reached = vec![source];
        let mut next = 0;
        while let Some(&item) = reached.get(next) {
            for option in embedder.index.options_of(item).iter().map(|&option| option as usize) {
                meter.busy(3)?;
                if options[option] == self.pass {
                    continue;
                }
                options[option] = self.pass;
                for neighbour in embedder.placed_items(option) {
                    if items[neighbour] != self.pass {
                        items[neighbour] = self.pass;
                        self.steps[neighbour] = self.steps[item] + 1;
                        reached.push(neighbour);
                    }
                }
            }
            next += 1;
        }
        Ok(reached)
    }
}
