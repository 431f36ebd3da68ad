//! Chooses how to part the covers of a node whose program has a fractional solution.
//!
//! Ruling out one option of thousands hardly moves a bound. Where it can, a split therefore asks
//! whether two items share an option (Ryan and Foster), which rules out many on either side. A few
//! splits are tried for some steps each, and the one that raises both sides most is taken (strong
//! branching).

use foldhash::HashMap;

use super::dual::{Simplex, Step};
use super::program::Program;
use crate::runtime::{Halted, Meter};

/// A value this close to 0 or 1 is whole.
pub(super) const WHOLE: f64 = 1e-5;
/// Splits near the root matter most, so there are fewer tries every few levels, down to the least.
const MOST_TRIES: usize = 32;
pub(super) const LEAST_TRIES: usize = 4;
const LEVELS_PER_HALVING: u32 = 4;
/// With few fractions the tree is shallow, and a good split saves less.
const FRACTIONS_PER_TRY: usize = 6;
const STEPS_PER_TRY: usize = 12;
/// Only so many items of an option are paired, since the pairs grow with the square.
const MOST_PAIRED_ITEMS: usize = 24;

/// What one child of a node adds to it.
#[derive(Clone, Default)]
pub(super) struct Side {
    pub taken: Vec<u32>,
    pub excluded: Vec<u32>,
}

/// The side with an option, and the side without.
pub(super) fn on_option(option: u32) -> [Side; 2] {
    let with = Side { taken: vec![option], ..Side::default() };
    [with, Side { excluded: vec![option], ..Side::default() }]
}

/// The sides with and without the option that is nearest to being taken.
pub(super) fn on_fullest(fractions: &[(u32, f64)]) -> [Side; 2] {
    let fullest = fractions.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    on_option(fullest.expect("there is a fraction").0)
}

/// The split that strong branching has chosen.
pub(super) struct Choice {
    /// The more promising first, unless the split is orbital.
    pub sides: [Side; 2],
    pub is_orbital: bool,
    /// The geometric mean of how far the sides raise the cost.
    pub rise: f64,
}

/// What a node offers to split on.
#[derive(Clone)]
pub(super) struct Candidates {
    /// The options whose values are not whole.
    pub fractions: Vec<(u32, f64)>,
    /// The sides with one option, and without its whole orbit.
    pub orbital: Option<[Side; 2]>,
}

/// How many splits are worth trying at a node with so many fractional options.
pub(super) fn tries_at(depth: u32, fractions: usize) -> usize {
    let at_root = MOST_TRIES.min(fractions / FRACTIONS_PER_TRY);
    at_root.unbounded_shr(depth / LEVELS_PER_HALVING).max(LEAST_TRIES)
}

/// The best of up to `tries` splits, beside the orbital one.
pub(super) fn choose(
    simplex: &mut Simplex,
    candidates: Candidates,
    cutoff: f64,
    tries: usize,
    meter: &mut Meter,
) -> Result<Choice, Halted> {
    let plain = plain_splits(simplex, candidates.fractions, tries, meter)?;
    best_split(simplex, Splits { orbital: candidates.orbital, plain }, cutoff, meter)
}

/// The best split on a single option. There must be a fraction.
pub(super) fn choose_option(
    simplex: &mut Simplex,
    fractions: Vec<(u32, f64)>,
    cutoff: f64,
    meter: &mut Meter,
) -> Result<[Side; 2], Halted> {
    let tries = tries_at(0, fractions.len());
    let splits = Splits { orbital: None, plain: splits_on_options(fractions, tries) };
    Ok(best_split(simplex, splits, cutoff, meter)?.sides)
}

/// The splits that strong branching is to try.
struct Splits {
    orbital: Option<[Side; 2]>,
    plain: Vec<[Side; 2]>,
}

/// Tries each of the splits, the orbital one first.
fn best_split(
    simplex: &mut Simplex,
    Splits { orbital, plain }: Splits,
    cutoff: f64,
    meter: &mut Meter,
) -> Result<Choice, Halted> {
    simplex.refactor(meter)?;
    let base = simplex.cost();
    let least_rise = 1e-3 * simplex.program.relaxation.step as f64;
    let mut best = Choice { sides: Default::default(), is_orbital: false, rise: 0.0 };
    let mut best_score = None;
    let has_orbital = orbital.is_some();
    for (index, mut sides) in orbital.into_iter().chain(plain).enumerate() {
        let is_orbital = has_orbital && index == 0;
        let first = rise(simplex, &sides[0], base, cutoff, meter)?.max(least_rise);
        let second = rise(simplex, &sides[1], base, cutoff, meter)?.max(least_rise);
        let rise = (first * second).sqrt();
        let mut score = rise;
        if is_orbital {
            // Any other split would have to search each image of the first side.
            score *= sides[1].excluded.len() as f64;
        } else if second < first {
            sides.reverse();
        }
        let ends_a_side = base + first.max(second) >= cutoff;
        if ends_a_side || best_score.is_none_or(|best| score > best) {
            best_score = Some(score);
            best = Choice { sides, is_orbital, rise };
        }
        if ends_a_side {
            break;
        }
    }
    Ok(best)
}

/// Up to `most` splits, and at least one: on pairs if there are any, and else on single options.
fn plain_splits(
    simplex: &Simplex,
    fractions: Vec<(u32, f64)>,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<[Side; 2]>, Halted> {
    let mut splits = Vec::new();
    for (first, second) in pairs(&simplex.program, &fractions, meter)?.into_iter().take(most) {
        splits.push(on_pair(simplex, first, second, meter)?);
    }
    // An unsolved program may suggest a pair that parts nothing.
    splits.retain(|sides| sides.iter().all(|side| !side.excluded.is_empty()));
    Ok(if splits.is_empty() { splits_on_options(fractions, most) } else { splits })
}

/// Splits on up to `most` options, whose values are nearest to a half.
fn splits_on_options(mut fractions: Vec<(u32, f64)>, most: usize) -> Vec<[Side; 2]> {
    fractions.sort_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
    fractions.iter().take(most).map(|&(option, _)| on_option(option)).collect()
}

/// Pairs of rows that are covered once, and by the same option to about a half; the nearest first.
fn pairs(
    program: &Program,
    fractions: &[(u32, f64)],
    meter: &mut Meter,
) -> Result<Vec<(u32, u32)>, Halted> {
    let mut together: HashMap<(u32, u32), f64> = HashMap::default();
    let items = &program.relaxation.item_rows;
    for &(option, value) in fractions {
        let rows = items.columns.ones.get(option as usize).iter().copied();
        let once = rows.filter(|&row| items.rows[row as usize].is_once());
        let once = Vec::from_iter(once.take(MOST_PAIRED_ITEMS));
        meter.busy(40 + 12 * once.len() * once.len())?;
        for (index, &row) in once.iter().enumerate() {
            for &earlier in &once[..index] {
                let pair = (row.min(earlier), row.max(earlier));
                *together.entry(pair).or_default() += value;
            }
        }
    }
    let open = together.into_iter().filter(|(_, sum)| (WHOLE..1.0 - WHOLE).contains(sum));
    let distance_from_half = |sum: f64| ((sum - 0.5).abs() / WHOLE) as u32;
    let mut ranked = Vec::from_iter(open.map(|(pair, sum)| (distance_from_half(sum), pair)));
    ranked.sort_unstable();
    // Pairs with the same sum mostly part the same options, but halves are common anyway.
    ranked.dedup_by(|(distance, (row, _)), (kept_distance, (kept_row, _))| {
        distance == kept_distance && (*distance > 0 || row == kept_row)
    });
    Ok(ranked.into_iter().map(|(_, pair)| pair).collect())
}

/// The side on which one option has both rows, and the side on which none has.
fn on_pair(
    simplex: &Simplex,
    first: u32,
    second: u32,
    meter: &mut Meter,
) -> Result<[Side; 2], Halted> {
    let mut together = Side::default();
    let mut apart = Side::default();
    let program = &simplex.program;
    for (row, other) in [(first, second), (second, first)] {
        let columns = program.by_row.ones.get(row as usize).iter().map(|&column| column as usize);
        for column in columns.filter(|&column| !simplex.is_fixed(column)) {
            let option = program.options[column];
            let rows = program.by_column.ones.get(column);
            meter.busy(rows.len())?;
            if !rows.contains(&other) {
                together.excluded.push(option);
            } else if row == first {
                apart.excluded.push(option);
            }
        }
    }
    Ok([together, apart])
}

/// How far the cost rises from `base` within some steps on one side, up to `cutoff`.
fn rise(
    simplex: &mut Simplex,
    side: &Side,
    base: f64,
    cutoff: f64,
    meter: &mut Meter,
) -> Result<f64, Halted> {
    meter.busy(4 * simplex.program.variables() + 10 * side.excluded.len())?;
    simplex.try_out(|simplex| {
        for &option in &side.taken {
            simplex.take(option);
        }
        for &option in &side.excluded {
            simplex.exclude(option);
        }
        for _ in 0..STEPS_PER_TRY {
            match simplex.step(meter)? {
                Step::Improved if simplex.cost() < cutoff => {}
                Step::Optimal => break,
                Step::Improved | Step::Infeasible => return Ok(cutoff - base),
            }
        }
        Ok(simplex.cost() - base)
    })
}
