//! Equations between the items that decide another item's colour.
//!
//! An item that is covered exactly once *decides* an item with colours if all its options give that a
//! colour. Two deciders must agree: for each colour, their options of that colour have equal sums.
//! Cuts would arrive at the same bound, but with many more rows.

use crate::cover::model::{Bounds, Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

/// A cover has as many options of one list as of the other.
pub(super) type Link = [Vec<u32>; 2];

/// Up to `most` links. They have at most twice the entries of the matrix.
pub(super) fn links(matrix: &Matrix, most: usize, meter: &mut Meter) -> Result<Vec<Link>, Halted> {
    let mut links = Vec::new();
    if !matrix.has_colours() {
        return Ok(links);
    }
    let index = OptionIndex::new(matrix, meter)?;
    let mut shared = vec![0; matrix.primaries];
    let mut colour_of = vec![PLAIN; matrix.options()];
    for item in matrix.primaries..matrix.items {
        let mut deciders = Vec::new();
        let coloured = || index.uses_of(item).filter(|&(_, colour)| colour != PLAIN);
        for (option, colour) in coloured() {
            meter.busy(20 + 4 * matrix.items_of(option).len())?;
            colour_of[option] = colour;
            for other in matrix.primaries_of(option) {
                shared[other] += 1;
                let has_all = shared[other] == index.options_of(other).len();
                if has_all && matrix.bounds(other) == Bounds::ONCE {
                    deciders.push(index.options_of(other));
                }
            }
        }
        deciders.sort_by_key(|options| options.len());
        let mut first: Option<Vec<(u32, u32)>> = None;
        for options in deciders {
            // Each option is used for one decider, which keeps the links short.
            if options.iter().any(|&option| colour_of[option as usize] == PLAIN) {
                continue;
            }
            let mut claim = |option: u32| std::mem::replace(&mut colour_of[option as usize], PLAIN);
            let uses = Vec::from_iter(options.iter().map(|&option| (claim(option), option)));
            match &first {
                Some(first) => add_links(first, &uses, &mut links),
                None => first = Some(uses),
            }
        }
        for (option, _) in coloured() {
            for other in matrix.primaries_of(option) {
                shared[other] = 0;
            }
        }
        if links.len() >= most {
            links.truncate(most);
            break;
        }
    }
    Ok(links)
}

/// Adds a link for each colour of two deciders, whose uses are a colour and an option.
fn add_links(first: &[(u32, u32)], second: &[(u32, u32)], links: &mut Vec<Link>) {
    let mut uses = Vec::new();
    for (side, of_side) in [first, second].into_iter().enumerate() {
        uses.extend(of_side.iter().map(|&(colour, option)| (colour, side, option)));
    }
    uses.sort_unstable();
    // The equation of the first colour follows from the others.
    for of_colour in uses.chunk_by(|a, b| a.0 == b.0).skip(1) {
        let mut link = Link::default();
        for &(_, side, option) in of_colour {
            link[side].push(option);
        }
        links.push(link);
    }
}
