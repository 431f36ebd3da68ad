//! Checks a claimed cover against the definition, with nothing from the search.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use super::{Cover, Problem};

/// Why a set of options is no cover. Items are shown in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum CoverError {
    #[error("there is no option {option}")]
    UnknownOption { option: usize },
    #[error("option {option} is used twice")]
    RepeatedOption { option: usize },
    #[error("option {option} has no primary item")]
    NoPrimaryItem { option: usize },
    #[error("item {item} is covered {times} times, which is outside its bounds")]
    OutOfBounds { item: String, times: usize },
    #[error("options {first} and {second} both use item {item}, and not in one colour")]
    Conflict { item: String, first: usize, second: usize },
}

impl CoverError {
    /// The error with its options numbered from 1, as people number them.
    #[must_use]
    pub fn numbered_from_one(mut self) -> Self {
        match &mut self {
            Self::UnknownOption { option }
            | Self::RepeatedOption { option }
            | Self::NoPrimaryItem { option } => {
                *option = option.saturating_add(1);
            }
            Self::Conflict { first, second, .. } => {
                *first += 1;
                *second += 1;
            }
            Self::OutOfBounds { .. } => {}
        }
        self
    }
}

impl<I: Eq + Hash + Debug, L> Problem<I, L> {
    /// The cover that has the options with these numbers.
    ///
    /// # Errors
    /// If they are [no cover](Self::verify).
    pub fn cover(&self, options: &[usize]) -> Result<Cover, CoverError> {
        self.verify(options)?;
        Ok(Cover::new(&Vec::from_iter(options.iter().map(|&option| option as u32)), &self.costs))
    }

    /// Checks that the options with these numbers are a cover, and returns its [cost](Cover::cost).
    ///
    /// ```
    /// use quadrille::cover::Problem;
    ///
    /// let problem: Problem = "a b\n a |4\n b |5\n a b |7".parse()?;
    /// assert_eq!(problem.verify(&[0, 1]), Ok(9));
    /// assert!(problem.verify(&[0, 2]).is_err());
    /// # Ok::<(), quadrille::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The first fault that is found.
    pub fn verify(&self, options: &[usize]) -> Result<i128, CoverError> {
        let mut times: HashMap<&I, u64> = self.primary_items().map(|(item, _)| (item, 0)).collect();
        let mut users: HashMap<&I, (usize, Option<&str>)> = HashMap::new();
        let mut seen = HashSet::new();
        let mut cost = 0;
        for &option in options {
            let claimed = self.option(option).ok_or(CoverError::UnknownOption { option })?;
            let is_new = seen.insert(option);
            if !is_new {
                return Err(CoverError::RepeatedOption { option });
            }
            if !claimed.items().any(|(item, _)| times.contains_key(item)) {
                return Err(CoverError::NoPrimaryItem { option });
            }
            for ((item, colour), weight) in claimed.items().zip(claimed.weights()) {
                if let Some(times) = times.get_mut(item) {
                    *times += u64::from(weight);
                    continue;
                }
                let earlier_use = users.insert(item, (option, colour));
                if let Some((first, earlier_colour)) = earlier_use
                    && (colour.is_none() || colour != earlier_colour)
                {
                    let item = format!("{item:?}");
                    return Err(CoverError::Conflict { item, first, second: option });
                }
            }
            cost += claimed.cost();
        }
        for (item, bounds) in self.primary_items() {
            let times = times[item];
            if !u32::try_from(times).is_ok_and(|times| bounds.contains(&times)) {
                let times = usize::try_from(times).unwrap_or(usize::MAX);
                return Err(CoverError::OutOfBounds { item: format!("{item:?}"), times });
            }
        }
        Ok(cost)
    }
}
