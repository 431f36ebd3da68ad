//! The cells of a board, and the values that they take.

use std::ops::RangeInclusive;

use super::Cell;

/// Up to this side, the digits and letters give each value a symbol, and a set of values fits a word.
pub(crate) const LARGEST_SIDE: usize = 36;
/// A set of this many cells has as many words as one of the largest square.
pub(crate) const MOST_CELLS: usize = 1344;
/// The value of `Z`.
pub(crate) const GREATEST_SYMBOL: usize = 35;

/// The top left cells of the five 9×9 grids of a Samurai. The middle one is the third.
pub(crate) const SAMURAI_CORNERS: [Cell; 5] = [
    Cell { row: 0, column: 0 },
    Cell { row: 0, column: 12 },
    Cell { row: 6, column: 6 },
    Cell { row: 12, column: 0 },
    Cell { row: 12, column: 12 },
];

/// The geometry of each side, for the grids that hold no other.
pub(super) static SQUARES: [Geometry; LARGEST_SIDE + 1] = {
    let mut squares = [const { Geometry::square(0) }; LARGEST_SIDE + 1];
    let mut side = 0;
    while side <= LARGEST_SIDE {
        squares[side].rows = side;
        squares[side].columns = side;
        squares[side].value_count = side;
        side += 1;
    }
    squares
};

/// The cells of a board, and the values that they take.
///
/// The *grid* is a rectangle, which may have holes. Groups of *extra cells* lie under it, each after an
/// empty row. They take the same values, and obey only the rules that name them.
///
/// ```
/// use quadrille::sudoku::{Cell, Geometry, Puzzle, Rules};
///
/// let geometry = Geometry::new(2, 3).with_values(0..=2).with_extra_cells(1, 1);
/// let extra = Cell::new(3, 0);
/// let rules = Rules::on(geometry).arrow(&[extra], [Cell::new(0, 0), Cell::new(1, 0)]).build()?;
/// assert_eq!(Puzzle::empty(&rules).count().to_string(), "8");
/// # Ok::<(), quadrille::sudoku::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Geometry {
    rows: usize,
    columns: usize,
    least: u8,
    value_count: usize,
    /// In reading order.
    holes: Vec<Cell>,
    extra_groups: Vec<ExtraGroup>,
}

/// Extra cells in rows of one length, of which the last may be short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ExtraGroup {
    top: usize,
    columns: usize,
    count: usize,
}

impl ExtraGroup {
    fn cell(self, place: usize) -> Cell {
        Cell::new(self.top + place / self.columns, place % self.columns)
    }

    fn place(self, cell: Cell) -> Option<usize> {
        let row = cell.row.checked_sub(self.top)?;
        let place = row.checked_mul(self.columns)?.checked_add(cell.column)?;
        (cell.column < self.columns && place < self.count).then_some(place)
    }
}

/// The 9×9 with the values from 1 to 9.
impl Default for Geometry {
    fn default() -> Self {
        Self::square(9)
    }
}

impl Geometry {
    /// A rectangle, with the values from 1 to its longer side.
    pub const fn new(rows: usize, columns: usize) -> Self {
        let value_count = if rows > columns { rows } else { columns };
        Self { rows, columns, least: 1, value_count, holes: Vec::new(), extra_groups: Vec::new() }
    }

    /// A square, with the values from 1 to its side.
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// Five 9×9 in a 21×21, of which the middle one shares a box with each of the others.
    pub fn samurai() -> Self {
        let is_within = |line: usize, first: usize| (first..first + 9).contains(&line);
        let is_hole = |cell: &Cell| {
            let has_cell = |corner: &Cell| {
                is_within(cell.row, corner.row) && is_within(cell.column, corner.column)
            };
            !SAMURAI_CORNERS.iter().any(has_cell)
        };
        Self::square(21).with_values(1..=9).with_holes(Cell::all(21).filter(is_hole))
    }

    /// Sets the values, which must start from 0 or from 1.
    pub fn with_values(self, values: RangeInclusive<u8>) -> Self {
        Self { least: *values.start(), value_count: values.len(), ..self }
    }

    /// Takes these cells out of the grid.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Cell>) -> Self {
        let is_inside = |cell: &Cell| cell.row < self.rows && cell.column < self.columns;
        self.holes.extend(holes.into_iter().filter(is_inside));
        self.holes.sort_unstable();
        self.holes.dedup();
        self
    }

    /// Adds a group of `count` extra cells, in rows of `columns`.
    pub fn with_extra_cells(mut self, count: usize, columns: usize) -> Self {
        // A count past the limit stays past it, and cannot overflow.
        let count = count.min(MOST_CELLS + 1);
        if count > 0 {
            let top = self.height().saturating_add(1);
            self.extra_groups.push(ExtraGroup { top, columns: columns.clamp(1, count), count });
        }
        self
    }

    /// The rows of the grid.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The columns of the grid.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The values that a cell may hold.
    pub fn values(&self) -> RangeInclusive<u8> {
        self.least..=self.greatest() as u8
    }

    /// Whether this is a square from 4×4 up, with the values from 1 to its side and nothing more. Most
    /// forms of files hold no other.
    pub fn is_usual(&self) -> bool {
        self.rows >= 4 && *self == Self::square(self.rows)
    }

    /// Every cell in reading order, and so the extra cells last.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let extra = self
            .extra_groups
            .iter()
            .flat_map(|group| (0..group.count).map(|place| group.cell(place)));
        self.grid_cells().chain(extra)
    }

    /// Whether it has any cells beside the grid.
    #[inline]
    pub fn has_extra_cells(&self) -> bool {
        !self.extra_groups.is_empty()
    }

    /// The cells of each group of extra cells.
    pub fn extra_groups(&self) -> Vec<Vec<Cell>> {
        let cells_of =
            |group: &ExtraGroup| (0..group.count).map(|place| group.cell(place)).collect();
        self.extra_groups.iter().map(cells_of).collect()
    }

    /// A cell's position in reading order, if the board has it.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        if cell.row < self.rows {
            let holes_before = self.holes.binary_search(&cell).err()?;
            return (cell.column < self.columns)
                .then(|| cell.row * self.columns + cell.column - holes_before);
        }
        let mut first = self.grid_cell_count();
        for group in &self.extra_groups {
            if let Some(place) = group.place(cell) {
                return Some(first + place);
            }
            first += group.count;
        }
        None
    }

    /// The cell at a position in reading order, which must be below the number of cells.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let Some(mut place) = index.checked_sub(self.grid_cell_count()) else {
            let mut position = index;
            for hole in &self.holes {
                position += usize::from(hole.row * self.columns + hole.column <= position);
            }
            return Cell::at(position, self.columns);
        };
        for group in &self.extra_groups {
            if place < group.count {
                return group.cell(place);
            }
            place -= group.count;
        }
        unreachable!("the index is that of a cell")
    }

    pub(crate) fn grid_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let rectangle =
            (0..self.rows * self.columns).map(|position| Cell::at(position, self.columns));
        rectangle.filter(|&cell| self.is_in_grid(cell))
    }

    pub(crate) fn is_in_grid(&self, cell: Cell) -> bool {
        cell.row < self.rows && self.index(cell).is_some()
    }

    pub(crate) fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    #[inline]
    pub(crate) fn grid_cell_count(&self) -> usize {
        self.rows * self.columns - self.holes.len()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.grid_cell_count() + self.extra_groups.iter().map(|group| group.count).sum::<usize>()
    }

    /// The cells that share an edge with a cell.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        let cells = steps.filter_map(move |(down, across)| cell.moved(down, across));
        cells.filter(|&neighbour| self.index(neighbour).is_some())
    }

    /// The rows of a picture of all cells.
    pub(crate) fn height(&self) -> usize {
        match self.extra_groups.last() {
            Some(group) => group.top.saturating_add(group.count.div_ceil(group.columns)),
            None => self.rows,
        }
    }

    /// The columns of a picture of all cells.
    pub(crate) fn width(&self) -> usize {
        self.extra_groups.iter().map(|group| group.columns).fold(self.columns, usize::max)
    }

    #[inline]
    pub(crate) fn value_count(&self) -> usize {
        self.value_count
    }

    pub(crate) fn least(&self) -> i32 {
        self.least.into()
    }

    pub(crate) fn greatest(&self) -> i32 {
        self.least() + self.value_count.min(u8::MAX.into()) as i32 - 1
    }

    /// The *code* of a value is its place among the values, from 1. Grids and engines hold codes.
    pub(crate) fn code(&self, value: u8) -> Option<u8> {
        self.values().contains(&value).then(|| value - self.least + 1)
    }

    /// The value that has this [code](Self::code).
    #[inline]
    pub(crate) fn value(&self, code: u8) -> u8 {
        code - 1 + self.least
    }

    /// Says which limit the geometry is past, if any.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { rows, columns, .. } = self;
        if ![rows, columns].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return Err(format!(
                "the grid is {rows}×{columns}, but the limits of a side are 1 and {LARGEST_SIDE}"
            ));
        }
        let has_symbols = self.is_usual() || self.greatest() <= GREATEST_SYMBOL as i32;
        if self.least > 1 || self.value_count == 0 || !has_symbols {
            return Err(format!("the values must start from 0 or 1, and end by {GREATEST_SYMBOL}"));
        }
        if self.grid_cell_count() == 0 {
            return Err("a board needs a cell in its grid".into());
        }
        if self.cell_count() > MOST_CELLS {
            return Err(format!("the limit is {MOST_CELLS} cells in all"));
        }
        Ok(())
    }
}
