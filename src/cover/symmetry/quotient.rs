//! The problem whose covers are those that one symmetry fixes.
//!
//! Such a cover has all of a cycle of options or none, so the cycles are the new options. A cycle may
//! cover a bounded item several times, which one option cannot. It then becomes several, and *links*
//! tie them together: each of them has a primary item of its own, and one more option has all those.

use crate::cover::model::{Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

#[derive(Clone, Copy, Default)]
struct Use {
    item: u32,
    colour: u32,
    times: u32,
}

/// `images` has the image of each option.
pub(crate) fn quotient(
    matrix: &Matrix,
    images: &[u32],
    meter: &mut Meter,
) -> Result<Matrix, Halted> {
    let (cycles, count) = possible_cycles(matrix, images, meter)?;
    let layers = |cycle: usize| cycles.get(cycle).iter().map(|own| own.times).max().unwrap_or(0);
    let links: u32 = (0..count).map(layers).filter(|&layers| layers > 1).sum();
    let mut fixed = matrix.without_options(links as usize);
    let mut link = matrix.primaries as u32;
    for cycle in 0..count {
        let layers = layers(cycle);
        let own_links = link..link + if layers > 1 { layers } else { 0 };
        for layer in 0..layers {
            meter.busy(cycles.get(cycle).len())?;
            for &Use { item, colour, .. } in
                cycles.get(cycle).iter().filter(|own| own.times > layer)
            {
                fixed.push(matrix.moved_past(item, links), colour);
            }
            fixed.extend(own_links.clone().nth(layer as usize).into_iter());
            fixed.end_option(0);
        }
        if !own_links.is_empty() {
            link = own_links.end;
            fixed.extend(own_links);
            fixed.end_option(0);
        }
    }
    Ok(fixed)
}

/// What each cycle whose options can stand together uses, and how many those are.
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
        while !std::mem::replace(&mut is_seen[option], true) {
            meter.busy(3 * matrix.items_of(option).len())?;
            for (item, colour) in matrix.entries_of(option) {
                let own = &mut uses[item as usize];
                used.extend((own.times == 0).then_some(item));
                if colour == PLAIN || colour != own.colour {
                    *own = Use { item, colour, times: own.times + 1 };
                    is_possible &= own.times <= matrix.bounds(item as usize).most;
                }
            }
            option = images[option] as usize;
        }
        for own in used.drain(..).map(|item| std::mem::take(&mut uses[item as usize])) {
            if is_possible {
                cycles.push(own);
            }
        }
        if is_possible {
            cycles.end_list();
            count += 1;
        }
    }
    Ok((cycles, count))
}
