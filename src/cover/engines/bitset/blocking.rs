//! Finds the options that *block* an item: they conflict with all its options, and so are in no cover.
//!
//! A search would find that out anew in every branch. Once they are gone, others may come to block.

use super::frame::Frame;
use super::root::Root;
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter, members};

/// The blocking options that are found with about this much work, ascending.
pub(crate) fn blocking_options(
    matrix: &Matrix,
    work: u64,
    meter: &mut Meter,
) -> Result<Vec<u32>, Halted> {
    let mut frame = Frame::default();
    let end = meter.work + work;
    let root = Root::new(matrix, &mut frame, meter)?;
    let all = &frame.stacks.state[..frame.shape.options];
    let mut live = all.to_vec();
    // The live options, by word, that conflict with all options of the item that were seen so far.
    let mut suspects = Vec::new();
    let mut items_since_find = 0;
    for item in (0..matrix.primaries).cycle() {
        items_since_find += 1;
        if items_since_find > matrix.primaries || meter.work > end {
            break;
        }
        if matrix.bounds(item).least == 0 {
            continue;
        }
        let words = live.iter().zip(frame.mask(item));
        meter.busy(20 + 2 * live.len())?;
        suspects.clear();
        suspects.extend(words.clone().map(|(live, mask)| live & !mask).enumerate());
        for option in members(words.map(|(live, mask)| live & mask)) {
            meter.busy(suspects.len() * (2 + matrix.items_of(option).len() / 2))?;
            suspects.retain_mut(|(word, options)| {
                *options &= root.conflicts_among(option, *word, *options);
                *options != 0
            });
            if suspects.is_empty() || meter.work > end {
                suspects.clear();
                break;
            }
        }
        for &(word, options) in suspects.iter().filter(|(_, options)| *options != 0) {
            live[word] &= !options;
            items_since_find = 0;
        }
    }
    let dead = members(all.iter().zip(live).map(|(all, live)| all & !live));
    Ok(dead.map(|option| option as u32).collect())
}
