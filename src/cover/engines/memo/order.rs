//! The order in which options are decided.

use std::ops::Range;

use crate::cover::model::{Matrix, OptionIndex};
use crate::runtime::{Halted, Meter};

const UNPLACED: u32 = u32::MAX;

/// The options in *stages*. Those of one stage exclude each other, so at most one is taken.
pub(super) struct Order {
    pub options: Vec<u32>,
    /// Where each stage starts in `options`, and then where the last one ends.
    starts: Vec<u32>,
    /// Per option, its stage or `UNPLACED`.
    stages: Vec<u32>,
    /// Per item, the stages that use it, if any does.
    pub spans: Vec<Option<Span>>,
}

/// The first and the last stage that use an item. Between them the item is in the *frontier*.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub first: u32,
    pub last: u32,
}

impl Order {
    /// Each of the primary `items` brings those of its options that no earlier one has.
    pub fn following(
        matrix: &Matrix,
        index: &OptionIndex,
        items: &[usize],
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let stages = vec![UNPLACED; matrix.options()];
        let spans = vec![None; matrix.items];
        let mut order = Self { options: Vec::new(), starts: vec![0], stages, spans };
        for &item in items {
            for &option in index.options_of(item) {
                if order.stages[option as usize] == UNPLACED {
                    meter.busy(3 * matrix.items_of(option as usize).len())?;
                    order.push(option, matrix);
                    if matrix.bounds(item).most > 1 {
                        order.end_stage();
                    }
                }
            }
            order.end_stage();
        }
        Ok(order)
    }

    /// Adds an option to the stage that is being written.
    fn push(&mut self, option: u32, matrix: &Matrix) {
        let stage = self.stages() as u32;
        for &item in matrix.items_of(option as usize) {
            let span = self.spans[item as usize].get_or_insert(Span { first: stage, last: stage });
            span.last = stage;
        }
        self.stages[option as usize] = stage;
        self.options.push(option);
    }

    /// Ends the stage that is being written, unless it is empty.
    fn end_stage(&mut self) {
        if self.starts.last() != Some(&(self.options.len() as u32)) {
            self.starts.push(self.options.len() as u32);
        }
    }

    pub fn stages(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn stage(&self, stage: usize) -> Range<usize> {
        self.starts[stage] as usize..self.starts[stage + 1] as usize
    }

    /// `None` for an option without a primary item.
    pub fn stage_of(&self, option: u32) -> Option<usize> {
        let stage = self.stages[option as usize];
        (stage != UNPLACED).then_some(stage as usize)
    }

    /// The bits of the frontier after each stage, given those of each item.
    pub fn widths(&self, bits: &[u32]) -> Vec<u32> {
        let mut changes = vec![0i64; self.stages()];
        for (span, &bits) in self.spans.iter().zip(bits) {
            if let &Some(Span { first, last }) = span {
                changes[first as usize] += i64::from(bits);
                changes[last as usize] -= i64::from(bits);
            }
        }
        let mut widths = Vec::with_capacity(changes.len());
        let mut width = 0;
        for change in changes {
            width += change;
            widths.push(width as u32);
        }
        widths
    }
}

/// A guess at the work for frontiers of these widths, on a scale of bits; less is better. Only a few
/// of a frontier's states come up, so the work is taken to double with every two bits.
pub(super) fn strain(widths: &[u32]) -> f64 {
    let widest = widths.iter().copied().max().unwrap_or(0);
    let weight = |width: u32| {
        let root = if (widest - width) % 2 == 1 { std::f64::consts::FRAC_1_SQRT_2 } else { 1.0 };
        root / (1u64 << ((widest - width) / 2).min(63)) as f64
    };
    let sum = widths.iter().map(|&width| weight(width)).sum::<f64>().max(1.0);
    // The bits of a float are nearly its logarithm, and unlike that the same on every machine.
    f64::from(widest) + 2.0 * (sum.to_bits() - 1f64.to_bits()) as f64 / (1u64 << 52) as f64
}
