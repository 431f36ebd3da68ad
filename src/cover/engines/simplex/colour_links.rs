//! Equations between the items that decide another item's colour.
//!
//! An item that is covered exactly once *decides* an item with colours if all its options give that a
//! colour. Two deciders must agree: for each colour, their options of that colour have equal sums.
//! Cuts would arrive at the same bound, but with many more rows.

use crate::cover::model::{Agreement, Bounds, Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

pub(super) struct Link {
    /// A cover has as many options of one list as of the other. The row has the second less the first.
    pub options: [Vec<u32>; 2],
    pub agreement: Agreement,
}

/// A decider, with the colour and the option of each of its uses.
struct Decider {
    item: u32,
    uses: Vec<(u32, u32)>,
}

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
                    deciders.push(other);
                }
            }
        }
        deciders.sort_by_key(|&decider| index.options_of(decider).len());
        let mut first = None;
        for decider in deciders {
            let options = index.options_of(decider);
            // Each option is used for one decider, which keeps the links short.
            if options.iter().any(|&option| colour_of[option as usize] == PLAIN) {
                continue;
            }
            let mut claim = |option: u32| std::mem::replace(&mut colour_of[option as usize], PLAIN);
            let uses = Vec::from_iter(options.iter().map(|&option| (claim(option), option)));
            let decider = Decider { item: decider as u32, uses };
            match &first {
                Some(first) => add_links(item as u32, first, &decider, &mut links),
                None => first = Some(decider),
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

/// Adds a link for each colour that two deciders give an item.
fn add_links(item: u32, first: &Decider, second: &Decider, links: &mut Vec<Link>) {
    let mut uses = Vec::new();
    for (side, of_side) in [first, second].into_iter().enumerate() {
        uses.extend(of_side.uses.iter().map(|&(colour, option)| (colour, side, option)));
    }
    uses.sort_unstable();
    // The equation of the first colour follows from the others.
    for of_colour in uses.chunk_by(|a, b| a.0 == b.0).skip(1) {
        let agreement =
            Agreement { deciders: [second.item, first.item], item, colour: of_colour[0].0 };
        let mut link = Link { options: Default::default(), agreement };
        for &(_, side, option) in of_colour {
            link.options[side].push(option);
        }
        links.push(link);
    }
}
