//! A problem with forced and forbidden options written into it, under the same numbers.

use super::{Matrix, PLAIN, Problem};
use crate::runtime::SearchError;

impl Matrix {
    /// Each forced option gets a new primary item, after the others. A forbidden option loses
    /// all its items. Both lists must be ascending.
    pub fn restricted(&self, forced: &[u32], forbidden: &[u32]) -> Self {
        let mut matrix = self.without_options(forced.len());
        for option in 0..self.options() {
            let place_in = |options: &[u32]| options.binary_search(&(option as u32)).ok();
            if place_in(forbidden).is_none() {
                for entry in self.full_entries_of(option) {
                    matrix.push_as(self.moved_past(entry.item, forced.len() as u32), entry);
                }
                if let Some(place) = place_in(forced)
                    && self.is_usable(option)
                {
                    matrix.push((self.primaries + place) as u32, PLAIN);
                }
            }
            matrix.end_option(self.cost(option));
        }
        matrix
    }

    /// A caller's numbers of options, ascending and each once.
    pub fn checked_options(
        &self,
        options: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<u32>, SearchError> {
        let mut options = Vec::from_iter(options);
        options.sort_unstable();
        options.dedup();
        match options.last() {
            Some(&option) if option >= self.options() => Err(SearchError::UnknownOption { option }),
            _ => Ok(options.into_iter().map(|option| option as u32).collect()),
        }
    }
}

impl<L: Clone> Problem<String, L> {
    /// The problem whose covers have all the `forced` options and none of the `forbidden`, for writing
    /// to a file; a search can [force](crate::cover::Search::force) them without a copy. Options keep
    /// their numbers: a forced one gets a new item, and a forbidden one loses all its items.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a\n b\n a b".parse()?;
    /// let cover = problem.restricted([], [0])?.search().solve()?.value.solution().unwrap();
    /// assert_eq!(cover.options(), [2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no option with one of the numbers.
    pub fn restricted(
        &self,
        forced: impl IntoIterator<Item = usize>,
        forbidden: impl IntoIterator<Item = usize>,
    ) -> Result<Self, SearchError> {
        let forced = self.matrix.checked_options(forced)?;
        let forbidden = self.matrix.checked_options(forbidden)?;
        let matrix = self.matrix.restricted(&forced, &forbidden);
        let mut stem = String::from("forced");
        while self.items.iter().any(|item| item.starts_with(&stem)) {
            stem.push('_');
        }
        let mut items = self.items.clone();
        let at = self.matrix.primaries;
        items.splice(at..at, forced.iter().map(|option| format!("{stem}{}", option + 1)));
        Ok(Self {
            matrix,
            items,
            labels: self.labels.clone(),
            colours: self.colours.clone(),
            costs: self.costs.clone(),
        })
    }
}
