//! The matrix under rules that are more than houses. No cell is left out of it.
//!
//! - A *group* has a secondary item for each value.
//! - Two cells that are *apart* have a secondary item for each two consecutive values. Either cell
//!   uses that item for either value.
//! - A *choice* has a primary item, with an option for each of its sets. It also has a primary item
//!   for each value, which is covered either by a cell that holds the value or by a set that lacks it.
//!
//! All other constraints are [automata](super::automata), whose items and options come last, but for those of
//! [regions](super::regions) that the solver must find.
//!
//! Where a choice lies within a house, its set rather than its cells covers the house's items. The
//! search then sees which sets can share a house before it places any of their values.

use super::automata::{Automata, FirstItems};
use super::regions::Regions;
use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halt, Meter};
use crate::sudoku::constraints::{Choice, Constraints, Layout};
use crate::sudoku::grid::digits::{self, Digits};

/// Returns the matrix, and the cell and value of each option that is a placement. The placements
/// are the first options.
pub(super) fn encode(
    layout: &Layout,
    cells: &[Digits],
    meter: &mut Meter,
) -> Result<(Matrix, Vec<(u16, u8)>), Halt> {
    let value_count = layout.value_count;
    let Constraints { groups, choices, apart, others } = &layout.constraints;
    let automata = Automata::new(others, cells, meter)?;
    let regions = layout
        .partition()
        .map(|partition| Regions::new(partition, cells, value_count, meter))
        .transpose()?;
    let items = Items::new(layout, &automata, regions.as_ref());
    let mut matrix = Matrix::new(items.first_group, items.end - items.first_group);

    // Per cell, the runs that it takes part in.
    let mut runs: Vec<Vec<Run>> = Vec::with_capacity(cells.len());
    for houses in &layout.houses_of {
        runs.push(houses.iter().map(|&house| items.house(house)).collect());
    }
    let mut houses_of_choices = Vec::new();
    for (number, choice) in choices.iter().enumerate() {
        let houses = houses_around(choice, &runs, &items);
        for &cell in &choice.cells {
            let cell_runs = &mut runs[usize::from(cell)];
            cell_runs.retain(|run| !houses.contains(run));
            cell_runs.push(items.choice_values(number));
        }
        houses_of_choices.push(houses);
    }
    for (number, group) in groups.iter().enumerate() {
        for &cell in group {
            runs[usize::from(cell)].push(items.first_group + value_count * number);
        }
    }
    let apart_runs = apart_runs(apart, layout, &items);

    let mut placements = Vec::new();
    for (cell, &candidates) in cells.iter().enumerate() {
        for value in digits::values(candidates) {
            let offset = usize::from(value - 1);
            matrix.push(cell as u32, PLAIN);
            matrix.extend(runs[cell].iter().map(|run| (run + offset) as u32));
            // The value is consecutive with the one below it and with the one above it.
            let steps = offset.saturating_sub(1)..(offset + 1).min(value_count - 1);
            for run in &apart_runs[cell] {
                matrix.extend(steps.clone().map(|step| (run + step) as u32));
            }
            if !others.is_empty() {
                matrix.push((items.first_value + cell) as u32, value.into());
            }
            matrix.end_option(0);
            placements.push((cell as u16, value));
        }
    }
    for (number, choice) in choices.iter().enumerate() {
        for &set in &choice.sets {
            let lacking = digits::all(value_count) & !set;
            matrix.push(items.choice(number) as u32, PLAIN);
            matrix.extend(items_of_values(items.choice_values(number), lacking));
            for &house in &houses_of_choices[number] {
                matrix.extend(items_of_values(house, set));
            }
            matrix.end_option(0);
        }
    }
    let first_items = FirstItems {
        layer: items.first_layer as u32,
        cell_value: items.first_value as u32,
        joint: items.first_joint as u32,
    };
    automata.write(&first_items, &mut matrix);
    if let Some(regions) = regions {
        regions.write(
            items.first_of_regions,
            items.first_value_in_region,
            items.first_value,
            &mut matrix,
        );
    }
    Ok((matrix, placements))
}

/// A *run* is consecutive items, one for each value. It is known by its first item.
type Run = usize;

/// Where each kind of item begins. The cells are first, and the secondary items begin with the groups.
struct Items {
    value_count: usize,
    first_house: usize,
    first_choice: usize,
    first_layer: usize,
    first_of_regions: usize,
    first_group: usize,
    first_pair: usize,
    first_value: usize,
    first_joint: usize,
    first_value_in_region: usize,
    end: usize,
}

impl Items {
    fn new(layout: &Layout, automata: &Automata, regions: Option<&Regions<'_>>) -> Self {
        let Constraints { groups, choices, apart, others } = &layout.constraints;
        let value_count = layout.value_count;
        let cells = layout.cell_count;
        let first_house = cells;
        let first_choice = first_house + value_count * layout.houses.len();
        let first_layer = first_choice + (value_count + 1) * choices.len();
        let first_of_regions = first_layer + automata.layers();
        let first_group = first_of_regions + regions.map_or(0, Regions::primaries);
        let first_pair = first_group + value_count * groups.len();
        let first_value = first_pair + value_count * apart.len();
        let first_joint = if others.is_empty() { first_value } else { first_value + cells };
        let first_value_in_region = first_joint + automata.joints();
        let end = first_value_in_region + regions.map_or(0, Regions::secondaries);
        Self {
            value_count,
            first_house,
            first_choice,
            first_layer,
            first_of_regions,
            first_group,
            first_pair,
            first_value,
            first_joint,
            first_value_in_region,
            end,
        }
    }

    fn house(&self, house: u16) -> Run {
        self.first_house + self.value_count * usize::from(house)
    }

    /// The item that the sets of a choice compete for.
    fn choice(&self, number: usize) -> usize {
        self.first_choice + (self.value_count + 1) * number
    }

    fn choice_values(&self, number: usize) -> Run {
        self.choice(number) + 1
    }
}

/// The runs of the houses that all cells of a choice still take part in.
fn houses_around(choice: &Choice, runs: &[Vec<Run>], items: &Items) -> Vec<Run> {
    let Some(&first_cell) = choice.cells.first() else { return Vec::new() };
    let mut houses = runs[usize::from(first_cell)].clone();
    houses.retain(|run| {
        let is_house = *run < items.first_choice;
        is_house && choice.cells.iter().all(|&cell| runs[usize::from(cell)].contains(run))
    });
    houses
}

/// Per cell, a run for each pair of cells that are apart and that it belongs to.
fn apart_runs(apart: &[[u16; 2]], layout: &Layout, items: &Items) -> Vec<Vec<Run>> {
    let mut runs = vec![Vec::new(); layout.cell_count];
    for (number, pair) in apart.iter().enumerate() {
        // Equal values would share an item, which is right only where they are barred anyway.
        debug_assert!(layout.are_peers(pair[0].into(), pair[1].into()));
        for &cell in pair {
            runs[usize::from(cell)].push(items.first_pair + layout.value_count * number);
        }
    }
    runs
}

/// The items of a run that stand for these values.
fn items_of_values(run: Run, values: Digits) -> impl Iterator<Item = u32> {
    digits::values(values).map(move |value| (run + usize::from(value - 1)) as u32)
}
