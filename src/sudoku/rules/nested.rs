//! Rules that are made of others: disjunctions, and copies of a template.

use super::builder::in_reading_order;
use super::{Rule, RulesBuilder, Variant};
use crate::sudoku::grid::Cell;

/// Disjunctions are treated by recursion, which this bounds.
pub(crate) const DEEPEST: usize = 32;

impl RulesBuilder {
    /// A builder without rules on the same geometry, for [`any_of`](Self::any_of) or [`repeat`](Self::repeat).
    pub fn branch(&self) -> Self {
        Self::new(self.geometry.clone())
    }

    /// Adds that at least one of the branches holds, with all its rules. A solution counts once, however many
    /// do. A branch may have any rules on named cells, and no rule on the whole grid.
    ///
    /// ```
    /// use quadrille::sudoku::{Cell, Puzzle, Rules};
    ///
    /// let builder = Rules::builder(4);
    /// let corner = builder.branch().one_of([Cell::new(0, 0)], &[1]);
    /// let inside = builder.branch().one_of([Cell::new(1, 2)], &[1]);
    /// let rules = builder.any_of([corner, inside]).build()?;
    /// assert_eq!(rules.to_string(), "or:(one-of:1:r1c1|one-of:1:r2c3)");
    /// assert_eq!(Puzzle::empty(&rules).count().to_string(), "108");
    /// # Ok::<(), quadrille::sudoku::RulesError>(())
    /// ```
    pub fn any_of(mut self, branches: impl IntoIterator<Item = Self>) -> Self {
        let mut branches = Vec::from_iter(branches.into_iter().map(Self::into_rules));
        // A lone branch needs no disjunction. But a dot within one lifts no negative rule, as it would outside.
        if let [only] = &branches[..]
            && !only.iter().any(|rule| rule.is_on_the_whole_grid() || rule.lifts_another_rule())
        {
            self.rules.extend(branches.remove(0));
            return self;
        }
        self.rule(Rule::any_of(branches))
    }

    /// Adds a copy of the template's rules for each target, moved by the rows and columns from `origin` to it.
    pub fn repeat(
        mut self,
        template: Self,
        origin: Cell,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let rules = template.into_rules();
        for target in targets {
            let down = target.row.wrapping_sub(origin.row);
            let across = target.column.wrapping_sub(origin.column);
            // A cell that is moved past the top or the left wraps round, and so lies outside every grid.
            let moved = |cell: Cell| {
                Cell::new(cell.row.wrapping_add(down), cell.column.wrapping_add(across))
            };
            self.rules.extend(rules.iter().map(|rule| rule.with_cells(&moved)));
        }
        self
    }

    /// The rules of a branch. Other regions than the usual ones become a rule that no branch may have.
    fn into_rules(mut self) -> Vec<Rule> {
        if !self.has_usual_regions() {
            self.rules.insert(Rule::Named(Variant::Latin));
        }
        self.rules.into_iter().collect()
    }

    /// The number of rules, with those within disjunctions.
    pub(crate) fn rule_count(&self) -> usize {
        self.rules.iter().map(Rule::count).sum()
    }
}

impl Rule {
    fn any_of(branches: Vec<Vec<Self>>) -> Self {
        let cells = in_reading_order(branches.iter().flatten().flat_map(Self::cells).copied());
        Self::AnyOf { branches, cells }
    }

    /// The rules of all its branches, if it is a disjunction.
    pub(crate) fn inner_rules(&self) -> impl Iterator<Item = &Self> {
        let branches = if let Self::AnyOf { branches, .. } = self { &branches[..] } else { &[] };
        branches.iter().flatten()
    }

    /// One for this rule, and one for each within it.
    pub(crate) fn count(&self) -> usize {
        1 + self.inner_rules().map(Self::count).sum::<usize>()
    }

    pub(super) fn depth(&self) -> usize {
        self.inner_rules().map(|rule| rule.depth() + 1).max().unwrap_or(0)
    }

    /// A copy of the rule on moved cells, which must keep their order among each other.
    fn with_cells(&self, moved: &dyn Fn(Cell) -> Cell) -> Self {
        let mut rule = self.clone();
        match &mut rule {
            Self::Named(_) => {}
            Self::Odd(cell) | Self::Even(cell) => *cell = moved(*cell),
            Self::ExtraRegion { cells }
            | Self::Cage { cells, .. }
            | Self::RootCage { cells, .. }
            | Self::Figure { cells, .. } => *cells = cells.iter().copied().map(moved).collect(),
            Self::AnyOf { branches, .. } => {
                let moved_branch =
                    |rules: &Vec<Self>| rules.iter().map(|rule| rule.with_cells(moved)).collect();
                return Self::any_of(branches.iter().map(moved_branch).collect());
            }
        }
        rule
    }
}
