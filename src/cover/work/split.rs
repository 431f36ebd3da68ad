//! Cuts a unit into many, by a fixed rule that knows nothing of the engines.

use std::collections::VecDeque;

use super::unit::Unit;
use crate::cover::model::{Bounds, Matrix};

/// The entries that cutting may visit, in all.
const MOST_WORK: usize = 1 << 26;

/// Units that together hold each cover of `units` once: at least `wanted`, if the tree has them.
pub(crate) fn split(matrix: &Matrix, units: Vec<Unit>, wanted: usize) -> Vec<Unit> {
    let (mut open, mut leaves) = (VecDeque::from(units), Vec::new());
    for _ in 0..MOST_WORK / (matrix.entry_count() + matrix.items + 1) {
        let Some(unit) = open.pop_front() else { break };
        match children(matrix, &unit, wanted.max(2)) {
            Some(children) => open.extend(children),
            None => leaves.push(unit),
        }
        if open.len() + leaves.len() >= wanted {
            break;
        }
    }
    leaves.extend(open);
    leaves
}

/// The branches on the item with the fewest, in about `most` groups if they are more. `None` if
/// there is nothing left to decide.
fn children(matrix: &Matrix, unit: &Unit, most: usize) -> Option<Vec<Unit>> {
    let residue = unit.residue(matrix);
    let (rest, options_of) = (&residue.matrix, residue.matrix.options_by_item());
    let ways = |item: usize| {
        (options_of.items_of(item).len() + 1).saturating_sub(rest.bounds(item).least as usize)
    };
    let options = |item| options_of.items_of(item).iter().map(|&o| residue.numbers[o as usize]);
    let open = (0..rest.primaries).filter(|&i| rest.bounds(i).least > 0 || options(i).len() > 0);
    let item = open.clone().min_by_key(|&item| ways(item))?;
    let mut child = Unit { share: unit.share / ways(item).max(1) as u64, ..unit.clone() };
    if ways(item) == 1 {
        // All forced options at once, so that a long chain of them is no obstacle.
        let mut forced = Vec::from_iter(open.filter(|&item| ways(item) == 1).flat_map(options));
        forced.sort_unstable();
        forced.dedup();
        child.forced.extend(forced);
        return Some(vec![child]);
    }
    let (mut children, bounds) = (Vec::new(), rest.bounds(item));
    if bounds == Bounds::ONCE && ways(item) > most {
        let group = |own: usize| {
            let others = options(item).enumerate().filter(|(at, _)| at * most / ways(item) != own);
            let forbidden = unit.forbidden.iter().copied().chain(others.map(|other| other.1));
            Unit { forbidden: forbidden.collect(), share: unit.share / most as u64, ..unit.clone() }
        };
        return Some((0..most).map(group).collect());
    }
    for option in options(item).take(ways(item)) {
        // An item that is covered once rules out the earlier options by itself.
        let forbidden = if bounds.most == 1 { &unit.forbidden } else { &child.forbidden };
        let forced = [&unit.forced[..], &[option]].concat();
        children.push(Unit { forced, forbidden: forbidden.clone(), ..child });
        child.forbidden.push(option);
    }
    children.extend((bounds.least == 0).then_some(child));
    Some(children)
}

/// Reorders units so that any stretch of them is a fair sample, which steadies the progress.
pub(crate) fn scatter(units: Vec<Unit>) -> Vec<Unit> {
    let mut numbered = Vec::from_iter((0u32..).zip(units));
    numbered.sort_by_key(|(number, _)| number.wrapping_mul(0x9e37_79b9));
    numbered.into_iter().map(|(_, unit)| unit).collect()
}
