//! Turns the caller's labels into a validated [`Problem`].

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use super::assembly::{Assembly, Flaw};
use super::{Bounds, Costs, Decimal, PLAIN, Problem, TooManyUnits};

/// Why a [`Builder`] refused a problem. Items are shown in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum BuildError {
    #[error("item {item} is declared twice")]
    DuplicateItem { item: String },
    #[error("item {item} has no valid bounds: the upper must be at least the lower")]
    BadBounds { item: String },
    #[error("option {option} uses item {item}, which was not declared before it")]
    UnknownItem { option: usize, item: String },
    #[error("option {option} uses item {item} twice")]
    RepeatedItem { option: usize, item: String },
    #[error("option {option} colours item {item}, but only secondary items take colours")]
    ColouredPrimary { option: usize, item: String },
    #[error("option {option} counts several times towards item {item}, which is not primary")]
    WeightedSecondary { option: usize, item: String },
    #[error("option {option} counts 0 times towards item {item}; leave the item out instead")]
    ZeroWeight { option: usize, item: String },
    #[error("{}", TooManyUnits::CAUSE)]
    CostTooLarge,
    #[error("the problem is past the limit of 10 million items or 200 million entries")]
    TooLarge,
}

/// Collects items and options. Declare an item before the options that use it.
///
/// The first mistake is kept, and [`build`](Self::build) returns it.
///
/// ```
/// use quadrille::cover::Problem;
///
/// let mut builder = Problem::builder();
/// builder.primary("desk").bounded("phone", 1..=2).secondary("room");
/// builder.option("early", ["desk", "phone"]).colour("room", "quiet").cost(3);
/// builder.option("late", ["phone"]).colour("room", "quiet");
/// assert_eq!(builder.build()?.search().count()?.value.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Builder<I, L> {
    assembly: Assembly,
    numbers: HashMap<I, u32>,
    colours: HashMap<String, u32>,
    labels: Vec<L>,
    /// The cost of the last option, which stays open until the next begins.
    cost: Decimal,
    costs: Costs,
    error: Option<BuildError>,
}

impl<I, L> Default for Builder<I, L> {
    fn default() -> Self {
        Self {
            assembly: Assembly::new(),
            numbers: HashMap::new(),
            colours: HashMap::new(),
            labels: Vec::new(),
            cost: Decimal::default(),
            costs: Costs::default(),
            error: None,
        }
    }
}

impl<I: Eq + Hash + Debug, L> Builder<I, L> {
    /// Declares an item that must be covered exactly once.
    pub fn primary(&mut self, item: I) -> &mut Self {
        self.declare(item, Some(Bounds::ONCE))
    }

    /// Declares a primary item that must be covered a number of times within `times`.
    pub fn bounded(&mut self, item: I, times: RangeInclusive<u32>) -> &mut Self {
        let (least, most) = times.into_inner();
        if least > most {
            self.fail(BuildError::BadBounds { item: format!("{item:?}") });
        }
        self.declare(item, Some(Bounds { least, most }))
    }

    /// Declares an item that may be covered at most once, or shared by options of one colour.
    pub fn secondary(&mut self, item: I) -> &mut Self {
        self.declare(item, None)
    }

    /// Adds an option that covers `items`. One without a primary item is in no cover.
    pub fn option(
        &mut self,
        label: L,
        items: impl IntoIterator<Item = I>,
    ) -> OptionBuilder<'_, I, L> {
        self.close_option();
        self.labels.push(label);
        for item in items {
            self.push_entry(&item, |assembly, number| assembly.push(number, PLAIN));
        }
        OptionBuilder(self)
    }

    /// Finishes the problem.
    ///
    /// # Errors
    /// The first mistake that was made in declaring items or adding options.
    pub fn build(mut self) -> Result<Problem<I, L>, BuildError> {
        self.close_option();
        let Self { assembly, numbers, colours, labels, costs, error, .. } = self;
        if let Some(error) = error {
            return Err(error);
        }
        let (matrix, items) = assembly.finish(by_number(numbers));
        Ok(Problem { matrix, items, labels, costs, colours: by_number(colours) })
    }

    fn declare(&mut self, item: I, bounds: Option<Bounds>) -> &mut Self {
        if self.numbers.contains_key(&item) {
            self.fail(BuildError::DuplicateItem { item: format!("{item:?}") });
        } else if let Ok(number) = self.assembly.declare(bounds) {
            self.numbers.insert(item, number);
        } else {
            self.fail(BuildError::TooLarge);
        }
        self
    }

    /// `push` adds the entry, given the item's number.
    fn push_entry(&mut self, item: &I, push: impl FnOnce(&mut Assembly, u32) -> Result<(), Flaw>) {
        let option = self.labels.len() - 1;
        let name = || format!("{item:?}");
        let Some(&number) = self.numbers.get(item) else {
            self.fail(BuildError::UnknownItem { option, item: name() });
            return;
        };
        if let Err(flaw) = push(&mut self.assembly, number) {
            self.fail(match flaw {
                Flaw::Repeated => BuildError::RepeatedItem { option, item: name() },
                Flaw::ColouredPrimary => BuildError::ColouredPrimary { option, item: name() },
                Flaw::WeightedSecondary => BuildError::WeightedSecondary { option, item: name() },
                Flaw::ZeroWeight => BuildError::ZeroWeight { option, item: name() },
                Flaw::TooLarge => BuildError::TooLarge,
            });
        }
    }

    fn close_option(&mut self) {
        let is_open = self.assembly.so_far().options() < self.labels.len();
        if !is_open {
            return;
        }
        let cost = std::mem::take(&mut self.cost);
        if self.costs.push(self.labels.len() - 1, cost).is_err() {
            self.fail(BuildError::CostTooLarge);
        }
        if self.assembly.end_option().is_err() {
            self.fail(BuildError::TooLarge);
        }
    }

    fn fail(&mut self, error: BuildError) {
        self.error.get_or_insert(error);
    }
}

fn by_number<T>(numbers: HashMap<T, u32>) -> Vec<T> {
    let mut numbered = Vec::from_iter(numbers);
    numbered.sort_unstable_by_key(|&(_, number)| number);
    numbered.into_iter().map(|(thing, _)| thing).collect()
}

/// Adds colours, weights and a cost to the option that [`Builder::option`] just made.
#[derive(Debug)]
pub struct OptionBuilder<'a, I, L>(&'a mut Builder<I, L>);

impl<I: Eq + Hash + Debug, L> OptionBuilder<'_, I, L> {
    /// Adds a secondary item to the option. Other options may share it if they give it the same
    /// colour.
    pub fn colour(&mut self, item: I, colour: impl ToString) -> &mut Self {
        let next = self.0.colours.len() as u32 + 1;
        let colour = *self.0.colours.entry(colour.to_string()).or_insert(next);
        self.0.push_entry(&item, |assembly, number| assembly.push(number, colour));
        self
    }

    /// Adds a primary item to the option, which counts `weight` times towards the item's bounds.
    ///
    /// ```
    /// let mut builder = quadrille::cover::Problem::builder();
    /// builder.bounded("pence", 7..=7);
    /// for coin in [1, 2, 2, 5] {
    ///     builder.option(coin, []).times("pence", coin);
    /// }
    /// assert_eq!(builder.build()?.search().count()?.value.to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn times(&mut self, item: I, weight: u32) -> &mut Self {
        self.0.push_entry(&item, |assembly, number| assembly.push_weighted(number, weight));
        self
    }

    /// Sets the option's cost: a whole number of any sign, or a [`Decimal`].
    pub fn cost(&mut self, cost: impl Into<Decimal>) -> &mut Self {
        self.0.cost = cost.into();
        self
    }

    /// The option's number, from 0.
    pub fn number(&self) -> usize {
        self.0.labels.len() - 1
    }
}
