//! The names of the regions that the solver must find.

use std::ops::Range;

use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits;
use crate::sudoku::model::Puzzle;
use crate::sudoku::network::Labelling;

/// Labels are given as they are guessed, unless a rule, a given or a pencil mark tells them apart.
pub(crate) fn labelling_for(puzzle: &Puzzle) -> Labelling {
    let layout = puzzle.rules().layout();
    let Some(partition) = layout.partition() else { return Labelling::InOrder };
    let all = digits::all(partition.region_count());
    let allows_all = |&cell: &u16| puzzle.allowed_at(cell.into()) & all == all;
    let labels = partition.labels();
    let is_one_run = labels.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    if layout.has_interchangeable_labels && is_one_run && labels.iter().all(allows_all) {
        Labelling::AsGuessed
    } else {
        Labelling::InOrder
    }
}

/// The cells whose labels are given as they are guessed.
pub(super) fn free_cells(layout: &Layout, labelling: Labelling) -> Range<usize> {
    match layout.partition() {
        Some(partition) if labelling == Labelling::AsGuessed => {
            let first = usize::from(partition.labels()[0]);
            first..first + partition.labels().len()
        }
        _ => 0..0,
    }
}

/// Renames the labels so that they first come in ascending order.
pub(super) fn rename_in_order(labels: &mut [u8]) {
    let mut met = Vec::new();
    for label in labels {
        if !met.contains(label) {
            met.push(*label);
        }
        *label = met.iter().take_while(|&earlier| earlier != label).count() as u8 + 1;
    }
}
