//! The rows of the linear program: sums of options that every cover keeps within bounds.
//!
//! An item without colours is a row. For one with colours, take two items that are used at most
//! once: the options of the first that give it some colour, and those of the second that do not, all
//! exclude each other. That is a row too.

use crate::cover::model::{Bounds, Lists, Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

/// An item's colours make rows only if they need no more than this many; the program would be too
/// dense.
const MOST_ROWS_PER_ITEM: usize = 24;

pub(super) struct Row {
    /// The item, if the row is just that.
    pub item: Option<u32>,
    /// The bounds on the row's sum. They are at most its number of options, so that the sums of a
    /// proof cannot overflow.
    pub uses: Bounds,
}

/// The rows, and the rows of each option.
pub(super) fn build(matrix: &Matrix, meter: &mut Meter) -> Result<(Vec<Row>, Lists<u32>), Halted> {
    let index = OptionIndex::new(matrix, meter)?;
    let is_plain = Vec::from_iter(
        (0..matrix.items).map(|item| index.uses_of(item).all(|(_, colour)| colour == PLAIN)),
    );
    let mut rows = Vec::new();
    let mut options = Lists::default();
    for item in 0..matrix.items {
        meter.busy(4 * index.options_of(item).len())?;
        let Bounds { least, most } = matrix.bounds(item);
        let least = if item < matrix.primaries { least } else { 0 };
        let size = index.options_of(item).len() as u32;
        if !is_plain[item] {
            // Each option goes with its exclusive item that has the fewest options.
            let owner = |option: usize| {
                let items = matrix.items_of(option).iter().map(|&item| item as usize);
                let exclusive =
                    items.filter(|&item| is_plain[item] && matrix.bounds(item).most == 1);
                exclusive
                    .min_by_key(|&item| index.options_of(item).len())
                    .unwrap_or(matrix.items + option)
            };
            let uses = Vec::from_iter(index.uses_of(item).map(|(option, colour)| ColouredUse {
                owner: owner(option),
                colour,
                option: option as u32,
            }));
            for clash in clashes(uses) {
                meter.busy(4 * clash.len())?;
                rows.push(Row { item: None, uses: Bounds { least: 0, most: 1 } });
                for option in clash {
                    options.push(option);
                }
                options.end_list();
            }
        } else if least > 0 || size > most {
            rows.push(Row {
                item: Some(item as u32),
                uses: Bounds { least: least.min(size), most: most.min(size) },
            });
            for &option in index.options_of(item) {
                options.push(option);
            }
            options.end_list();
        }
    }
    let entries = || {
        (0..rows.len()).flat_map(|row| {
            options.get(row).iter().map(move |&option| (option as usize, row as u32))
        })
    };
    let columns = Lists::grouped(matrix.options(), meter, entries)?;
    Ok((rows, columns))
}

/// One option's use of an item that has colours.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ColouredUse {
    /// Options with the same owner exclude each other.
    owner: usize,
    colour: u32,
    option: u32,
}

/// Sets of options that exclude each other, from all uses of one item.
fn clashes(mut uses: Vec<ColouredUse>) -> Vec<Vec<u32>> {
    uses.sort_unstable();
    let by_owner = Vec::from_iter(uses.chunk_by(|a, b| a.owner == b.owner));
    let by_colour =
        Vec::from_iter(uses.chunk_by(|a, b| a.owner == b.owner && a.colour == b.colour));
    let mut clashes = Vec::new();
    if by_colour.len().saturating_mul(by_owner.len().saturating_sub(1)) > MOST_ROWS_PER_ITEM {
        return clashes;
    }
    for same in by_colour {
        let ColouredUse { owner, colour, .. } = same[0];
        for others in by_owner.iter().filter(|others| others[0].owner != owner) {
            let others = others.iter().filter(|other| other.colour != colour || colour == PLAIN);
            let mut clash = Vec::from_iter(same.iter().chain(others).map(|used| used.option));
            clash.sort_unstable();
            if clash.len() > same.len() && !clashes.contains(&clash) {
                clashes.push(clash);
            }
        }
    }
    clashes
}
