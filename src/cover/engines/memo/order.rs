//! The order in which options are decided.

use std::ops::Range;

use crate::cover::model::{Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

/// The options in *stages*. Those of one stage exclude each other, so at most one is taken.
pub(super) struct Order {
    pub options: Vec<u32>,
    /// Where each stage starts in `options`, and then where the last one ends.
    starts: Vec<u32>,
    /// Per item, the first and the last stage that use it, if any does.
    pub spans: Vec<Option<(u32, u32)>>,
}

impl Order {
    /// The better of the items' own order and a sweep from one end of the problem to the other.
    pub fn narrowest(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let declared = Self::following(matrix, &index, 0..matrix.primaries, meter)?;
        let swept =
            sweep(matrix, &index, meter)?.into_iter().filter(|&item| item < matrix.primaries);
        let swept = Self::following(matrix, &index, swept, meter)?;
        Ok(if swept.strain() < declared.strain() { swept } else { declared })
    }

    fn following(
        matrix: &Matrix,
        index: &OptionIndex,
        items: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let spans = vec![None; matrix.items];
        let mut order = Self { options: Vec::new(), starts: vec![0], spans };
        let mut is_placed = vec![false; matrix.options()];
        for item in items {
            for &option in index.options_of(item) {
                if !std::mem::replace(&mut is_placed[option as usize], true) {
                    meter.busy(matrix.items_of(option as usize).len())?;
                    let stage = order.stages() as u32;
                    for &used in matrix.items_of(option as usize) {
                        order.spans[used as usize].get_or_insert((stage, stage)).1 = stage;
                    }
                    order.options.push(option);
                    if matrix.bounds(item).most > 1 {
                        order.end_stage();
                    }
                }
            }
            order.end_stage();
        }
        Ok(order)
    }

    fn end_stage(&mut self) {
        if self.starts.last() != Some(&(self.options.len() as u32)) {
            self.starts.push(self.options.len() as u32);
        }
    }

    pub fn stages(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn stage(&self, stage: usize) -> Range<usize> {
        self.starts[stage] as usize..self.starts[stage + 1] as usize
    }

    /// How many items are in the frontier after each stage.
    pub fn widths(&self) -> impl Iterator<Item = i64> {
        let mut changes = vec![0; self.stages()];
        for &(first, last) in self.spans.iter().flatten() {
            changes[first as usize] += 1;
            changes[last as usize] -= 1;
        }
        changes.into_iter().scan(0, |width, change| {
            *width += change;
            Some(*width)
        })
    }

    /// Less is better: the widest frontier, then the sum of all.
    fn strain(&self) -> (i64, i64) {
        self.widths().fold((0, 0), |(widest, sum), width| (widest.max(width), sum + width))
    }
}

/// All items, a connected part at a time, breadth first from an item at the part's rim.
fn sweep(matrix: &Matrix, index: &OptionIndex, meter: &mut Meter) -> Result<Vec<usize>, Halted> {
    let (mut item_pass, mut option_pass) = (vec![0u8; matrix.items], vec![0u8; matrix.options()]);
    let mut swept = Vec::with_capacity(matrix.items);
    for seed in 0..matrix.items {
        if item_pass[seed] > 0 {
            continue;
        }
        let (start, mut source) = (swept.len(), seed);
        // The first pass only finds the rim: the item that it reaches last.
        for pass in [1, 2] {
            swept.truncate(start);
            swept.push(source);
            item_pass[source] = pass;
            let mut next = start;
            while let Some(&item) = swept.get(next) {
                let known = swept.len();
                for option in index.options_of(item).iter().map(|&option| option as usize) {
                    if std::mem::replace(&mut option_pass[option], pass) < pass {
                        let items = matrix.items_of(option).iter().map(|&item| item as usize);
                        meter.busy(items.len())?;
                        swept.extend(
                            items.filter(|&i| std::mem::replace(&mut item_pass[i], pass) < pass),
                        );
                    }
                }
                // So that the order of the options has no say.
                swept[known..].sort_unstable();
                (source, next) = (item, next + 1);
            }
        }
    }
    Ok(swept)
}
