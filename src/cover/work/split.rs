//! Cuts a unit into many, by a fixed rule that knows nothing of the engines.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::reduction::Reduction;
use super::unit::Unit;
use crate::cover::model::{Bounds, Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// The entries that cutting may visit, in all.
const MOST_WORK: usize = 1 << 26;

/// The options that the new units may name together, for each that is wanted and at the most. An
/// item with many options would otherwise make units whose size grows with the square of those.
const ROOM_PER_UNIT: usize = 1 << 14;
const MOST_ROOM: usize = 1 << 21;

/// Units that together hold each cover of `units` once: at least `wanted`, if the tree has them and
/// there is room. If the meter halts it, they are fewer.
pub(crate) fn split(
    matrix: &Matrix,
    units: Vec<Unit>,
    wanted: usize,
    meter: &mut Meter,
) -> Vec<Unit> {
    let mut open = VecDeque::from(units);
    let mut leaves = Vec::new();
    let mut room = wanted.saturating_mul(ROOM_PER_UNIT).min(MOST_ROOM);
    for _ in 0..MOST_WORK / (matrix.entry_count() + matrix.items + 1) {
        let Some(unit) = open.front() else { break };
        let Ok(children) = children(matrix, unit, wanted.max(2), room, meter) else { break };
        room += unit.len();
        let unit = open.pop_front().expect("it was at the front");
        match children {
            Some(children) => {
                room = room.saturating_sub(children.iter().map(Unit::len).sum());
                open.extend(children);
            }
            None => leaves.push(unit),
        }
        if open.len() + leaves.len() >= wanted || room == 0 {
            break;
        }
    }
    leaves.extend(open);
    leaves
}

/// The branches on the item with the fewest, in about `most` groups if they are more, and in fewer
/// if they would not fit in `room`. `None` if there is nothing left to decide.
fn children(
    matrix: &Matrix,
    unit: &Unit,
    most: usize,
    room: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Unit>>, Halted> {
    let Reduction { matrix: rest, way_back } = Reduction::copied(matrix, unit, meter)?;
    let index = OptionIndex::new(&rest, meter)?;
    let ways = |item: usize| ways(&rest, &index, item);
    let options = |item| index.options_of(item).iter().map(|&option| way_back.option(option));
    let open =
        (0..rest.primaries).filter(|&item| rest.bounds(item).least > 0 || options(item).len() > 0);
    let Some(item) = open.min_by_key(|&item| ways(item)) else { return Ok(None) };
    if ways(item) == 1 {
        let mut child = unit.clone();
        let forced = forced_options(&rest, &index).unwrap_or_default();
        child.forced.extend(forced.into_iter().map(|option| way_back.option(option)));
        return Ok(Some(vec![child]));
    }
    let options = Vec::from_iter(options(item));
    let bounds = rest.bounds(item);
    let ways = ways(item);
    let fitting = |each: usize| (room / (unit.len() + each)).max(2);
    Ok(Some(if bounds == Bounds::ONCE && ways > most.min(fitting(1)) {
        in_groups(unit, &options, most.min(fitting(ways)))
    } else if bounds.most == 1 {
        one_by_one(unit, &options, bounds, ways, fitting(1))
    } else {
        // Here each child also forbids the options before its own.
        let longest = ways.min(room.isqrt()).max(2);
        one_by_one(unit, &options, bounds, ways, fitting(longest / 2).min(longest))
    }))
}

/// The branches at an item: one for each option that may be its first, and one if it needs none.
fn ways(matrix: &Matrix, index: &OptionIndex, item: usize) -> usize {
    let needed = index.options_needed(item, matrix.bounds(item).least);
    (index.options_of(item).len() + 1).saturating_sub(needed as usize)
}

/// The options of all items that have none to spare, ascending. `None` if some item has too few.
pub(crate) fn forced_options(matrix: &Matrix, index: &OptionIndex) -> Option<Vec<u32>> {
    let mut forced = FixedBitSet::with_capacity(matrix.options());
    for item in 0..matrix.primaries {
        match ways(matrix, index, item) {
            0 => return None,
            1 => forced.extend(index.options_of(item).iter().map(|&option| option as usize)),
            _ => {}
        }
    }
    Some(forced.ones().map(|option| option as u32).collect())
}

/// Deals the options of an item that is covered once to `groups` children.
fn in_groups(unit: &Unit, options: &[u32], groups: usize) -> Vec<Unit> {
    let child = |group: usize| {
        let others =
            options.iter().enumerate().filter(|(at, _)| at * groups / options.len() != group);
        let forbidden =
            unit.forbidden.iter().chain(others.map(|(_, option)| option)).copied().collect();
        Unit { forced: unit.forced.clone(), forbidden, share: unit.share / groups as u64, ..*unit }
    };
    (0..groups).map(child).collect()
}

/// A child for each option that may be the item's first. Past `most`, the last has all the rest.
fn one_by_one(unit: &Unit, options: &[u32], bounds: Bounds, ways: usize, most: usize) -> Vec<Unit> {
    let share = unit.share / ways.max(1) as u64;
    let mut children = Vec::new();
    let taken = if ways > most { most - 1 } else { ways.min(options.len()) };
    let without = |count: usize| [&unit.forbidden[..], &options[..count]].concat();
    for (earlier, &option) in options[..taken].iter().enumerate() {
        let forbidden = without(if bounds.most == 1 { 0 } else { earlier });
        children.push(Unit {
            forced: [&unit.forced[..], &[option]].concat(),
            forbidden,
            share,
            ..*unit
        });
    }
    if taken < ways {
        let forced = unit.forced.clone();
        let share = share * (ways - taken) as u64;
        children.push(Unit { forced, forbidden: without(taken), share, ..*unit });
    }
    children
}

/// Reorders units so that any stretch of them is a fair sample, which steadies the progress.
pub(crate) fn scatter(units: Vec<Unit>) -> Vec<Unit> {
    /// 2³² over the golden ratio, whose multiples spread evenly. Checkpoints are dealt in this order.
    const STRIDE: u32 = 0x9e37_79b9;
    let mut numbered = Vec::from_iter((0u32..).zip(units));
    numbered.sort_by_cached_key(|(number, _)| number.wrapping_mul(STRIDE) as usize);
    numbered.into_iter().map(|(_, unit)| unit).collect()
}
