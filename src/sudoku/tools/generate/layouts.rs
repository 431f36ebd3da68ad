//! Random cages, and random jigsaw regions.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::runtime::{Halt, Halted, Meter};
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::sudoku::tools::probe::Probe;

/// As in printed killers, most cages have two to four cells.
const CAGE_SIZES: [usize; 10] = [2, 2, 2, 3, 3, 3, 3, 4, 4, 5];
/// A cell that is left over may make a cage this large.
const LARGEST_CAGE: usize = 6;
/// While cages are split to make a killer unique, this many single cells for each row may join another cage.
const JOINS_PER_ROW: usize = 12;
/// A killer that takes more nodes than this to check is made easier.
const CHECK_NODES: u64 = 10_000;
/// The exchanges that are tried for each cell. After so many, little of the boxes is left.
const EXCHANGES_PER_CELL: usize = 8;

/// The cells that are connected to the first one through shared edges.
fn first_component(cells: &[Cell]) -> Vec<Cell> {
    let Some(&first) = cells.first() else { return Vec::new() };
    let mut reached = vec![first];
    let mut next = 0;
    while let Some(&current) = reached.get(next) {
        for &cell in cells {
            if cell.touches(current) && !reached.contains(&cell) {
                reached.push(cell);
            }
        }
        next += 1;
    }
    reached
}

/// Cages that fill the grid, and in which the solution repeats no value.
pub(super) fn random_cages(solution: &Grid, rng: &mut ChaCha8Rng) -> Vec<Vec<Cell>> {
    let mut uncaged = Vec::from_iter(solution.cells());
    uncaged.shuffle(rng);
    let mut cages = Vec::<Vec<Cell>>::new();
    while let Some(first) = uncaged.pop() {
        let drawn_size = *CAGE_SIZES.choose(rng).expect("there are sizes");
        let size = drawn_size.min(solution.side() - 1);
        let mut cage = vec![first];
        while cage.len() < size
            && let Some(index) = uncaged.iter().position(|&cell| can_join(&cage, cell, solution))
        {
            cage.push(uncaged.remove(index));
        }
        add_cage(&mut cages, cage, solution);
    }
    cages
}

fn can_join(cage: &[Cell], cell: Cell, solution: &Grid) -> bool {
    cage.iter().any(|member| member.touches(cell))
        && cage.iter().all(|&member| solution.get(member) != solution.get(cell))
}

/// A cage of one cell is as good as a given, so the cell joins a neighbouring cage if it can.
fn add_cage(cages: &mut Vec<Vec<Cell>>, cage: Vec<Cell>, solution: &Grid) {
    if let [cell] = cage[..] {
        let hosts = cages
            .iter_mut()
            .filter(|host| host.len() < LARGEST_CAGE && can_join(host, cell, solution));
        if let Some(smallest) = hosts.min_by_key(|host| host.len()) {
            smallest.push(cell);
            return;
        }
    }
    cages.push(cage);
}

/// Cuts a cell off a cage, with a neighbour if the cage is large. Each piece is connected.
fn split_cage(cage: &[Cell], cell: Cell) -> Vec<Vec<Cell>> {
    let mut piece = vec![cell];
    if cage.len() > 3
        && let Some(&neighbour) = cage.iter().find(|member| member.touches(cell))
    {
        piece.push(neighbour);
    }
    let mut pieces = Vec::new();
    let mut rest = cage.to_vec();
    loop {
        rest.retain(|member| !piece.contains(member));
        pieces.push(piece);
        if rest.is_empty() {
            return pieces;
        }
        piece = first_component(&rest);
    }
}

/// Takes out the cage of one of these cells, and returns its pieces when it is split at that cell.
fn take_pieces(cages: &mut Vec<Vec<Cell>>, cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let with_cage_index = |cell: Cell| {
        let index = cages.iter().position(|cage| cage.contains(&cell))?;
        Some((cell, index))
    };
    let choices = cells.into_iter().filter_map(with_cage_index);
    // Taking the largest cage makes the fewest tiny ones.
    let largest = choices.max_by_key(|&(_, index)| cages[index].len());
    let (cell, index) = largest.expect("every cell is in a cage");
    split_cage(&cages.swap_remove(index), cell)
}

impl Probe<'_> {
    /// The rules of a full grid, with random cages added that leave no other solution.
    pub fn killer_rules(&mut self, full: &Puzzle, rng: &mut ChaCha8Rng) -> Result<Rules, Halt> {
        let solution = full.givens();
        let mut cages = random_cages(solution, rng);
        // A cell that joins another cage may let in another solution, so in the end cages only get smaller.
        let mut joins_left = JOINS_PER_ROW * solution.side();
        loop {
            let mut plan = full.rules().plan().clone();
            for cage in &cages {
                plan = plan.cage(cage.iter().copied(), Some(solution.sum(cage)));
            }
            // If the cages pass a limit on rules, the puzzle has to be made with givens instead.
            let Ok(rules) = plan.build() else { return Ok(full.rules().clone()) };
            let puzzle = Puzzle::empty(&rules);
            let solutions = self.attempt(CHECK_NODES, |probe| probe.first_two(&puzzle))?;
            let mut cells_to_split = match solutions {
                Some(solutions) => match solutions.iter().find(|&grid| grid != solution) {
                    Some(rival) => rival.differences(solution),
                    None => return Ok(rules),
                },
                // The check took too long. Smaller cages make it easier, wherever they are.
                None => solution.cells().sample(rng, solution.side()),
            };
            cells_to_split.shuffle(rng);
            let mut pieces = take_pieces(&mut cages, cells_to_split);
            // Single cells go first, so that they do not join the rest of their old cage.
            pieces.sort_by_key(Vec::len);
            for piece in pieces {
                if piece.len() == 1 && joins_left > 0 {
                    joins_left -= 1;
                    add_cage(&mut cages, piece, solution);
                } else {
                    cages.push(piece);
                }
            }
        }
    }
}

/// The label of each cell's jigsaw region. The regions start as the boxes, or else the rows, and then
/// exchange cells at random in ways that leave them connected. If `solution` is given, only cells
/// that have the same value in it are exchanged, so that it remains a solution.
pub(super) fn random_regions(
    side: usize,
    solution: Option<&Grid>,
    rng: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Vec<Option<u16>>, Halted> {
    let plain_rules = Rules::builder(side);
    let geometry = plain_rules.geometry();
    let box_or_row =
        |cell: usize| plain_rules.region(Cell::at(cell, side)).unwrap_or((cell / side) as u16);
    let mut labels = Vec::from_iter((0..side * side).map(|cell| Some(box_or_row(cell))));
    let index = |cell: Cell| cell.row * side + cell.column;
    let mut exchanges = EXCHANGES_PER_CELL * side * side;
    if solution.is_some() {
        // Only one partner in `side` has the right value.
        exchanges *= side;
    }
    for _ in 0..exchanges {
        meter.busy(side * side)?;
        let cell = Cell::at(rng.random_range(0..side * side), side);
        let old_label = labels[index(cell)];
        let labels_beside = geometry.neighbours(cell).map(|neighbour| labels[index(neighbour)]);
        let new_label = labels_beside.filter(|&label| label != old_label).choose(rng);
        let Some(new_label) = new_label else { continue };
        let is_partner = |&partner: &Cell| {
            labels[index(partner)] == new_label
                && solution.is_none_or(|grid| grid.get(partner) == grid.get(cell))
                && geometry
                    .neighbours(partner)
                    .any(|neighbour| labels[index(neighbour)] == old_label)
        };
        let Some(partner) = Cell::all(side).filter(is_partner).choose(rng) else { continue };
        labels.swap(index(cell), index(partner));
        let is_connected = |label| {
            let region =
                Vec::from_iter(Cell::all(side).filter(|&cell| labels[index(cell)] == label));
            first_component(&region).len() == side
        };
        if !is_connected(old_label) || !is_connected(new_label) {
            labels.swap(index(cell), index(partner));
        }
    }
    Ok(labels)
}
