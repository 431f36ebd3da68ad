//! One rule, of any kind. Whatever treats rules matches on this exhaustively, so the compiler names
//! every place that a new kind needs.

use super::{Figure, Variant};
use crate::sudoku::grid::Cell;

/// A rule beside the rows, columns and boxes. Sets of cells are in reading order. It displays as
/// its part of a rule string, such as `cage:3:r1c1+r1c2`.
///
/// ```
/// use quadrille::sudoku::{Puzzle, Rule};
///
/// let puzzle: Puzzle = "................ rules=anti-king,cage:3:r1c1+r1c2".parse()?;
/// let sums = puzzle.rules().iter().filter_map(|rule| match rule {
///     Rule::Cage { sum, .. } => *sum,
///     _ => None,
/// });
/// assert!(sums.eq([3]));
/// # Ok::<(), quadrille::ParseError>(())
/// ```
// Rules become constraints in this order, on which stored checkpoints depend. New kinds go last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No value repeats in these cells.
    #[non_exhaustive]
    ExtraRegion {
        /// The cells.
        cells: Vec<Cell>,
    },
    /// A rule that has only a name. It is never [`Variant::Latin`], which is the lack of boxes, nor
    /// [`Variant::Diagonal`], which is its two halves.
    Named(Variant),
    /// The cell holds an odd value.
    Odd(Cell),
    /// The cell holds an even value.
    Even(Cell),
    /// A killer cage: no value repeats in it.
    #[non_exhaustive]
    Cage {
        /// The cells.
        cells: Vec<Cell>,
        /// What their values add up to, if that is given.
        sum: Option<u32>,
    },
    /// A cage in which no value repeats, and whose sum has this digital root.
    #[non_exhaustive]
    RootCage {
        /// The cells.
        cells: Vec<Cell>,
        /// What is left when the digits of the sum are added up again and again: 1 to 9.
        root: u8,
    },
    /// A line, a dot, a clue outside the grid, or anything else that is drawn on some cells.
    #[non_exhaustive]
    Figure {
        /// What the figure says about its cells.
        kind: Figure,
        /// The cells, in the order that the kind speaks of. Those of a clue outside the grid are the
        /// ones that it looks at, the nearest first.
        cells: Vec<Cell>,
    },
    /// At least one of the branches holds.
    #[non_exhaustive]
    AnyOf {
        /// The rules of each branch, which must all hold for the branch to hold.
        branches: Vec<Vec<Rule>>,
        /// The cells that any of those rules names.
        cells: Vec<Cell>,
    },
}

impl Rule {
    /// The cells that the rule names.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::ExtraRegion { cells }
            | Self::Cage { cells, .. }
            | Self::RootCage { cells, .. }
            | Self::Figure { cells, .. }
            | Self::AnyOf { cells, .. } => cells,
            Self::Odd(cell) | Self::Even(cell) => std::slice::from_ref(cell),
            Self::Named(_) => &[],
        }
    }

    /// Whether the rule shapes the whole puzzle, so that it is no clue and cannot stand in a branch.
    pub(super) fn is_on_the_whole_grid(&self) -> bool {
        matches!(
            self,
            Self::Named(_) | Self::Figure { kind: Figure::Chaos(_) | Figure::Doppelganger, .. }
        )
    }

    /// Whether the rule may exempt some cells from a negative rule, or from a minimum or maximum.
    pub(crate) fn lifts_another_rule(&self) -> bool {
        use Figure::*;
        matches!(
            self,
            Self::Figure { kind: Difference(_) | Ratio(_) | X | V | Minimum | Maximum, .. }
        )
    }

    /// Whether exchanging two values throughout a solution might break the rule.
    pub(crate) fn tells_values_apart(&self) -> bool {
        use Variant::*;
        match self {
            Self::Odd(_)
            | Self::Even(_)
            | Self::Cage { .. }
            | Self::RootCage { .. }
            | Self::Figure { .. }
            | Self::AnyOf { .. }
            | Self::Named(
                NonConsecutive | AntiConsecutive | NegativeRatio | NegativeXv | AntiTaxicab
                | GlobalEntropy | GlobalMod | DutchFlatmates,
            ) => true,
            Self::ExtraRegion { .. } => false,
            Self::Named(
                Latin | Diagonal | MainDiagonal | AntiDiagonal | Windoku | Disjoint | AntiKnight
                | AntiKing | NoLines | Samurai | RegionSameValues | AnyRankTies | NoRankTies,
            ) => false,
        }
    }
}
