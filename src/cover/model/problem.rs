//! A validated problem with the caller's labels, and its solutions.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Builder, Costs, Decimal, Matrix, PLAIN};

/// An exact-cover problem whose items are of type `I` and whose options carry labels of type `L`.
///
/// Options are numbered from 0 in the order that they were added. See the [module](crate::cover)
/// for an example.
#[derive(Clone, Debug)]
pub struct Problem<I = String, L = ()> {
    pub(crate) matrix: Matrix,
    /// In the matrix's order.
    pub(crate) items: Vec<I>,
    pub(crate) labels: Vec<L>,
    pub(crate) costs: Costs,
    /// The name of colour `c` is at `c - 1`.
    pub(crate) colours: Vec<String>,
}

impl<I, L> Problem<I, L> {
    /// Starts a problem without items or options.
    pub fn builder() -> Builder<I, L> {
        Builder::default()
    }

    /// The primary items, each with how often it must be covered.
    pub fn primary_items(&self) -> impl ExactSizeIterator<Item = (&I, RangeInclusive<u32>)> {
        self.items[..self.matrix.primaries].iter().enumerate().map(|(number, item)| {
            let bounds = self.matrix.bounds(number);
            (item, bounds.least..=bounds.most)
        })
    }

    /// The secondary items.
    pub fn secondary_items(&self) -> impl ExactSizeIterator<Item = &I> {
        self.items[self.matrix.primaries..].iter()
    }

    /// The item with this number, if there is one. The primary items are numbered from 0, in order,
    /// and the secondary ones follow them.
    pub fn item(&self, number: usize) -> Option<&I> {
        self.items.get(number)
    }

    /// The options, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionRef<'_, I, L>> {
        (0..self.matrix.options()).map(|number| OptionRef { problem: self, number })
    }

    /// The option with this number, if there is one.
    pub fn option(&self, number: usize) -> Option<OptionRef<'_, I, L>> {
        (number < self.matrix.options()).then_some(OptionRef { problem: self, number })
    }

    /// The labels of the options in a cover of this problem.
    pub fn labels<'a>(&'a self, cover: &'a Cover) -> impl Iterator<Item = &'a L> {
        cover.options.iter().filter_map(|&number| self.labels.get(number))
    }
}

/// One option of a [`Problem`].
#[derive(Debug)]
pub struct OptionRef<'a, I, L> {
    problem: &'a Problem<I, L>,
    number: usize,
}

impl<'a, I, L> OptionRef<'a, I, L> {
    /// Its number, from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The label that it was given.
    pub fn label(&self) -> &'a L {
        &self.problem.labels[self.number]
    }

    /// Its cost, which is 0 unless one was given. It is in the units of [`Cover::cost`].
    pub fn cost(&self) -> i128 {
        self.problem.costs.units(self.number)
    }

    /// Its cost as it was given.
    pub fn decimal_cost(&self) -> Decimal {
        self.problem.costs.of(self.number)
    }

    /// Its items, each with its colour if it has one.
    pub fn items(&self) -> impl Iterator<Item = (&'a I, Option<&'a str>)> + use<'a, I, L> {
        let problem = self.problem;
        problem.matrix.entries_of(self.number).map(move |(item, colour)| {
            let name = (colour != PLAIN).then(|| problem.colours[colour as usize - 1].as_str());
            (&problem.items[item as usize], name)
        })
    }

    /// How many times it counts towards each of its [items](Self::items), in their order.
    pub fn weights(&self) -> impl Iterator<Item = u32> + use<'a, I, L> {
        self.problem.matrix.weights_of(self.number).map(|(_, weight)| weight)
    }
}

/// A solution: a set of options.
///
/// It displays as the command line writes it: option numbers counted from 1, or `empty`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cover {
    cost: i128,
    options: Vec<usize>,
    /// The decimal places of the problem's costs.
    places: u8,
}

impl Cover {
    pub(crate) fn new(options: &[u32], costs: &Costs) -> Self {
        let mut options: Vec<usize> = options.iter().map(|&option| option as usize).collect();
        options.sort_unstable();
        let cost = options.iter().map(|&option| costs.units(option)).sum();
        Self { cost, options, places: costs.places() }
    }

    /// The numbers of its options, from 0 and ascending.
    pub fn options(&self) -> &[usize] {
        &self.options
    }

    /// The sum of its options' costs. If some cost of the problem has decimal places, this is in units of the
    /// last place: 2.5 is 250 in a problem that also has a cost of 0.01.
    pub fn cost(&self) -> i128 {
        self.cost
    }

    /// The sum of its options' costs, in the terms in which they were given.
    pub fn decimal_cost(&self) -> Decimal {
        Decimal::new(self.cost, self.places)
    }
}

impl fmt::Display for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.options.split_first() else {
            return f.write_str("empty");
        };
        write!(f, "{}", first + 1)?;
        for option in rest {
            write!(f, " {}", option + 1)?;
        }
        Ok(())
    }
}

crate::runtime::serialize_as_text!(Cover);
