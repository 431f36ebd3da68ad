//! Sums of sums. Diagonals or arrows that are each loose may crowd the same houses with high values,
//! or with low ones, and then their sum is tight.

use super::dense::{Dense, is_plain};
use crate::sudoku::constraints::{Layout, Sum};

/// The time to look grows with the square of their number.
const MOST_MERGED: usize = 40;

/// How far the total is below the most that the cells can make.
fn slack(dense: &Dense, partitions: &[&[Vec<u16>]], side: i32) -> i32 {
    let most = |house: &Vec<u16>| {
        // Each unit of a factor takes the best value that its like has left.
        let mut taken = [0; 16];
        let mut most = 0;
        for &cell in house {
            let factor = dense.factors[usize::from(cell)];
            for level in 0..factor.unsigned_abs() as usize {
                let own = &mut taken[(2 * level + usize::from(factor > 0)) % 16];
                most += if factor > 0 { side - *own } else { -1 - *own };
                *own += 1;
            }
        }
        most
    };
    partitions.iter().map(|houses| houses.iter().map(most).sum::<i32>()).min().unwrap_or(0)
        - dense.total
}

/// The tightest that it finds from all the sums together, and from each family that do not cross.
pub(super) fn sums(stated: &[Sum], layout: &Layout) -> Vec<Sum> {
    let sums = Vec::from_iter(
        stated.iter().filter(|sum| sum.cells.len() > 2 && is_plain(sum, layout.side)),
    );
    if !(2..=MOST_MERGED).contains(&sums.len()) {
        return Vec::new();
    }
    let mut families: Vec<Vec<&Sum>> = Vec::new();
    for &sum in &sums {
        let is_apart = |other: &&Sum| !other.cells.iter().any(|cell| sum.cells.contains(cell));
        match families.iter_mut().find(|family| family.iter().all(is_apart)) {
            Some(family) => family.push(sum),
            None => families.push(vec![sum]),
        }
    }
    families.extend((families.len() > 1).then_some(sums));
    let mut merged = Vec::new();
    for (family, sign) in
        families.iter().filter(|own| own.len() > 1).flat_map(|own| [(own, 1), (own, -1)])
    {
        let own = tightest(family, sign, layout).filter(|own| !merged.contains(own));
        merged.extend(own);
    }
    merged
}

/// Drops one sum at a time while that makes the whole tighter. The result is worth keeping if its
/// slack is less than the range of two cells.
fn tightest(sums: &[&Sum], sign: i32, layout: &Layout) -> Option<Sum> {
    let side = layout.side as i32;
    let partitions = Vec::from_iter(layout.partitions());
    let mut dense = Dense::new(layout.side);
    let mut sums = sums.to_vec();
    sums.iter().for_each(|sum| dense.add(sum, sign));
    let mut least = slack(&dense, &partitions, side);
    // A single sum is known already.
    while sums.len() > 2 {
        let without = |(index, sum): (usize, &&Sum)| {
            dense.add(sum, -sign);
            let own = slack(&dense, &partitions, side);
            dense.add(sum, sign);
            (own, index)
        };
        let best = sums.iter().enumerate().map(without).min();
        let Some((own, index)) = best.filter(|own| own.0 < least) else { break };
        dense.add(sums.remove(index), -sign);
        least = own;
    }
    (least < 2 * side && dense.cells() > 0).then(|| dense.sparse())
}
