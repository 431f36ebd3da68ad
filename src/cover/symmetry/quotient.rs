//! The problem whose covers are those that one symmetry fixes.
//!
//! Such a cover has all of a cycle of options or none, so the cycles are the new options. A cycle may
//! cover a bounded item several times, which one option cannot. It then becomes several options, its
//! *layers*, which are tied together by *links*: each layer has a new primary item, and one more
//! option has all of those items.

use crate::cover::model::{Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// How often the options of a cycle use an item. Uses in one colour count once.
#[derive(Clone, Copy, Default)]
struct Use {
    item: u32,
    colour: u32,
    times: u32,
}

/// The quotient by the symmetry that takes each option to its place in `images`.
pub(crate) fn quotient(
    matrix: &Matrix,
    images: &[u32],
    meter: &mut Meter,
) -> Result<Matrix, Halted> {
    let (cycles, count) = possible_cycles(matrix, images, meter)?;
    let layers = |cycle: usize| cycles.get(cycle).iter().map(|used| used.times).max().unwrap_or(0);
    let links: u32 = (0..count).map(layers).filter(|&layers| layers > 1).sum();
    let mut fixed = matrix.without_options(links as usize);
    let mut link = matrix.primaries as u32;
    for cycle in 0..count {
        let layers = layers(cycle);
        let link_count = if layers > 1 { layers } else { 0 };
        let cycle_links = link..link + link_count;
        for layer in 0..layers {
            meter.busy(cycles.get(cycle).len())?;
            for &Use { item, colour, .. } in
                cycles.get(cycle).iter().filter(|used| used.times > layer)
            {
                fixed.push(matrix.moved_past(item, links), colour);
            }
            if link_count > 0 {
                fixed.push(link + layer, PLAIN);
            }
            fixed.end_option(0);
        }
        if !cycle_links.is_empty() {
            link = cycle_links.end;
            fixed.extend(cycle_links);
            fixed.end_option(0);
        }
    }
    Ok(fixed)
}

/// The uses of each cycle whose options can all be in one cover, and the number of such cycles.
fn possible_cycles(
    matrix: &Matrix,
    images: &[u32],
    meter: &mut Meter,
) -> Result<(Lists<Use>, usize), Halted> {
    let mut cycles = Lists::default();
    let mut count = 0;
    let mut is_seen = vec![false; images.len()];
    let mut uses = vec![Use::default(); matrix.items];
    let mut used = Vec::new();
    for first in 0..images.len() {
        let mut option = first;
        let mut is_possible = !is_seen[first] && matrix.is_usable(first);
        while !is_seen[option] {
            is_seen[option] = true;
            meter.busy(3 * matrix.items_of(option).len())?;
            for (item, colour) in matrix.entries_of(option) {
                let item_use = &mut uses[item as usize];
                if item_use.times == 0 {
                    used.push(item);
                }
                if colour == PLAIN || colour != item_use.colour {
                    *item_use = Use { item, colour, times: item_use.times + 1 };
                    is_possible &= item_use.times <= matrix.bounds(item as usize).most;
                }
            }
            option = images[option] as usize;
        }
        for item in used.drain(..) {
            let item_use = std::mem::take(&mut uses[item as usize]);
            if is_possible {
                cycles.push(item_use);
            }
        }
        if is_possible {
            cycles.end_list();
            count += 1;
        }
    }
    Ok((cycles, count))
}
