//! The canonical form of a plain 4×4 or 6×6. These have so few arrangements that all are tried.

use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// The sides that have such a form.
pub(super) const SMALL_SIDES: [usize; 2] = [4, 6];

/// The least of the equivalents of a plain puzzle.
pub(super) fn least_equivalent(puzzle: &Puzzle) -> Puzzle {
    let side = puzzle.rules().side();
    let (height, width) = puzzle.rules().box_shape().unwrap_or((1, 1));
    let values = puzzle.givens.values();
    let mut grids = vec![values.to_vec()];
    // Transposing keeps the boxes only if they are square.
    if height == width {
        grids.push((0..side * side).map(|cell| values[cell % side * side + cell / side]).collect());
    }
    let row_orders = orders(side, height);
    let column_orders = orders(side, width);
    let mut least = vec![u8::MAX; side * side];
    for grid in &grids {
        for rows in &row_orders {
            for columns in &column_orders {
                let arranged = rows
                    .iter()
                    .flat_map(|row| columns.iter().map(move |column| grid[side * row + column]));
                if relabelled(arranged.clone()).lt(least.iter().copied()) {
                    least = relabelled(arranged).collect();
                }
            }
        }
    }
    Puzzle::under(puzzle.rules(), Grid::new(side, &least))
}

/// Numbers the values in the order in which they first appear.
fn relabelled(values: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    let mut labels = [0; 7];
    let mut used = 0;
    values.map(move |value| {
        let label = &mut labels[usize::from(value)];
        if value != 0 && *label == 0 {
            used += 1;
            *label = used;
        }
        *label
    })
}

/// Every order of the lines that keeps each run of `group_size` together.
fn orders(side: usize, group_size: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::<usize>::new()];
    for place in 0..side {
        let mut longer = Vec::new();
        for order in &orders {
            let may_follow = |&line: &usize| {
                !order.contains(&line)
                    && (place.is_multiple_of(group_size)
                        || line / group_size == order[place - 1] / group_size)
            };
            longer.extend((0..side).filter(may_follow).map(|line| [&order[..], &[line]].concat()));
        }
        orders = longer;
    }
    orders
}
