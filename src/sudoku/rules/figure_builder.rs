//! A method of the builder for each [`Figure`].

use super::builder::in_reading_order;
use super::{Edge, Figure, LARGEST_SIDE, Nfa, Regions, Rule, RulesBuilder, Shape};
use crate::sudoku::grid::Cell;

impl RulesBuilder {
    /// Adds a figure of any kind.
    pub fn figure(self, kind: Figure, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = Vec::from_iter(cells);
        match kind.shape() {
            Shape::Set => cells = in_reading_order(cells),
            Shape::Dot => cells.sort_unstable(),
            Shape::Line | Shape::Counted(_) | Shape::Sight | Shape::Diagonal => {}
        }
        self.rule(Rule::Figure { kind, cells })
    }

    /// Adds a thermometer from its bulb: [`Figure::Thermo`].
    pub fn thermo(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Thermo, cells)
    }

    /// Adds a slow thermometer from its bulb: [`Figure::SlowThermo`].
    pub fn slow_thermo(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::SlowThermo, cells)
    }

    /// Adds a palindrome: [`Figure::Palindrome`].
    pub fn palindrome(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Palindrome, cells)
    }

    /// Adds a between line: [`Figure::Between`].
    pub fn between(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Between, cells)
    }

    /// Adds a renban line: [`Figure::Renban`].
    pub fn renban(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Renban, cells)
    }

    /// Adds a region sum line: [`Figure::RegionSum`].
    pub fn region_sum(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::RegionSum, cells)
    }

    /// Adds an entropic line: [`Figure::Entropic`].
    pub fn entropic(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Entropic, cells)
    }

    /// Adds a nabner line: [`Figure::Nabner`].
    pub fn nabner(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Nabner, cells)
    }

    /// Adds a double arrow: [`Figure::DoubleArrow`].
    pub fn double_arrow(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::DoubleArrow, cells)
    }

    /// Adds a zipper line: [`Figure::Zipper`].
    pub fn zipper(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Zipper, cells)
    }

    /// Adds a line that indexes its first value: [`Figure::ValueIndex`].
    pub fn value_index(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::ValueIndex, cells)
    }

    /// Adds an equality cage: [`Figure::Equality`].
    pub fn equality_cage(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Equality, cells)
    }

    /// Adds counting circles: [`Figure::CountingCircles`].
    pub fn counting_circles(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::CountingCircles, cells)
    }

    /// Adds a lockout line: [`Figure::Lockout`].
    pub fn lockout(self, cells: impl IntoIterator<Item = Cell>, gap: u8) -> Self {
        self.figure(Figure::Lockout(gap), cells)
    }

    /// Adds a whisper line: [`Figure::Whisper`].
    pub fn whisper(self, cells: impl IntoIterator<Item = Cell>, gap: u8) -> Self {
        self.figure(Figure::Whisper(gap), cells)
    }

    /// Adds a modular line: [`Figure::Modular`].
    pub fn modular(self, cells: impl IntoIterator<Item = Cell>, modulus: u8) -> Self {
        self.figure(Figure::Modular(modulus), cells)
    }

    /// Adds a line of equal stretches: [`Figure::SumLine`].
    pub fn sum_line(self, cells: impl IntoIterator<Item = Cell>, sum: u32) -> Self {
        self.figure(Figure::SumLine(sum), cells)
    }

    /// Adds a loop of equal stretches: [`Figure::SumLoop`].
    pub fn sum_loop(self, cells: impl IntoIterator<Item = Cell>, sum: u32) -> Self {
        self.figure(Figure::SumLoop(sum), cells)
    }

    /// Adds a lunchbox: [`Figure::Lunchbox`].
    pub fn lunchbox(self, cells: impl IntoIterator<Item = Cell>, sum: u32) -> Self {
        self.figure(Figure::Lunchbox(sum), cells)
    }

    /// Adds a rellik cage: [`Figure::Rellik`].
    pub fn rellik_cage(self, cells: impl IntoIterator<Item = Cell>, sum: u32) -> Self {
        self.figure(Figure::Rellik(sum), cells)
    }

    /// Adds parts with the same values: [`Figure::SameValues`].
    pub fn same_values(self, cells: impl IntoIterator<Item = Cell>, parts: u8) -> Self {
        self.figure(Figure::SameValues(parts), cells)
    }

    /// Adds an arrow: [`Figure::Arrow`].
    pub fn arrow(self, bulb: &[Cell], shaft: impl IntoIterator<Item = Cell>) -> Self {
        let length = bulb.len().try_into().unwrap_or(u8::MAX);
        self.figure(Figure::Arrow(length), bulb.iter().copied().chain(shaft))
    }

    /// Adds a relation between neighbours on a line: [`Figure::Pairs`].
    pub fn pairs(
        self,
        cells: impl IntoIterator<Item = Cell>,
        allows: impl Fn(u8, u8) -> bool,
    ) -> Self {
        let pairs = self.allowed_pairs(allows);
        self.figure(Figure::Pairs(pairs), cells)
    }

    /// Adds a relation between all cells of a line: [`Figure::AllPairs`].
    pub fn all_pairs(
        self,
        cells: impl IntoIterator<Item = Cell>,
        allows: impl Fn(u8, u8) -> bool,
    ) -> Self {
        let pairs = self.allowed_pairs(allows);
        self.figure(Figure::AllPairs(pairs), cells)
    }

    /// Adds a regular expression on a line: [`Figure::Regex`].
    pub fn regex(self, cells: impl IntoIterator<Item = Cell>, pattern: &str) -> Self {
        self.figure(Figure::Regex(pattern.to_owned()), cells)
    }

    /// Adds a white dot: [`Figure::Difference`].
    pub fn difference(self, cells: [Cell; 2], difference: u8) -> Self {
        self.figure(Figure::Difference(difference), cells)
    }

    /// Adds a black dot: [`Figure::Ratio`].
    pub fn ratio(self, cells: [Cell; 2], ratio: u8) -> Self {
        self.figure(Figure::Ratio(ratio), cells)
    }

    /// Adds an X: [`Figure::X`].
    pub fn x(self, cells: [Cell; 2]) -> Self {
        self.figure(Figure::X, cells)
    }

    /// Adds a V: [`Figure::V`].
    pub fn v(self, cells: [Cell; 2]) -> Self {
        self.figure(Figure::V, cells)
    }

    /// Adds an inequality: [`Figure::Greater`].
    pub fn greater(self, greater: Cell, less: Cell) -> Self {
        self.figure(Figure::Greater, [greater, less])
    }

    /// Adds a minimum: [`Figure::Minimum`].
    pub fn minimum(self, cell: Cell) -> Self {
        self.figure(Figure::Minimum, [cell])
    }

    /// Adds a maximum: [`Figure::Maximum`].
    pub fn maximum(self, cell: Cell) -> Self {
        self.figure(Figure::Maximum, [cell])
    }

    /// Adds a row indexer: [`Figure::RowIndex`].
    pub fn row_index(self, cell: Cell) -> Self {
        self.figure(Figure::RowIndex, [cell])
    }

    /// Adds a column indexer: [`Figure::ColumnIndex`].
    pub fn column_index(self, cell: Cell) -> Self {
        self.figure(Figure::ColumnIndex, [cell])
    }

    /// Adds a box indexer: [`Figure::BoxIndex`].
    pub fn box_index(self, cell: Cell) -> Self {
        self.figure(Figure::BoxIndex, [cell])
    }

    /// Adds cells, each with its clone: [`Figure::Clone`].
    pub fn clones(self, pairs: impl IntoIterator<Item = (Cell, Cell)>) -> Self {
        let (cells, clones): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        self.figure(Figure::Clone, cells.into_iter().chain(clones))
    }

    /// Adds a quadruple: [`Figure::Quadruple`].
    pub fn quadruple(self, cells: [Cell; 4], values: &[u8]) -> Self {
        self.figure(Figure::Quadruple(values.to_vec()), cells)
    }

    /// Adds cells that hold at least some values: [`Figure::AtLeast`].
    pub fn at_least(self, cells: impl IntoIterator<Item = Cell>, values: &[u8]) -> Self {
        self.figure(Figure::AtLeast(values.to_vec()), cells)
    }

    /// Adds cells that hold some values exactly so often: [`Figure::Exactly`].
    pub fn exactly(self, cells: impl IntoIterator<Item = Cell>, values: &[u8]) -> Self {
        self.figure(Figure::Exactly(values.to_vec()), cells)
    }

    /// Adds a look-and-say cage, with pairs of a count and a value: [`Figure::LookAndSay`].
    pub fn look_and_say(self, cells: impl IntoIterator<Item = Cell>, counts: &[(u8, u8)]) -> Self {
        self.figure(Figure::LookAndSay(counts.to_vec()), cells)
    }

    /// Adds a sum in which values may repeat: [`Figure::Sum`].
    pub fn sum(self, cells: impl IntoIterator<Item = Cell>, total: i32) -> Self {
        self.figure(Figure::Sum(total, Vec::new()), cells)
    }

    /// Adds a sum with a factor for each cell: [`Figure::Sum`].
    pub fn weighted_sum(self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i32) -> Self {
        let (cells, factors): (Vec<_>, _) = terms.into_iter().unzip();
        self.figure(Figure::Sum(total, factors), cells)
    }

    /// Adds parts that have one sum: [`Figure::EqualSums`].
    pub fn equal_sums(self, parts: &[Vec<Cell>]) -> Self {
        let lengths = parts.iter().map(|part| part.len().try_into().unwrap_or(0));
        self.figure(Figure::EqualSums(lengths.collect()), parts.concat())
    }

    /// Adds a cell that counts the different values in others: [`Figure::CountDistinct`].
    pub fn count_distinct(self, counter: Cell, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::CountDistinct, [counter].into_iter().chain(cells))
    }

    /// Adds a sandwich sum: [`Figure::Sandwich`].
    pub fn sandwich(self, edge: Edge, sum: u32) -> Self {
        self.outside(Figure::Sandwich(sum), edge)
    }

    /// Adds an X-sum: [`Figure::XSum`].
    pub fn x_sum(self, edge: Edge, sum: u32) -> Self {
        self.outside(Figure::XSum(sum), edge)
    }

    /// Adds a skyscraper clue: [`Figure::Skyscraper`].
    pub fn skyscraper(self, edge: Edge, seen: u8) -> Self {
        self.outside(Figure::Skyscraper(seen), edge)
    }

    /// Adds a hidden skyscraper clue: [`Figure::HiddenSkyscraper`].
    pub fn hidden_skyscraper(self, edge: Edge, value: u8) -> Self {
        self.outside(Figure::HiddenSkyscraper(value), edge)
    }

    /// Adds a numbered room: [`Figure::NumberedRoom`].
    pub fn numbered_room(self, edge: Edge, value: u8) -> Self {
        self.outside(Figure::NumberedRoom(value), edge)
    }

    /// Adds a little killer, from its clue's end of the diagonal: [`Figure::LittleKiller`].
    pub fn little_killer(self, cells: impl IntoIterator<Item = Cell>, sum: u32) -> Self {
        self.figure(Figure::LittleKiller(sum), cells)
    }

    /// Lets some cells hold only these values: [`Figure::OneOf`].
    pub fn one_of(self, cells: impl IntoIterator<Item = Cell>, values: &[u8]) -> Self {
        self.figure(Figure::OneOf(values.to_vec()), cells)
    }

    /// Adds a cage with a product, in which values may repeat: [`Figure::Product`].
    pub fn product(self, cells: impl IntoIterator<Item = Cell>, product: u64) -> Self {
        self.figure(Figure::Product(product), cells)
    }

    /// Adds a cage with a difference: [`Figure::Subtraction`].
    pub fn subtraction(self, cells: [Cell; 2], difference: u8) -> Self {
        self.figure(Figure::Subtraction(difference), cells)
    }

    /// Adds a cage with a quotient: [`Figure::Quotient`].
    pub fn quotient(self, cells: [Cell; 2], quotient: u8) -> Self {
        self.figure(Figure::Quotient(quotient), cells)
    }

    /// Adds a line with one difference all along: [`Figure::Sequence`].
    pub fn sequence(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.figure(Figure::Sequence, cells)
    }

    /// Adds an automaton that reads these segments, with a break between each two: [`Figure::Nfa`].
    pub fn nfa(self, nfa: &Nfa, segments: &[Vec<Cell>]) -> Self {
        let mut cells = Vec::new();
        let mut breaks = Vec::new();
        for segment in segments {
            cells.extend(segment);
            breaks.push(cells.len().try_into().unwrap_or(u16::MAX));
        }
        breaks.pop();
        self.figure(Figure::Nfa(nfa.clone(), breaks), cells)
    }

    /// Adds a full rank clue: [`Figure::Rank`].
    pub fn rank(self, edge: Edge, rank: u8) -> Self {
        self.outside(Figure::Rank(rank), edge)
    }

    /// Says that those of the cells that hold these values are one area: [`Figure::Connected`].
    pub fn connected(
        self,
        cells: impl IntoIterator<Item = Cell>,
        values: &[u8],
        size: Option<u16>,
    ) -> Self {
        self.figure(Figure::Connected(values.to_vec(), size), cells)
    }

    /// Adds the rule [`Figure::Doppelganger`], and for it a group of extra cells with three rows.
    pub fn doppelganger(self) -> Self {
        let side = self.geometry.rows();
        self.on_new_cells(Figure::Doppelganger, side.saturating_mul(3), side)
    }

    /// Adds regions that the solver must find, and for them a group of extra cells in the shape of the grid:
    /// [`Figure::Chaos`]. A region has `size` cells, or as many as a usual box. The boxes stay, unless
    /// [`Variant::Latin`](super::Variant::Latin) removes them.
    pub fn chaos(self, size: Option<u8>) -> Self {
        let size = size.unwrap_or(Regions::usual_size(&self.geometry) as u8);
        let count = if self.geometry.check().is_ok() { self.geometry.grid_cell_count() } else { 0 };
        let columns = self.geometry.columns();
        self.on_new_cells(Figure::Chaos(size), count, columns)
    }

    /// Adds a cell that counts how far the region of `origin` runs along some arms: [`Figure::ChaosArrow`].
    pub fn chaos_arrow(self, counter: Cell, offset: u8, origin: Cell, arms: &[Vec<Cell>]) -> Self {
        let arms = Vec::from_iter(arms.iter().filter(|arm| !arm.is_empty()));
        let lengths = arms.iter().map(|arm| arm.len().try_into().unwrap_or(u16::MAX)).collect();
        let cells = [counter, origin].into_iter().chain(arms.into_iter().flatten().copied());
        self.figure(Figure::ChaosArrow(offset, lengths), cells)
    }

    /// Adds a cell that counts those of some cells that are in the region of the first: [`Figure::ChaosCount`].
    pub fn chaos_count(
        self,
        counter: Cell,
        offset: u8,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        self.figure(Figure::ChaosCount(offset), [counter].into_iter().chain(cells))
    }

    /// Adds a group of extra cells, and a figure on them.
    fn on_new_cells(mut self, kind: Figure, count: usize, columns: usize) -> Self {
        // A side past the limit is refused when the rules are built.
        if self.geometry.rows() > LARGEST_SIDE {
            return self;
        }
        self.geometry = self.geometry.with_extra_cells(count, columns);
        let cells = self.geometry.extra_groups().pop().unwrap_or_default();
        self.figure(kind, cells)
    }

    /// The extra cells that hold the regions of a chaos construction, if there is one.
    pub(crate) fn region_labels(&self) -> Option<&[Cell]> {
        let (_, cells) = self.figures().find(|(kind, _)| matches!(kind, Figure::Chaos(_)))?;
        Some(cells)
    }

    pub(crate) fn has_figure(&self, kind: &Figure, cells: &[Cell]) -> bool {
        self.rules.contains(&Rule::Figure { kind: kind.clone(), cells: cells.to_vec() })
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = (&Figure, &[Cell])> {
        self.rules.iter().filter_map(|rule| match rule {
            Rule::Figure { kind, cells } => Some((kind, &cells[..])),
            _ => None,
        })
    }

    /// Adds a clue outside the grid, on the cells that it looks at from this edge.
    pub(crate) fn outside(self, kind: Figure, edge: Edge) -> Self {
        let cells = edge.cells(&self.geometry);
        self.figure(kind, cells)
    }

    /// The pairs of values that pass a test, in ascending order.
    pub(crate) fn allowed_pairs(&self, allows: impl Fn(u8, u8) -> bool) -> Vec<(u8, u8)> {
        let values = self.geometry.values().take(LARGEST_SIDE);
        let mut pairs = Vec::new();
        for first in values.clone() {
            for second in values.clone() {
                if allows(first, second) {
                    pairs.push((first, second));
                }
            }
        }
        pairs
    }
}
