//! A board and the rules that it is filled by.
//!
//! A [`RulesBuilder`] says what the rules are. The modules in [`kinds`] turn each [`Rule`] into
//! constraints in a [`Layout`], which is all that the engines look at.

mod builder;
mod edge;
mod error;
mod figure;
mod figure_builder;
mod figure_notation;
mod kinds;
mod nested;
mod nested_notation;
mod nfa;
mod notation;
mod rule;
mod variant;

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::constraints::Layout;
use super::grid::{Cell, Geometry, Grid};
use super::network::{HouseTables, Network};

pub(crate) use super::grid::geometry::LARGEST_SIDE;
pub use builder::RulesBuilder;
pub(crate) use builder::{Regions, squarest_boxes};
pub use edge::Edge;
pub(crate) use edge::{diagonal_step, ray};
pub use error::RulesError;
pub(crate) use error::unsupported;
pub use figure::Figure;
pub(crate) use figure::{Shape, each_once, is_square, square_from};
pub(crate) use kinds::{MOST_FIGURES, compile_pattern, constraints_of, windows};
pub(crate) use nested::DEEPEST;
pub use nfa::Nfa;
pub use rule::Rule;
pub use variant::Variant;

static STANDARD: LazyLock<Rules> =
    LazyLock::new(|| Rules::builder(9).build().expect("the standard rules are valid"));

/// A board and the rules that it is filled by. Cloning is cheap.
///
/// It displays as the rule string that files carry, such as `diagonal,cage:7:r1c1+r1c2`.
///
/// ```
/// use quadrille::sudoku::{Cell, Puzzle, Rules, Variant};
///
/// let cage = [Cell::new(0, 0), Cell::new(0, 1)];
/// let rules = Rules::builder(4).variant(Variant::Diagonal).cage(cage, Some(3)).build()?;
/// assert_eq!(Puzzle::empty(&rules).count().to_string(), "8");
/// # Ok::<(), quadrille::sudoku::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Built>);

struct Built {
    plan: RulesBuilder,
    layout: Layout,
    /// The grids of one set of rules share the geometry of this one.
    blank: Grid,
    /// Made by the first search that needs it, since the tools search under one set of rules often.
    network: OnceLock<Network>,
    house_tables: OnceLock<HouseTables>,
}

impl Rules {
    /// The ordinary rules: nine rows, nine columns and nine boxes.
    pub fn standard() -> Self {
        STANDARD.clone()
    }

    /// Starts from rows, columns and the squarest boxes that are at least as wide as tall. The side
    /// may be up to 36.
    pub fn builder(side: usize) -> RulesBuilder {
        Self::on(Geometry::square(side))
    }

    /// Starts from rows, columns and boxes on any geometry. A box has as many cells as the longer side, if such
    /// boxes tile the grid. Rows, columns and boxes have no repeats, but need not hold every value.
    pub fn on(geometry: Geometry) -> RulesBuilder {
        RulesBuilder::new(geometry)
    }

    /// Starts from the five overlapping 9×9 of a Samurai.
    pub fn samurai() -> RulesBuilder {
        Self::on(Geometry::samurai()).variant(Variant::Samurai)
    }

    pub(crate) fn standard_ref() -> &'static Self {
        &STANDARD
    }

    /// Whether these are the [standard](Self::standard) rules.
    #[inline]
    pub fn is_standard(&self) -> bool {
        *self == *STANDARD
    }

    /// Whether these are just the rows, the columns and the usual boxes of a [usual](Geometry::is_usual) square.
    pub fn is_plain(&self) -> bool {
        self.blank().is_usual() && self.plan().has_only_usual_rules()
    }

    /// The number of different values. In a [usual](Geometry::is_usual) geometry it is also the number of rows
    /// and of columns.
    pub fn side(&self) -> usize {
        self.geometry().value_count()
    }

    /// The cells, and the values that they take.
    pub fn geometry(&self) -> &Geometry {
        &self.plan().geometry
    }

    /// The rows and columns of a box, if the grid has rectangular boxes.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.plan().box_shape()
    }

    /// The number of the box or jigsaw region that a cell is in, if it is in one.
    pub fn region(&self, cell: Cell) -> Option<usize> {
        self.plan().region(cell).map(usize::from)
    }

    /// Each rule beside the rows, the columns and the boxes or jigsaw regions.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Rule> + Clone {
        self.plan().rules.iter()
    }

    /// Whether a named rule is among these rules.
    pub fn has(&self, variant: Variant) -> bool {
        match variant {
            Variant::Latin => self.plan().regions == Regions::None,
            Variant::Diagonal => self.has(Variant::MainDiagonal) && self.has(Variant::AntiDiagonal),
            _ => self.plan().has(variant),
        }
    }

    /// The rules that a setter uses as clues: those on named cells whose removal can only add
    /// solutions. A dot under a negative rule is not a clue, since without the dot the negative rule
    /// would apply in its place.
    pub fn clues(&self) -> impl Iterator<Item = &Rule> {
        self.iter().filter(|rule| kinds::is_clue(rule, self.plan()))
    }

    /// A copy of the rules without some of the [clues](Self::clues).
    pub(crate) fn without<'a>(&self, clues: impl IntoIterator<Item = &'a Rule>) -> Self {
        let mut plan = self.plan().clone();
        for clue in clues {
            plan.rules.remove(clue);
        }
        plan.build().expect("fewer clues are within every limit")
    }

    /// A copy of the rules with `new` in place of `old`, unless that would pass a limit.
    pub(crate) fn replacing(&self, old: &Rule, new: Rule) -> Option<Self> {
        let mut plan = self.plan().clone();
        plan.rules.remove(old);
        plan.rule(new).build().ok()
    }

    pub(crate) fn plan(&self) -> &RulesBuilder {
        &self.0.plan
    }

    pub(crate) fn blank(&self) -> &Grid {
        &self.0.blank
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// Roughly the bytes that the cages and figures take, with their propagators.
    pub(crate) fn figure_bytes(&self) -> usize {
        const PER_RULE: usize = 2048;
        PER_RULE * self.plan().rule_count() + 3 * size_of::<u64>() * self.layout().size
    }

    /// How many clones share these tables.
    pub(crate) fn holders(&self) -> usize {
        Arc::strong_count(&self.0)
    }

    /// Whether two sets of rules are clones of each other.
    pub(crate) fn shares_tables_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn house_tables(&self) -> &HouseTables {
        self.0.house_tables.get_or_init(|| HouseTables::new(self.layout()))
    }

    pub(crate) fn network(&self) -> &Network {
        self.0.network.get_or_init(|| Network::new(self.layout()))
    }
}

impl PartialEq for Rules {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.shares_tables_with(other) || self.plan() == other.plan()
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({}×{} {self})", self.geometry().rows(), self.geometry().columns())
    }
}
