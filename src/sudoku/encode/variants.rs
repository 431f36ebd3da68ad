//! The matrix under rules that are more than houses. No cell is left out of it.
//!
//! - A *group* has a secondary item for each value.
//! - Two cells that are *apart* have one for each `v`, which both use for `v` and for `v + 1`.
//! - A *choice* has a primary item of its own, with an option for each of its sets. It also has one
//!   for each value, which is covered either by a cell that holds it or by a set that lacks it.
//!
//! All other constraints are [automata](super::automata), whose items and options come last.
//!
//! Where a choice lies within a house, its set rather than its cells covers the house's items. The
//! search then sees which sets can share a house before it places any of their values.

use super::automata::Automata;
use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halt, Meter};
use crate::sudoku::constraints::{Constraints, Layout};
use crate::sudoku::grid::digits::{self, Digits};

/// Returns the matrix, and the cell and value of each option that is a placement. Those come first.
pub(super) fn encode(
    layout: &Layout,
    cells: &[Digits],
    meter: &mut Meter,
) -> Result<(Matrix, Vec<(u16, u8)>), Halt> {
    let side = layout.side;
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let automata = Automata::new(others, cells, meter)?;
    let first_choice = cells.len() + side * layout.houses.len();
    let first_layer = first_choice + (side + 1) * choices.len();
    let first_group = first_layer + automata.layers();
    let first_pair = first_group + side * groups.len();
    let first_value = first_pair + side * apart.len();
    let first_joint = first_value + if others.is_empty() { 0 } else { cells.len() };
    let mut matrix = Matrix::new(first_group, first_joint + automata.joints() - first_group);
    let house_items = |house: u16| cells.len() + side * usize::from(house);

    // Per cell, the first of each run of items that has one for each value.
    let mut runs: Vec<Vec<usize>> = layout
        .houses_of
        .iter()
        .map(|houses| houses.iter().copied().map(house_items).collect())
        .collect();
    let mut taken_over = Vec::new();
    for (number, choice) in choices.iter().enumerate() {
        let members = choice.cells.iter().map(|&cell| usize::from(cell));
        let mut shared = members.clone().next().map_or(Vec::new(), |cell| runs[cell].clone());
        shared.retain(|&run| {
            run < first_choice && members.clone().all(|cell| runs[cell].contains(&run))
        });
        for cell in members {
            runs[cell].retain(|run| !shared.contains(run));
            runs[cell].push(first_choice + (side + 1) * number + 1);
        }
        taken_over.push(shared);
    }
    for (number, group) in groups.iter().enumerate() {
        group.iter().for_each(|&cell| runs[usize::from(cell)].push(first_group + side * number));
    }
    let mut pairs = vec![Vec::new(); cells.len()];
    for (number, pair) in apart.iter().enumerate() {
        // Equal values would share an item, which is right only where they are barred anyway.
        debug_assert!(layout.are_peers(pair[0].into(), pair[1].into()));
        pair.iter().for_each(|&cell| pairs[usize::from(cell)].push(first_pair + side * number));
    }

    let mut placements = Vec::new();
    for (cell, &candidates) in cells.iter().enumerate() {
        for value in digits::values(candidates) {
            let offset = usize::from(value - 1);
            matrix.push(cell as u32, PLAIN);
            matrix.extend(runs[cell].iter().map(|run| (run + offset) as u32));
            let steps = offset.saturating_sub(1)..(offset + 1).min(side - 1);
            matrix.extend(
                pairs[cell]
                    .iter()
                    .flat_map(|run| steps.clone().map(move |step| (run + step) as u32)),
            );
            if !others.is_empty() {
                matrix.push((first_value + cell) as u32, value.into());
            }
            matrix.end_option(0);
            placements.push((cell as u16, value));
        }
    }
    for (number, (choice, houses)) in choices.iter().zip(taken_over).enumerate() {
        let own = first_choice + (side + 1) * number;
        for &set in &choice.sets {
            let run = |first: usize, set| {
                digits::values(set).map(move |v| (first + usize::from(v - 1)) as u32)
            };
            matrix.push(own as u32, PLAIN);
            matrix.extend(run(own + 1, digits::all(side) & !set));
            matrix.extend(houses.iter().flat_map(|&house| run(house, set)));
            matrix.end_option(0);
        }
    }
    automata.write([first_layer, first_value, first_joint].map(|item| item as u32), &mut matrix);
    Ok((matrix, placements))
}
