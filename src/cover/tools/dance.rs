//! Records each step of dancing links, for showing how it works.

use crate::cover::engines::dlx::{self, DanceStep};
use crate::cover::model::Problem;
use crate::runtime::{Budget, Meter, Outcome, SearchError};

impl<I, L> Problem<I, L> {
    /// Every move that the `dlx` engine makes in a search for all covers, until the budget's nodes
    /// or time run out. They are all kept, so give it a small problem or a small budget.
    ///
    /// It shows one engine on the whole problem, so it takes no setting of a
    /// [`Search`](crate::cover::Search) but the budget.
    ///
    /// ```
    /// use quadrille::{Budget, cover::{DanceStep, Problem}};
    ///
    /// let problem: Problem = "a b\n a\n b\n a b".parse()?;
    /// let steps = problem.dance(&Budget::new().nodes(100))?.value;
    /// assert!(matches!(steps[0], DanceStep::Choose { item: 0, .. }));
    /// assert_eq!(steps.iter().filter(|step| matches!(step, DanceStep::Solution { .. })).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an item has [bounds](SearchError::UnsupportedBounds), which take another search.
    pub fn dance(&self, budget: &Budget) -> Result<Outcome<Vec<DanceStep>>, SearchError> {
        if self.matrix.has_bounds() || self.matrix.has_weights() {
            return Err(SearchError::UnsupportedBounds);
        }
        let mut meter = Meter::start(budget);
        let steps = dlx::dance(&self.matrix, &mut meter).unwrap_or_default();
        Ok(meter.outcome(steps))
    }
}
