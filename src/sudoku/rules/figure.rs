//! What a setter draws on some cells.

use indexmap::IndexSet;

use super::Nfa;
use crate::sudoku::grid::Cell;

/// The kind of a [`Rule::Figure`](super::Rule::Figure), with its numbers. Values may repeat in the
/// cells unless it says otherwise.
///
/// Each has a method of [`RulesBuilder`](super::RulesBuilder), and a name in a rule string:
///
/// ```
/// use quadrille::sudoku::{Cell, Figure, Rule, Rules};
///
/// let rules = Rules::builder(4).whisper([Cell::new(0, 0), Cell::new(1, 1)], 2).build()?;
/// assert_eq!(rules.to_string(), "whisper:2:r1c1+r2c2");
/// assert!(matches!(rules.iter().next(), Some(Rule::Figure { kind: Figure::Whisper(2), .. })));
/// # Ok::<(), quadrille::sudoku::RulesError>(())
/// ```
// Rules become constraints in this order, on which stored checkpoints depend. New kinds go last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// The values rise from the first cell on.
    Thermo,
    /// The values never fall from the first cell on.
    SlowThermo,
    /// The values read the same from either end.
    Palindrome,
    /// The inner values are strictly between those at the ends.
    Between,
    /// The ends differ by at least this much, and the inner values lie outside them.
    Lockout(u8),
    /// The values all differ, and leave no gap.
    Renban,
    /// Neighbours on the line differ by at least this much.
    Whisper(u8),
    /// Every stretch of the line within one box or jigsaw region has the same sum.
    RegionSum,
    /// Any three cells in a row are one low, one middle and one high.
    Entropic,
    /// Any so many cells in a row differ modulo that number.
    Modular(u8),
    /// Every two values differ by at least 2.
    Nabner,
    /// The ends have the same sum as the inner cells.
    DoubleArrow,
    /// Cells equally far from the middle have one sum, which a middle cell holds.
    Zipper,
    /// The line can be cut into stretches that each have this sum.
    SumLine(u32),
    /// The line, with its ends joined, can be cut into stretches that each have this sum.
    SumLoop(u32),
    /// The first so many cells, read as a decimal number, are the sum of the rest.
    Arrow(u8),
    /// The first value comes again, as many cells past the second as the second cell says.
    ValueIndex,
    /// Each cell and the next hold one of these pairs of values.
    Pairs(Vec<(u8, u8)>),
    /// Each cell and every later one hold one of these pairs of values.
    AllPairs(Vec<(u8, u8)>),
    /// The values, written as `0` to `9` and then from `A`, match this regular expression.
    Regex(String),
    /// Two cells differ by this much: a white dot for 1.
    Difference(u8),
    /// One of two cells is so many times the other: a black dot for 2.
    Ratio(u8),
    /// Two cells add up to 10.
    X,
    /// Two cells add up to 5.
    V,
    /// The first of two cells is greater than the second.
    Greater,
    /// One cell is less than each that shares an edge with it and is not a minimum too.
    Minimum,
    /// One cell is greater than each that shares an edge with it and is not a maximum too.
    Maximum,
    /// One cell says in which row of its column the number of its own row stands.
    RowIndex,
    /// One cell says in which column of its row the number of its own column stands.
    ColumnIndex,
    /// One cell says at which place of its region the number of its own place stands.
    BoxIndex,
    /// The second half of the cells repeats the first, cell by cell.
    Clone,
    /// The cells, cut into so many equal parts, hold the same values in any order.
    SameValues(u8),
    /// Four cells hold each of these values at least as often as it is listed.
    Quadruple(Vec<u8>),
    /// Any number of cells hold each of these values at least as often as it is listed.
    AtLeast(Vec<u8>),
    /// Each of these values comes exactly as often as it is listed.
    Exactly(Vec<u8>),
    /// Pairs of a count and a value, which comes exactly so often.
    LookAndSay(Vec<(u8, u8)>),
    /// The cells have this sum, each times its factor. No factors means that all are 1.
    Sum(i32, Vec<i32>),
    /// The cells, cut into parts of these lengths, have one sum.
    EqualSums(Vec<u16>),
    /// The values all differ, and the cells between the least and the greatest have this sum.
    Lunchbox(u32),
    /// The values all differ, and none of their subsets has this sum.
    Rellik(u32),
    /// The values all differ. As many are odd as even and as many low as high; none is the middle one.
    Equality,
    /// Each value that comes at all comes as often as it says.
    CountingCircles,
    /// The first cell is the number of different values in the rest.
    CountDistinct,
    /// In a row or column, the cells between the least and the greatest value have this sum.
    Sandwich(u32),
    /// As many cells as the first says, from the first on, have this sum.
    XSum(u32),
    /// So many cells are greater than all before them.
    Skyscraper(u8),
    /// This is the first value that is less than one before it.
    HiddenSkyscraper(u8),
    /// This value stands as far in as the first cell says.
    NumberedRoom(u8),
    /// A diagonal has this sum.
    LittleKiller(u32),
    /// Each cell holds one of these values.
    OneOf(Vec<u8>),
    /// The cells have this product.
    Product(u64),
    /// A cage of two cells, which differ by this much. Unlike a dot, it lifts no negative rule.
    Subtraction(u8),
    /// A cage of two cells, of which one is so many times the other. Unlike a dot, it lifts no negative rule.
    Quotient(u8),
    /// Each value differs from the one before it by the same amount, which may be 0.
    Sequence,
    /// The automaton accepts the values. It reads a break after each of these numbers of cells.
    Nfa(Nfa, Vec<u16>),
    /// Of all rows and columns, read as numbers from either end, this is 1 plus how many are smaller than the line.
    /// None equals it, unless [`Variant::AnyRankTies`](super::Variant::AnyRankTies) allows that.
    Rank(u8),
    /// The cells that hold any of these values are one connected area, which is not empty. It has this size if
    /// one is given.
    Connected(Vec<u8>, Option<u16>),
    /// Each row, column and region has a 0, and so lacks one digit. The cells are extra ones, and hold what each
    /// row, then each column, then each region lacks. Those of one kind all differ, and so do the three at each 0.
    Doppelganger,
    /// The grid splits into connected regions of this size, in each of which no value repeats. The cells are extra
    /// ones, and hold the region of each cell of the grid. The regions take the values in the order in which
    /// they first come.
    Chaos(u8),
    /// Under [`Chaos`](Self::Chaos), the first cell plus this offset says how many cells the region of the second
    /// has in sight: itself, and along each arm those before the first in another region. The remaining cells are
    /// the arms, of these lengths.
    ChaosArrow(u8, Vec<u16>),
    /// Under [`Chaos`](Self::Chaos), the first cell plus this offset says how many of the others are in the region
    /// of the second.
    ChaosCount(u8),
}

/// What the cells of a figure must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Any number of cells, in order.
    Line,
    /// Any number of cells, in no order.
    Set,
    /// Two cells, in no order.
    Dot,
    /// This many cells, in order.
    Counted(usize),
    /// A row or a column, from the edge on which the clue stands.
    Sight,
    /// A diagonal from edge to edge.
    Diagonal,
}

impl Figure {
    /// The figure of a text that has a digit for each count and each value.
    pub(crate) fn look_and_say(text: &str) -> Option<Self> {
        let digits = text
            .chars()
            .map(|digit| Some(digit.to_digit(10)? as u8))
            .collect::<Option<Vec<_>>>()?;
        let (pairs, []) = digits.as_chunks() else { return None };
        Some(Self::LookAndSay(pairs.iter().map(|&[count, value]| (count, value)).collect()))
    }

    /// Whether the figure exempts its two cells from the rules against consecutive values and ratios.
    pub(crate) fn is_kropki_dot(&self) -> bool {
        matches!(self, Self::Difference(_) | Self::Ratio(_))
    }

    /// Whether a cell that is listed again, as at the end of a closed line, adds nothing to the
    /// figure.
    pub(crate) fn counts_cells_once(&self) -> bool {
        self.shape() == Shape::Set
            || matches!(self, Self::Renban | Self::Nabner | Self::AllPairs(_) | Self::Lunchbox(_))
    }

    pub(crate) fn shape(&self) -> Shape {
        use Figure::*;
        match self {
            Thermo | SlowThermo | Palindrome | Between | Lockout(_) | Renban | Whisper(_)
            | RegionSum | Entropic | Modular(_) | Nabner | DoubleArrow | Zipper | SumLine(_)
            | SumLoop(_) | Arrow(_) | ValueIndex | Pairs(_) | AllPairs(_) | Regex(_) | Clone
            | SameValues(_) | Sum(..) | EqualSums(_) | Lunchbox(_) | CountDistinct | Sequence
            | Nfa(..) | Doppelganger | ChaosArrow(..) | ChaosCount(_) => Shape::Line,
            Quadruple(_) | AtLeast(_) | Exactly(_) | LookAndSay(_) | Rellik(_) | Equality
            | CountingCircles | OneOf(_) | Product(_) | Connected(..) | Chaos(_) => Shape::Set,
            Difference(_) | Ratio(_) | X | V | Subtraction(_) | Quotient(_) => Shape::Dot,
            Greater => Shape::Counted(2),
            Minimum | Maximum | RowIndex | ColumnIndex | BoxIndex => Shape::Counted(1),
            Sandwich(_) | XSum(_) | Skyscraper(_) | HiddenSkyscraper(_) | NumberedRoom(_)
            | Rank(_) => Shape::Sight,
            LittleKiller(_) => Shape::Diagonal,
        }
    }
}

/// The items in their order, without repeats.
pub(crate) fn each_once<T: Copy + Eq + std::hash::Hash>(items: &[T]) -> Vec<T> {
    let firsts: IndexSet<T, foldhash::fast::FixedState> = items.iter().copied().collect();
    firsts.into_iter().collect()
}

/// Whether these are the four cells around a corner, in reading order.
pub(crate) fn is_square(cells: &[Cell]) -> bool {
    cells.first().is_some_and(|&first| square_from(first) == cells)
}

/// The 2×2 square with this top left cell, in reading order.
pub(crate) fn square_from(corner: Cell) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| {
        Cell::new(corner.row.saturating_add(down), corner.column.saturating_add(across))
    })
}
