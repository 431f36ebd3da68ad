//! Clique cuts: of options that all conflict with each other, a cover has at most one.
//!
//! Two options conflict if taking one, with all that this forces, rules out the other. A clique is
//! grown greedily among the fractional options. If their values add up to more than 1, it is then
//! *lifted*: further options join it, the cheapest first.

use fixedbitset::FixedBitSet;

use super::point::{MARGIN, Point, Violated};
use crate::cover::engines::propagator::Propagator;
use crate::cover::engines::simplex::dual::Simplex;
use crate::cover::engines::simplex::rows::Cut;
use crate::runtime::{Halted, Meter};

/// The conflicts are a table that grows with the square of this.
const MOST_VERTICES: usize = 1024;
const MOST_LIFTED: usize = 32;

pub(super) fn separate(
    simplex: &Simplex,
    point: &Point,
    position: &mut Propagator,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Vec<Violated>, Halted> {
    let program = &simplex.program;
    let mut columns = Vec::from_iter(point.fractional.iter().copied().take(MOST_VERTICES));
    columns.sort_by(|&a, &b| point.values[b].total_cmp(&point.values[a]));
    let options = Vec::from_iter(columns.iter().map(|&column| program.options[column]));
    let conflicts = conflicts_among(&options, position, meter.work + allowance / 2, meter)?;

    let end = meter.work + allowance / 2;
    let mut is_in_a_cut = vec![false; options.len()];
    let mut found = Vec::new();
    for first in 0..options.len() {
        if is_in_a_cut[first] || meter.work > end {
            continue;
        }
        let mut clique = vec![first];
        let mut common = conflicts[first].clone();
        while let Some(next) = common.minimum() {
            clique.push(next);
            common &= &conflicts[next];
        }
        meter.busy(clique.len() * (30 + options.len() / 64))?;
        if clique.iter().map(|&vertex| point.values[columns[vertex]]).sum::<f64>() > 1.0 + MARGIN {
            for &vertex in &clique {
                is_in_a_cut[vertex] = true;
            }
            let members = clique.iter().map(|&vertex| options[vertex]).collect();
            let cut = Cut::at_most_one(lifted(members, simplex, position, meter)?);
            found.extend(point.beyond(program, cut));
        }
    }
    Ok(found)
}

/// Per option, the indices of those that it is seen to conflict with before the meter's work is `end`.
fn conflicts_among(
    options: &[u32],
    position: &mut Propagator,
    end: u64,
    meter: &mut Meter,
) -> Result<Vec<FixedBitSet>, Halted> {
    let mut conflicts = vec![FixedBitSet::with_capacity(options.len()); options.len()];
    for (vertex, &option) in options.iter().enumerate() {
        for other in ruled_out_by(option, options, position, meter)? {
            conflicts[vertex].insert(other);
            conflicts[other].insert(vertex);
        }
        if meter.work > end {
            break;
        }
    }
    Ok(conflicts)
}

fn lifted(
    mut members: Vec<u32>,
    simplex: &Simplex,
    position: &mut Propagator,
    meter: &mut Meter,
) -> Result<Vec<u32>, Halted> {
    let most_members = members.len() + MOST_LIFTED;
    let reduced_cost = |option: u32| simplex.reduced_cost(simplex.program.column_of(option));
    let mut candidates = Vec::from_iter(position.live());
    for checked in 1.. {
        let kept = ruled_out_by(members[checked - 1], &candidates, position, meter)?;
        candidates = kept.into_iter().map(|index| candidates[index]).collect();
        if checked == members.len() {
            let cheapest =
                candidates.iter().min_by(|&&a, &&b| reduced_cost(a).total_cmp(&reduced_cost(b)));
            match cheapest {
                Some(&option) if members.len() < most_members => members.push(option),
                _ => break,
            }
        }
    }
    Ok(members)
}

/// The indices of those `others` that no cover has beside `option`. All must be live.
fn ruled_out_by(
    option: u32,
    others: &[u32],
    position: &mut Propagator,
    meter: &mut Meter,
) -> Result<Vec<usize>, Halted> {
    let taken_before = position.taken_count();
    let before = position.save();
    position.take(option);
    let is_dead_end = position.propagate().is_err();
    let mut forced = Vec::from_iter(position.taken_after(taken_before));
    forced.sort_unstable();
    let is_ruled_out = |other: u32| {
        if is_dead_end {
            return other != option;
        }
        !position.is_live(other) && forced.binary_search(&other).is_err()
    };
    let indices = (0..others.len()).filter(|&index| is_ruled_out(others[index])).collect();
    position.restore(before);
    meter.busy(100 + 2 * others.len() + position.take_work())?;
    Ok(indices)
}
