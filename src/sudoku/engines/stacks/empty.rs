//! Uniform samples of all full grids.
//!
//! This is the [sum over column splits](super) for a grid without clues. There the number of ways to fill a band
//! depends neither on the order of the columns in a box nor on the names of the digits, so one small table has
//! them all. And the top bands fall into a few classes, whose members have equally many completions. So the sum
//! takes milliseconds, and every partial sum that a draw needs can be kept.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::splits::{PARTNERS, SPLITS, Split, TABLES};
use crate::runtime::{Draws, Halt, Halted, Meter, ones};
use crate::sudoku::grid::nine::ALL;

/// The *partitions* of the digits into three sets of three: the splits without their order.
const PARTITIONS: usize = SPLITS / 6;
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
/// The split to which the first box of a band is brought, by renaming the digits.
const PLAIN: [u16; 3] = [0o007, 0o070, 0o700];

/// The new name of each digit, from 0.
type Renaming = [usize; 9];
/// The column splits of the three boxes of a band.
type Band = [Split; 3];

struct Counts {
    /// For each split, the number of its partition.
    partition_of: Vec<usize>,
    /// For each partition, one of its splits.
    splits: Vec<Split>,
    /// For the partitions of the second and the third box, the ways to fill a band whose first box is plain.
    bands: Vec<[u16; PARTITIONS]>,
}

/// The grids whose top band is in one class, and whose first stack has one choice of lower splits.
struct Stratum {
    top: Band,
    lower: (Split, Split),
    /// The ways to fill the two lower bands under one top band.
    completions: u64,
    /// The grids in this stratum and all before it.
    end: u128,
}

fn sets_of(split: Split) -> [u16; 3] {
    TABLES.sets[usize::from(split)]
}

fn renamed(split: Split, names: &Renaming) -> Split {
    let [first, second, _] = sets_of(split)
        .map(|set| ones(set.into()).fold(0, |image, digit| image | 1 << names[digit]));
    TABLES.number(first, second)
}

/// A renaming that makes a split plain.
fn making_plain(split: Split) -> Renaming {
    let mut names = [0; 9];
    for (name, digit) in sets_of(split).into_iter().flat_map(|set| ones(set.into())).enumerate() {
        names[digit] = name;
    }
    names
}

/// Whether a box can have these rows and these columns.
fn cross(rows: Split, columns: Split) -> bool {
    let [first_row, second_row, _] = sets_of(rows);
    sets_of(columns).iter().all(|column| {
        (column & first_row).is_power_of_two() & (column & second_row).is_power_of_two()
    })
}

/// The 216 splits that cross a split.
fn crossing(split: Split) -> impl Iterator<Item = Split> {
    let lines = sets_of(split).map(|set| Vec::from_iter(ones(set.into())));
    (0..216).map(move |number| {
        let orders = [number / 36, number / 6 % 6, number % 6].map(|order| ORDERS[order]);
        let across =
            |place: usize| (0..3).fold(0, |set, line| set | 1 << lines[line][orders[line][place]]);
        TABLES.number(across(0), across(1))
    })
}

impl Counts {
    fn new(meter: &mut Meter) -> Result<Self, Halted> {
        let splits =
            Vec::from_iter((0..SPLITS as Split).filter(|&split| sets_of(split).is_sorted()));
        let mut partition_of = vec![0; SPLITS];
        for (partition, &split) in splits.iter().enumerate() {
            let sets = sets_of(split);
            for [first, second, _] in ORDERS {
                partition_of[usize::from(TABLES.number(sets[first], sets[second]))] = partition;
            }
        }
        let is_sorted = |split: &Split| sets_of(*split).is_sorted();
        let crossing_partitions = |split| {
            Vec::from_iter(
                crossing(split).filter(is_sorted).map(|other| partition_of[usize::from(other)]),
            )
        };
        let columns_across = Vec::from_iter(splits.iter().copied().map(crossing_partitions));
        let across = |rows: Split| &columns_across[partition_of[usize::from(rows)]];

        let mut bands = vec![[0; PARTITIONS]; PARTITIONS];
        // One order of the rows stands for all six.
        for first in crossing(TABLES.number(PLAIN[0], PLAIN[1])).filter(is_sorted) {
            for &(second, third) in TABLES.partners(first) {
                meter.busy(across(second).len() * across(third).len())?;
                for &middle in across(second) {
                    for &last in across(third) {
                        bands[middle][last] += 6;
                    }
                }
            }
        }
        Ok(Self { partition_of, splits, bands })
    }

    fn partition(&self, split: Split, names: &Renaming) -> usize {
        self.partition_of[usize::from(renamed(split, names))]
    }

    /// One top band of each class, with the number of filled bands in the class.
    fn classes(&self, meter: &mut Meter) -> Result<Vec<(Band, u64)>, Halted> {
        // These generate the renamings that keep the plain partition.
        let renamings = [
            [1, 0, 2, 3, 4, 5, 6, 7, 8],
            [1, 2, 0, 3, 4, 5, 6, 7, 8],
            [3, 4, 5, 0, 1, 2, 6, 7, 8],
            [3, 4, 5, 6, 7, 8, 0, 1, 2],
        ];
        let images = renamings.map(|names| {
            Vec::from_iter(self.splits.iter().map(|&split| self.partition(split, &names)))
        });
        let mut is_met = vec![[false; PARTITIONS]; PARTITIONS];
        let mut classes = Vec::new();
        for first_member in 0..PARTITIONS * PARTITIONS {
            let middle = first_member / PARTITIONS;
            let last = first_member % PARTITIONS;
            let mut waiting = vec![(middle, last)];
            let mut size = 0;
            while let Some((middle, last)) = waiting.pop() {
                if !is_met[middle][last] {
                    is_met[middle][last] = true;
                    size += 1;
                    waiting.push((last, middle));
                    waiting.extend(images.iter().map(|image| (image[middle], image[last])));
                }
            }
            meter.busy(10 * size)?;
            if size > 0 {
                let top =
                    [TABLES.number(PLAIN[0], PLAIN[1]), self.splits[middle], self.splits[last]];
                // The first box may have any split, and the others any order of their columns.
                classes.push((
                    top,
                    (size * SPLITS * 6 * 6) as u64 * u64::from(self.bands[middle][last]),
                ));
            }
        }
        Ok(classes)
    }

    /// For each choice of the lower splits of a stack, their partitions once the first stack's are made plain.
    fn lower_partitions(&self, top: Split, lower: (Split, Split)) -> [[usize; 2]; PARTNERS] {
        let of_second = making_plain(lower.0);
        let of_third = making_plain(lower.1);
        let partners = TABLES.partners(top);
        std::array::from_fn(|choice| {
            [
                self.partition(partners[choice].0, &of_second),
                self.partition(partners[choice].1, &of_third),
            ]
        })
    }

    /// The ways to fill the two lower bands, for one choice in the middle stack and each in the last.
    fn terms(&self, middle: [usize; 2], last: &[[usize; 2]]) -> impl Iterator<Item = u64> {
        let [second_band, third_band] = middle.map(|partition| &self.bands[partition]);
        last.iter()
            .map(|&[second, third]| u64::from(second_band[second]) * u64::from(third_band[third]))
    }

    fn strata(&self, meter: &mut Meter) -> Result<Vec<Stratum>, Halted> {
        let mut strata = Vec::new();
        let mut end = 0;
        for (top, top_bands) in self.classes(meter)? {
            // The two lower bands may change places, so one of their orders stands for both.
            for &lower in TABLES.partners(top[0]).iter().filter(|(second, third)| second < third) {
                meter.busy(PARTNERS * PARTNERS)?;
                let last = self.lower_partitions(top[2], lower);
                let middle = self.lower_partitions(top[1], lower);
                let completions: u64 =
                    middle.into_iter().flat_map(|middle| self.terms(middle, &last)).sum();
                end += 2 * u128::from(top_bands) * u128::from(completions);
                strata.push(Stratum { top, lower, completions, end });
            }
        }
        Ok(strata)
    }

    /// The column splits of all three bands of a random grid of a stratum.
    fn draw_splits(&self, stratum: &Stratum, rng: &mut impl Rng) -> [Band; 3] {
        let &Stratum { top, lower, completions, .. } = stratum;
        let mut rank = rng.random_range(0..completions);
        let last = self.lower_partitions(top[2], lower);
        for (middle, in_middle) in
            self.lower_partitions(top[1], lower).into_iter().zip(TABLES.partners(top[1]))
        {
            for (term, in_last) in self.terms(middle, &last).zip(TABLES.partners(top[2])) {
                if rank < term {
                    return [
                        top,
                        [lower.0, in_middle.0, in_last.0],
                        [lower.1, in_middle.1, in_last.1],
                    ];
                }
                rank -= term;
            }
        }
        unreachable!("the terms add up to the completions")
    }
}

/// The row splits of a random one of the bands that have these column splits.
fn draw_rows(columns: Band, rng: &mut impl Rng) -> Band {
    let firsts = Vec::from_iter(crossing(columns[0]));
    // At least 96 of the 216 × 56 tries succeed.
    loop {
        let number = rng.random_range(0..firsts.len() * PARTNERS);
        let first = firsts[number / PARTNERS];
        let (second, third) = TABLES.partners(first)[number % PARTNERS];
        if cross(second, columns[1]) && cross(third, columns[2]) {
            return [first, second, third];
        }
    }
}

/// Fills bands that have these column splits. It then makes at random each change by which a stratum stands for others.
fn draw_grid(mut bands: [Band; 3], rng: &mut impl Rng) -> [u8; 81] {
    bands[1..].shuffle(rng);
    let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    values.shuffle(rng);
    let mut stacks = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    stacks[1..].shuffle(rng);
    for columns in &mut stacks {
        columns.shuffle(rng);
    }
    let mut grid = [0; 81];
    for (columns, cells) in bands.into_iter().zip(grid.chunks_mut(27)) {
        let rows = draw_rows(columns, rng);
        for (cell, value) in cells.iter_mut().enumerate() {
            let column = stacks.as_flattened()[cell % 9];
            let digit =
                sets_of(rows[column / 3])[cell / 9] & sets_of(columns[column / 3])[column % 3];
            *value = values[digit.trailing_zeros() as usize];
        }
    }
    grid
}

/// Whether these candidates are those of the empty grid.
pub(super) fn is_empty(cells: &[u16; 81]) -> bool {
    cells.iter().all(|&set| set == ALL)
}

/// Passes the values of each sample to `visit`, in reading order.
pub(super) fn sample(
    draws: &mut Draws,
    meter: &mut Meter,
    mut visit: impl FnMut([u8; 81]) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let counts = Counts::new(meter)?;
    let strata = counts.strata(meter)?;
    let total = strata.last().map_or(0, |last| last.end);
    if !draws.set_total(total.into(), meter) {
        return Ok(());
    }
    let stratum_at = |rank: &BigUint| {
        &strata[strata.partition_point(|stratum| BigUint::from(stratum.end) <= *rank)]
    };
    let strata_at = |ranks: &[BigUint], _: &mut Meter| Ok(ranks.iter().map(stratum_at).collect());
    draws.run(1, meter, strata_at, |stratum, rng| {
        visit(draw_grid(counts.draw_splits(stratum, rng), rng))
    })
}
