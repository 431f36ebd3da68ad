//! Chooses where an [orderly search](super::orderly) branches.

use foldhash::HashMap;

use super::digest::scramble;
use crate::cover::model::{DisjointSets, Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// Whether no item needs a further option.
pub(super) fn is_satisfied(matrix: &Matrix) -> bool {
    (0..matrix.primaries).all(|item| matrix.bounds(item).least == 0)
}

/// Whether all options together are too few for some item.
pub(super) fn has_unmet_item(matrix: &Matrix) -> bool {
    let mut supply = vec![0u64; matrix.items];
    for option in 0..matrix.options() {
        for (item, weight) in matrix.weights_of(option) {
            supply[item as usize] += u64::from(weight);
        }
    }
    (0..matrix.primaries).any(|item| supply[item] < matrix.bounds(item).least.into())
}

/// Orbits of options, of which every cover but the empty one meets at least one. They are those of one
/// item, or all if no item needs an option. Each starts with an option of that item, and with one that
/// is preferred if there is any.
pub(super) fn orbit_branches(
    matrix: &Matrix,
    orbits: &mut DisjointSets,
    is_preferred: &dyn Fn(u32) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Vec<u32>>, Halted> {
    let index = OptionIndex::new(matrix, meter)?;
    meter.busy(4 * matrix.entry_count() + 20 * matrix.primaries)?;
    let roots = Vec::from_iter((0..matrix.options() as u32).map(|option| orbits.root(option)));
    let mut candidates = match best_item(matrix, &index, &roots) {
        Some(item) => index.options_of(item).to_vec(),
        None => Vec::from_iter(0..matrix.options() as u32),
    };
    candidates.sort_by_key(|&option| !is_preferred(option));
    let mut branches = Vec::new();
    let mut branch_of_root = vec![None; matrix.options()];
    for option in candidates {
        let root = roots[option as usize] as usize;
        if branch_of_root[root].is_none() {
            branch_of_root[root] = Some(branches.len());
            branches.push(vec![option]);
        }
    }
    for (option, &root) in (0..).zip(&roots) {
        if let Some(branch) = branch_of_root[root as usize]
            && branches[branch][0] != option
        {
            branches[branch].push(option);
        }
    }
    Ok(branches)
}

/// The item to branch on, unless none needs an option.
///
/// Few branches keep the tree narrow. But a test has to try each option of a cover that could take the
/// branch's place, and there are more of those if symmetries move the item or it needs several options.
/// So the three numbers are multiplied. Without symmetry this is the usual choice of the fewest options.
fn best_item(matrix: &Matrix, index: &OptionIndex, roots: &[u32]) -> Option<usize> {
    // The group does not say what it does to items. Those that meet the same orbits count as alike.
    let mut alike = HashMap::<u64, u64>::default();
    let mut last_item = vec![usize::MAX; roots.len()];
    let mut candidates = Vec::new();
    for item in (0..matrix.primaries).filter(|&item| matrix.bounds(item).least > 0) {
        let mut digest = 0u64;
        let mut branches = 0u64;
        for &option in index.options_of(item) {
            let root = roots[option as usize];
            digest = digest.wrapping_add(scramble(root));
            if last_item[root as usize] != item {
                last_item[root as usize] = item;
                branches += 1;
            }
        }
        *alike.entry(digest).or_default() += 1;
        candidates.push((item, digest, branches));
    }
    let cost = |&(item, digest, branches): &(usize, u64, u64)| {
        let ways = alike[&digest].saturating_mul(matrix.bounds(item).least.into());
        (ways.saturating_mul(branches), index.options_of(item).len())
    };
    candidates.into_iter().min_by_key(cost).map(|(item, ..)| item)
}
