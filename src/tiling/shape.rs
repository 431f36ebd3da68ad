//! Sets of cells, and the ways to turn them.

/// A layer, a row and a column.
pub(super) type Point = [usize; 3];

/// Cells that touch the three lowest faces of their box, ascending. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(Vec<Point>);

impl Shape {
    pub fn new(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut cells = Vec::from_iter(cells);
        move_to_origin(&mut cells);
        cells.sort_unstable();
        Self(cells)
    }

    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    /// The sides of the box around the shape.
    pub fn size(&self) -> Point {
        size(&self.0)
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let size = self.size();
        Self::new(self.0.iter().map(|&cell| motion.apply(cell, size)))
    }

    pub fn laid_flat(&self) -> Self {
        Self::new(self.0.iter().map(flattening(&self.0)))
    }

    /// The different shapes that these motions make of this shape, ascending.
    pub fn orientations(&self, motions: &[Motion]) -> Vec<Self> {
        distinct(motions.iter().map(|&motion| self.moved(motion)).collect())
    }
}

/// The shapes without repeats, ascending.
pub(super) fn distinct(mut shapes: Vec<Shape>) -> Vec<Shape> {
    shapes.sort_unstable();
    shapes.dedup();
    shapes
}

/// A map that takes the cells into one layer if they all lie in one plane, and otherwise leaves them as
/// they are. So a drawing with a space between its cells means what it looks like.
pub(super) fn flattening(cells: &[Point]) -> impl Fn(&Point) -> Point + use<> {
    let corner = corner(cells);
    let size = size(cells);
    let [is_one_layer, is_one_row, is_one_column] =
        [0, 1, 2].map(|axis| size[axis] == corner[axis] + 1);
    move |&[layer, row, column]| {
        if !is_one_layer && is_one_column {
            [0, row, layer]
        } else if !is_one_layer && is_one_row {
            [0, layer, column]
        } else {
            [layer, row, column]
        }
    }
}

/// Shifts the cells until the least of each coordinate is 0.
pub(super) fn move_to_origin(cells: &mut [Point]) {
    let corner = corner(cells);
    for cell in cells {
        *cell = [0, 1, 2].map(|axis| cell[axis] - corner[axis]);
    }
}

/// The least of each coordinate.
fn corner(cells: &[Point]) -> Point {
    [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0))
}

/// The sides of the least box from the origin that has these cells.
pub(super) fn size(cells: &[Point]) -> Point {
    [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0))
}

/// The cells of a box, ascending.
pub(super) fn cells_of_box([layers, rows, columns]: Point) -> impl Iterator<Item = Point> {
    (0..layers * rows * columns)
        .map(move |index| [index / columns / rows, index / columns % rows, index % columns])
}

/// A rotation or a reflection of space.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// For each new axis, the old axis that it comes from.
    axes: [usize; 3],
    /// For each new axis, whether it runs backwards.
    flips: [bool; 3],
}

impl Motion {
    /// All 48 motions, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let with_flips = |axes| {
            (0..8).map(move |bits| Self { axes, flips: [4, 2, 1].map(|bit| bits & bit != 0) })
        };
        orders.into_iter().flat_map(with_flips)
    }

    /// Where a cell of a box goes, if the box is put back at the origin.
    pub fn apply(self, cell: Point, size: Point) -> Point {
        [0, 1, 2].map(|new| {
            let old = self.axes[new];
            if self.flips[new] { size[old] - 1 - cell[old] } else { cell[old] }
        })
    }

    pub fn is_rotation(self) -> bool {
        let is_cyclic = (self.axes[0] + 1) % 3 == self.axes[1];
        let flips = self.flips.iter().filter(|&&flip| flip).count();
        // An exchange of two axes is a reflection, and so is a flip. Two reflections make a rotation.
        is_cyclic == flips.is_multiple_of(2)
    }

    /// Whether the motion leaves every cell in its layer.
    pub fn is_flat(self) -> bool {
        self.axes[0] == 0 && !self.flips[0]
    }
}
