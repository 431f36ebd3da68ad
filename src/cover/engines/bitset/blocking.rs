//! Finds the options that *block* an item: they conflict with all its options, and so are in no cover.
//!
//! A search would find that out anew in every branch. Without them, others may come to block.

use super::frame::Frame;
use super::root::Root;
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter, ones};

/// As many as it finds with about this much work, ascending.
pub(crate) fn blocking_options(
    matrix: &Matrix,
    work: u64,
    meter: &mut Meter,
) -> Result<Vec<u32>, Halted> {
    let (mut frame, end) = (Frame::default(), meter.work + work);
    let root = Root::new(matrix, &mut frame, meter)?;
    let all = &frame.stacks.state[..frame.shape.options];
    let (mut live, mut suspects) = (all.to_vec(), Vec::new());
    // The items that have been looked at since an option was last found.
    let mut quiet = 0;
    for item in (0..matrix.primaries).cycle() {
        quiet += 1;
        if quiet > matrix.primaries || meter.work > end {
            break;
        } else if matrix.bounds(item).least == 0 {
            continue;
        }
        let (words, own) = (live.iter().enumerate(), frame.mask(item));
        meter.busy(20 + 2 * live.len())?;
        suspects.clear();
        suspects.extend(words.clone().map(|(word, live)| (word, live & !own[word])));
        for option in
            words.flat_map(|(word, live)| ones(live & own[word]).map(move |bit| 64 * word + bit))
        {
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
            quiet = 0;
        }
    }
    let dead = all.iter().zip(live).enumerate();
    Ok(dead
        .flat_map(|(word, (all, live))| ones(all & !live).map(move |bit| (64 * word + bit) as u32))
        .collect())
}
