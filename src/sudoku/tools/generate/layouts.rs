//! Random cages, and random jigsaw regions.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::runtime::{Halt, Halted, Meter};
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::sudoku::tools::probe::Probe;

/// As in printed killers, most cages have two to four cells.
const CAGE_SIZES: [usize; 10] = [2, 2, 2, 3, 3, 3, 3, 4, 4, 5];
/// A cell that is left over may make a cage this large.
const LARGEST_CAGE: usize = 6;
/// A killer that takes more nodes than this to check is made easier.
const CHECK_NODES: u64 = 10_000;
/// The exchanges that are tried for each cell. After so many, little of the boxes is left.
const EXCHANGES_PER_CELL: usize = 8;

/// The cells that hang together with the first.
fn piece(cells: &[Cell]) -> Vec<Cell> {
    let mut reached = Vec::from_iter(cells.first().copied());
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        let more = Vec::from_iter(
            cells.iter().filter(|other| other.touches(cell) && !reached.contains(other)),
        );
        reached.extend(more);
        next += 1;
    }
    reached
}

/// Cages that fill the grid, and in which the solution repeats no value.
fn cages(solution: &Grid, rng: &mut ChaCha8Rng) -> Vec<Vec<Cell>> {
    let mut free = Vec::from_iter(solution.cells());
    let mut cages = Vec::<Vec<Cell>>::new();
    let fits = |cage: &[Cell], cell: Cell| {
        cage.iter().any(|own| own.touches(cell))
            && cage.iter().all(|&own| solution.get(own) != solution.get(cell))
    };
    free.shuffle(rng);
    while let Some(first) = free.pop() {
        let mut cage = vec![first];
        let size = CAGE_SIZES.choose(rng).map_or(0, |&own| own.min(solution.side() - 1));
        while cage.len() < size
            && let Some(place) = free.iter().position(|&cell| fits(&cage, cell))
        {
            cage.push(free.remove(place));
        }
        // A cage of one cell is a given in disguise.
        let hosts = cages
            .iter_mut()
            .filter(|own| cage.len() == 1 && own.len() < LARGEST_CAGE && fits(own, first));
        match hosts.min_by_key(|own| own.len()) {
            Some(host) => host.push(first),
            None => cages.push(cage),
        }
    }
    cages
}

/// Cuts this cell off a cage, with a neighbour if the cage is large. Each piece hangs together.
fn pieces(cage: &[Cell], cell: Cell) -> Vec<Vec<Cell>> {
    let partner = cage.iter().copied().find(|other| other.touches(cell)).filter(|_| cage.len() > 3);
    let mut pieces = vec![Vec::from_iter([cell].into_iter().chain(partner))];
    let mut rest = cage.to_vec();
    loop {
        rest.retain(|own| !pieces[pieces.len() - 1].contains(own));
        if rest.is_empty() {
            return pieces;
        }
        pieces.push(piece(&rest));
    }
}

impl Probe<'_> {
    /// The rules of a full grid, with cages that leave no other solution.
    pub fn caged(&mut self, full: &Puzzle, rng: &mut ChaCha8Rng) -> Result<Rules, Halt> {
        let solution = full.givens();
        let mut cages = cages(full.givens(), rng);
        loop {
            let plan = cages.iter().fold(full.rules().plan().clone(), |plan, own| {
                plan.cage(own.iter().copied(), Some(solution.sum(own)))
            });
            // Where they would pass a limit on rules, givens have to do their work.
            let Ok(rules) = plan.build() else { return Ok(full.rules().clone()) };
            let puzzle = Puzzle::empty(&rules);
            let cells = match self.attempt(CHECK_NODES, |probe| probe.first(&puzzle, None, 2))? {
                Some(found) => match found.iter().find(|&own| own != solution) {
                    Some(rival) => rival.differences(solution),
                    None => return Ok(rules),
                },
                // Smaller cages make it easier to check, wherever they are.
                None => solution.cells().sample(rng, solution.side()),
            };
            // Cutting the largest cage makes the fewest tiny ones.
            let place_of = |cell| Some((cages.iter().position(|own| own.contains(&cell))?, cell));
            let largest =
                cells.into_iter().filter_map(place_of).max_by_key(|own| cages[own.0].len());
            let (place, cell) = largest.expect("every cell is in a cage");
            let cage = cages.swap_remove(place);
            cages.extend(pieces(&cage, cell));
        }
    }
}

/// A label for each cell: boxes or rows, worn down by exchanges of cells between two regions that
/// leave both in one piece. Where `solution` is given, only cells with one value in it are exchanged.
pub(super) fn regions(
    side: usize,
    solution: Option<&Grid>,
    rng: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Vec<Option<u16>>, Halted> {
    let boxes = Rules::builder(side);
    let mut labels = Vec::from_iter(
        (0..side * side).map(|cell| boxes.region(cell).or(Some((cell / side) as u16))),
    );
    let index = |cell: Cell| cell.row * side + cell.column;
    for _ in 0..EXCHANGES_PER_CELL * side * side * if solution.is_some() { side } else { 1 } {
        meter.busy(side * side)?;
        let cell = Cell::at(rng.random_range(0..side * side), side);
        let own = labels[index(cell)];
        let beside = cell.neighbours(side).map(|other| labels[index(other)]);
        let Some(other) = beside.filter(|&other| other != own).choose(rng) else { continue };
        let is_partner = |&partner: &Cell| {
            labels[index(partner)] == other
                && solution.is_none_or(|grid| grid.get(partner) == grid.get(cell))
                && partner.neighbours(side).any(|next| labels[index(next)] == own)
        };
        let Some(partner) = Cell::all(side).filter(is_partner).choose(rng) else { continue };
        labels.swap(index(cell), index(partner));
        let is_whole = |label| {
            piece(&Vec::from_iter(Cell::all(side).filter(|&cell| labels[index(cell)] == label)))
                .len()
                == side
        };
        if !is_whole(own) || !is_whole(other) {
            labels.swap(index(cell), index(partner));
        }
    }
    Ok(labels)
}
