//! Turns the caller's labels into a validated [`Problem`].

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use super::{Bounds, Matrix, PLAIN, Problem};

/// The most items that a problem may have.
pub(crate) const MAX_ITEMS: usize = 10_000_000;
/// The most entries (uses of an item by an option) that a problem may have.
pub(crate) const MAX_ENTRIES: usize = 200_000_000;

/// Why a [`Builder`] refused a problem. Items are shown in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum BuildError {
    #[error("item {item} is declared twice")]
    DuplicateItem { item: String },
    #[error("item {item} has no valid bounds: the upper must be at least 1 and at least the lower")]
    BadBounds { item: String },
    #[error("option {option} uses item {item}, which was not declared before it")]
    UnknownItem { option: usize, item: String },
    #[error("option {option} uses item {item} twice")]
    RepeatedItem { option: usize, item: String },
    #[error("option {option} colours item {item}, but only secondary items take colours")]
    ColouredPrimary { option: usize, item: String },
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
    /// Items have their order of declaration as numbers until `build` puts primaries first.
    matrix: Matrix,
    numbers: HashMap<I, u32>,
    declared: Vec<Declared>,
    colours: HashMap<String, u32>,
    labels: Vec<L>,
    /// The cost of the last option, which stays open until the next begins.
    cost: u64,
    error: Option<BuildError>,
}

#[derive(Debug)]
struct Declared {
    /// `None` for a secondary item.
    bounds: Option<Bounds>,
    last_option: Option<usize>,
}

impl<I, L> Default for Builder<I, L> {
    fn default() -> Self {
        Self {
            matrix: Matrix::new(0, 0),
            numbers: HashMap::new(),
            declared: Vec::new(),
            colours: HashMap::new(),
            labels: Vec::new(),
            cost: 0,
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
        if least > most || most == 0 {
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
        items.into_iter().for_each(|item| self.push_entry(&item, PLAIN));
        OptionBuilder(self)
    }

    /// Finishes the problem.
    ///
    /// # Errors
    /// The first mistake that was made in declaring items or adding options.
    pub fn build(mut self) -> Result<Problem<I, L>, BuildError> {
        self.close_option();
        let Self { mut matrix, numbers, declared, colours, labels, error, .. } = self;
        if let Some(error) = error {
            return Err(error);
        }
        let mut items: Vec<(I, u32)> = numbers.into_iter().collect();
        items.sort_unstable_by_key(|&(_, old)| (declared[old as usize].bounds.is_none(), old));
        let mut renumbered = vec![0; items.len()];
        for (new, &(_, old)) in items.iter().enumerate() {
            renumbered[old as usize] = new as u32;
            if let Some(bounds) = declared[old as usize].bounds {
                matrix.set_bounds(new, bounds);
                matrix.primaries += 1;
            }
        }
        matrix.items = items.len();
        matrix.renumber(&renumbered);
        let mut colours: Vec<(String, u32)> = colours.into_iter().collect();
        colours.sort_unstable_by_key(|&(_, number)| number);
        Ok(Problem {
            matrix,
            items: items.into_iter().map(|(item, _)| item).collect(),
            labels,
            colours: colours.into_iter().map(|(name, _)| name).collect(),
        })
    }

    fn declare(&mut self, item: I, bounds: Option<Bounds>) -> &mut Self {
        if self.numbers.contains_key(&item) {
            self.fail(BuildError::DuplicateItem { item: format!("{item:?}") });
        } else if self.declared.len() == MAX_ITEMS {
            self.fail(BuildError::TooLarge);
        } else {
            self.numbers.insert(item, self.declared.len() as u32);
            self.declared.push(Declared { bounds, last_option: None });
        }
        self
    }

    fn push_entry(&mut self, item: &I, colour: u32) {
        let option = self.labels.len() - 1;
        let name = || format!("{item:?}");
        let Some(&number) = self.numbers.get(item) else {
            return self.fail(BuildError::UnknownItem { option, item: name() });
        };
        let declared = &mut self.declared[number as usize];
        if declared.last_option.replace(option) == Some(option) {
            self.fail(BuildError::RepeatedItem { option, item: name() });
        } else if colour != PLAIN && declared.bounds.is_some() {
            self.fail(BuildError::ColouredPrimary { option, item: name() });
        } else if self.matrix.entry_count() == MAX_ENTRIES {
            self.fail(BuildError::TooLarge);
        } else {
            self.matrix.push(number, colour);
        }
    }

    fn close_option(&mut self) {
        if self.matrix.options() < self.labels.len() {
            self.matrix.end_option(std::mem::take(&mut self.cost));
        }
    }

    fn fail(&mut self, error: BuildError) {
        self.error.get_or_insert(error);
    }
}

/// Adds colours and a cost to the option that [`Builder::option`] just made.
#[derive(Debug)]
pub struct OptionBuilder<'a, I, L>(&'a mut Builder<I, L>);

impl<I: Eq + Hash + Debug, L> OptionBuilder<'_, I, L> {
    /// Also uses a secondary item, which other options may share if they give it the same colour.
    pub fn colour(&mut self, item: I, colour: impl ToString) -> &mut Self {
        let next = self.0.colours.len() as u32 + 1;
        let number = *self.0.colours.entry(colour.to_string()).or_insert(next);
        self.0.push_entry(&item, number);
        self
    }

    /// Sets the option's cost.
    pub fn cost(&mut self, cost: u64) -> &mut Self {
        self.0.cost = cost;
        self
    }

    /// The option's number, from 0.
    pub fn number(&self) -> usize {
        self.0.labels.len() - 1
    }
}
