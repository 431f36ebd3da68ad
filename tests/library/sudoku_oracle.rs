//! A naive 9×9 solver that shares no code with the library.

/// For each cell, a bit for each value that its pencil marks allow.
pub type Marks = [u16; 81];

pub const UNMARKED: Marks = [0b11_1111_1110; 81];

/// A bit for each value that the cell's row, column and box have elsewhere.
pub fn seen(grid: &[u8], cell: usize) -> u16 {
    let row = cell / 9;
    let column = cell % 9;
    let in_box = |i: usize| (row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3;
    let peers = (0..9).flat_map(|i| [row * 9 + i, i * 9 + column, in_box(i)]);
    peers.filter(|&other| other != cell).fold(0, |set, other| set | 1 << grid[other])
}

/// Up to `most` solutions, in ascending order. `None` if that takes more than so many steps.
pub fn some_solutions(
    givens: &[u8],
    marks: &Marks,
    most: usize,
    most_steps: usize,
) -> Option<Vec<Vec<u8>>> {
    let allowed = |grid: &[u8], cell: usize| marks[cell] & !seen(grid, cell);
    let fits = |cell: usize| givens[cell] == 0 || allowed(givens, cell) >> givens[cell] & 1 == 1;
    let mut open = Vec::new();
    if (0..81).all(fits) {
        open.push(givens.to_vec());
    }
    let mut found = Vec::new();
    let mut steps = 0;
    while found.len() < most
        && let Some(mut grid) = open.pop()
    {
        if steps == most_steps {
            return None;
        }
        steps += 1;
        let blanks = (0..81).filter(|&cell| grid[cell] == 0);
        let choices = blanks.map(|cell| (cell, allowed(&grid, cell)));
        let Some((cell, values)) = choices.min_by_key(|(_, values)| values.count_ones()) else {
            found.push(grid);
            continue;
        };
        for value in (1..=9).filter(|value| values >> value & 1 == 1) {
            grid[cell] = value;
            open.push(grid.clone());
        }
    }
    found.sort();
    Some(found)
}

/// Every solution, in ascending order.
pub fn solutions(givens: &[u8]) -> Vec<Vec<u8>> {
    some_solutions(givens, &UNMARKED, usize::MAX, usize::MAX).unwrap()
}
