//! A naive 9×9 solver that shares no code with the library.

fn fits(grid: &[u8], cell: usize, value: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let in_box = |i: usize| (row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3;
    let seen = (0..9).flat_map(|i| [row * 9 + i, i * 9 + column, in_box(i)]);
    seen.into_iter().all(|other| other == cell || grid[other] != value)
}

fn fill(grid: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
    let Some(cell) = grid.iter().position(|&value| value == 0) else {
        return found.push(grid.clone());
    };
    for value in 1..=9 {
        if fits(grid, cell, value) {
            grid[cell] = value;
            fill(grid, found);
            grid[cell] = 0;
        }
    }
}

/// Every solution, in ascending order.
pub fn solutions(givens: &[u8]) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    if (0..81).all(|cell| givens[cell] == 0 || fits(givens, cell, givens[cell])) {
        fill(&mut givens.to_vec(), &mut found);
    }
    found
}
