//! The houses of some rules, and which cells see each other. Cells, digits and houses are numbered from 0.

use std::sync::{Arc, LazyLock};

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Rules, Variant};

/// A set of the *spots* of a house: the positions of its cells, in reading order.
pub(super) type Spots = u64;

/// In the order in which houses are looked at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HouseKind {
    /// A box, or the region of a jigsaw.
    Box,
    Column,
    Row,
    DisjointGroup,
    /// One of a windoku's windows, or of the houses that those imply.
    Window,
    Extra,
    Diagonal,
}

impl HouseKind {
    pub fn is_line(self) -> bool {
        matches!(self, Self::Row | Self::Column)
    }
}

pub(super) struct House {
    pub kind: HouseKind,
    /// Ascending.
    pub cells: Vec<usize>,
}

/// Two houses that share at least two cells.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub base: usize,
    pub cover: usize,
    /// The shared cells, as spots of the base.
    pub base_spots: Spots,
    /// The shared cells, as spots of the cover.
    pub cover_spots: Spots,
}

/// The lines of a square. Spot `n` of each base lies in cover `n`, and spot `n` of each cover in base `n`.
pub(super) struct Square {
    pub bases: Vec<usize>,
    pub covers: Vec<usize>,
}

pub(crate) struct Tables {
    pub(super) value_count: usize,
    /// Whether there is nothing but rows, columns and boxes.
    pub(super) is_plain: bool,
    /// Sorted by their kinds.
    pub(super) houses: Vec<House>,
    /// For each cell, its houses and its spot in each: the box, the row, the column and any others.
    pub(super) houses_of: Vec<SmallVec<[(usize, usize); 4]>>,
    /// For each cell, the cells that it *sees*: those that may not repeat its value. Those of its box come first,
    /// then those of its row, and so on.
    pub(super) peers: Vec<Vec<usize>>,
    /// For each cell, the peers with which it shares no house.
    pub(super) further_peers: Vec<Vec<usize>>,
    /// For each cell, the peers that may not have a consecutive value either.
    pub(super) neighbours: Vec<Vec<usize>>,
    /// Those of a box with a line come first. None has a diagonal.
    pub(super) crossings: Vec<Crossing>,
    /// Each square twice: with its columns as the bases, and with its rows.
    pub(super) squares: Vec<Square>,
    /// A bit for each two cells.
    sight: FixedBitSet,
}

static STANDARD: LazyLock<Arc<Tables>> = LazyLock::new(|| Tables::new(&Rules::standard()).into());

impl Tables {
    pub fn of(rules: &Rules) -> Arc<Self> {
        if rules.is_standard() { STANDARD.clone() } else { Self::new(rules).into() }
    }

    fn new(rules: &Rules) -> Self {
        let layout = rules.layout();
        let cell_count = layout.cell_count;
        let houses = houses(rules);
        let mut houses_of = vec![SmallVec::<[(usize, usize); 4]>::new(); cell_count];
        for (number, house) in houses.iter().enumerate() {
            for (spot, &cell) in house.cells.iter().enumerate() {
                houses_of[cell].push((number, spot));
            }
        }
        for of_cell in &mut houses_of {
            of_cell.sort_by_key(|&(house, _)| match houses[house].kind {
                HouseKind::Box => 0,
                HouseKind::Row => 1,
                _ => 2,
            });
        }

        let mut sight = FixedBitSet::with_capacity(cell_count * cell_count);
        let mut peers = Vec::new();
        let mut further_peers = Vec::new();
        for (cell, of_cell) in houses_of.iter().enumerate() {
            let mut is_new = |&peer: &usize| peer != cell && !sight.put(cell * cell_count + peer);
            let in_houses = of_cell.iter().flat_map(|&(house, _)| &houses[house].cells);
            let mut all = Vec::from_iter(in_houses.copied().filter(&mut is_new));
            let further = Vec::from_iter(layout.peers(cell).filter(&mut is_new));
            all.extend(&further);
            peers.push(all);
            further_peers.push(further);
        }

        let mut neighbours = vec![Vec::new(); cell_count];
        for pair in &layout.constraints.apart {
            let [first, second] = pair.map(usize::from);
            neighbours[first].push(second);
            neighbours[second].push(first);
        }
        Self {
            value_count: layout.value_count,
            is_plain: rules.is_plain(),
            crossings: crossings(&houses, &houses_of),
            squares: squares(&houses),
            houses,
            houses_of,
            peers,
            further_peers,
            neighbours,
            sight,
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.peers.len()
    }

    #[inline]
    pub(super) fn sees(&self, cell: usize, other: usize) -> bool {
        self.sight.contains(cell * self.cell_count() + other)
    }

    /// The cells that see every one of `cells`, which must not be empty.
    pub(super) fn seeing_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let sees_the_rest = |&peer: &usize| cells[1..].iter().all(|&cell| self.sees(peer, cell));
        self.peers[cells[0]].iter().copied().filter(sees_the_rest)
    }

    /// The houses that contain every one of `cells`, which must not be empty, each with the spots of those cells.
    pub(super) fn houses_with(&self, cells: &[usize]) -> impl Iterator<Item = (usize, Spots)> {
        self.houses_of[cells[0]].iter().filter_map(move |&(house, _)| {
            let mut spots = 0;
            for cell in cells {
                spots |= 1 << self.houses[house].cells.binary_search(cell).ok()?;
            }
            Some((house, spots))
        })
    }

    /// The cells at these spots of a house.
    #[inline]
    pub(super) fn cells_at(
        &self,
        house: usize,
        spots: Spots,
    ) -> impl Iterator<Item = usize> + Clone {
        let cells = &self.houses[house].cells;
        let all_spots = (1 << cells.len()) - 1;
        crate::runtime::ones(spots & all_spots).map(move |spot| cells[spot])
    }
}

fn houses(rules: &Rules) -> Vec<House> {
    let layout = rules.layout();
    // Without rows and columns that are houses, the windows imply nothing.
    let implies_windows = rules.has(Variant::Windoku) && layout.lines().count() == 2;
    let windows = if implies_windows { all_windows(rules.side()) } else { Vec::new() };
    let mut houses = Vec::from_iter(
        windows.iter().map(|cells| House { kind: HouseKind::Window, cells: cells.clone() }),
    );
    for numbers in &layout.houses {
        let mut cells = Vec::from_iter(numbers.iter().map(|&cell| usize::from(cell)));
        cells.sort_unstable();
        if !windows.contains(&cells) {
            houses.push(House { kind: kind_of(&cells, rules), cells });
        }
    }
    houses.sort_by_key(|house| house.kind);
    houses
}

fn kind_of(numbers: &[usize], rules: &Rules) -> HouseKind {
    let cells = Vec::from_iter(numbers.iter().map(|&cell| rules.geometry().cell(cell)));
    let first = cells[0];
    let all = |test: &dyn Fn(Cell) -> bool| cells.iter().all(|&cell| test(cell));
    let is_on_a_diagonal =
        |cell: Cell| cell.row.abs_diff(first.row) == cell.column.abs_diff(first.column);
    let shares_a_region = |cell: Cell| rules.region(cell) == rules.region(first);
    if all(&|cell| cell.row == first.row) {
        HouseKind::Row
    } else if all(&|cell| cell.column == first.column) {
        HouseKind::Column
    } else if rules.region(first).is_some() && all(&shares_a_region) {
        HouseKind::Box
    } else if all(&is_on_a_diagonal) {
        HouseKind::Diagonal
    } else if rules.has(Variant::Disjoint) && all(&|cell| cell == first || !shares_a_region(cell)) {
        HouseKind::DisjointGroup
    } else {
        HouseKind::Extra
    }
}

/// A windoku's windows, with the houses that they imply: the lines between the windows count as one more
/// band, and as one more stack.
fn all_windows(side: usize) -> Vec<Vec<usize>> {
    let size = side.isqrt();
    let band =
        |line: usize| if line.is_multiple_of(size + 1) { size - 1 } else { line / (size + 1) };
    let mut windows = vec![Vec::new(); side];
    for cell in 0..side * side {
        windows[size * band(cell / side) + band(cell % side)].push(cell);
    }
    windows
}

fn crossings(houses: &[House], houses_of: &[SmallVec<[(usize, usize); 4]>]) -> Vec<Crossing> {
    let mut crossings = Vec::<Crossing>::new();
    for (base, house) in houses.iter().enumerate() {
        let first_of_base = crossings.len();
        for (base_spot, &cell) in house.cells.iter().enumerate() {
            for &(cover, cover_spot) in houses_of[cell].iter().filter(|&&(cover, _)| cover != base)
            {
                let known =
                    (first_of_base..crossings.len()).find(|&index| crossings[index].cover == cover);
                let index = known.unwrap_or_else(|| {
                    crossings.push(Crossing { base, cover, base_spots: 0, cover_spots: 0 });
                    crossings.len() - 1
                });
                crossings[index].base_spots |= 1 << base_spot;
                crossings[index].cover_spots |= 1 << cover_spot;
            }
        }
    }
    let kinds = |crossing: &Crossing| [houses[crossing.base].kind, houses[crossing.cover].kind];
    crossings.retain(|crossing| {
        crossing.base_spots.count_ones() > 1 && !kinds(crossing).contains(&HouseKind::Diagonal)
    });
    crossings.sort_by_key(|crossing| {
        let [base, cover] = kinds(crossing);
        (base.max(cover) > HouseKind::Row, !cover.is_line(), base, cover)
    });
    crossings
}

/// A square starts where a row and a column start in one cell. A Samurai has five.
fn squares(houses: &[House]) -> Vec<Square> {
    let starting_at = |kind: HouseKind, cell: usize| {
        houses.iter().position(|house| house.kind == kind && house.cells[0] == cell)
    };
    let square_of = |top: &House| {
        let columns = top.cells.iter().map(|&cell| starting_at(HouseKind::Column, cell));
        let columns: Vec<usize> = columns.collect::<Option<_>>()?;
        let rows = houses[columns[0]].cells.iter().map(|&cell| starting_at(HouseKind::Row, cell));
        let rows: Vec<usize> = rows.collect::<Option<_>>()?;
        let meets_each_column = |(spot, &row): (usize, &usize)| {
            houses[row]
                .cells
                .iter()
                .copied()
                .eq(columns.iter().map(|&column| houses[column].cells[spot]))
        };
        rows.iter().enumerate().all(meets_each_column).then_some([
            Square { bases: columns.clone(), covers: rows.clone() },
            Square { bases: rows.clone(), covers: columns.clone() },
        ])
    };
    houses
        .iter()
        .filter(|house| house.kind == HouseKind::Row)
        .filter_map(square_of)
        .flatten()
        .collect()
}
