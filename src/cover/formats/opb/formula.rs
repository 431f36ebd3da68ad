//! A matrix as linear constraints on variables that are 0 or 1, with exactly one model for each cover.
//!
//! Variable `n` says that option `n` is taken. Each colour that several options give an item has a further
//! variable, in the order of the items and then of the colours. Nothing is simplified, so that a reader can
//! compare the formula with the problem.

use foldhash::HashMap;

use crate::cover::model::{Bounds, Entry, Lists, Matrix, PLAIN, Size};
use crate::runtime::{Halted, Meter};

/// An entry of a hash table that may be half empty, while it grows.
const BYTES_PER_COLOUR: usize = 48;

/// The number by which a proof refers to an inequality, from 1. An equation is two: at least, then at most.
pub(crate) type Id = u64;

#[derive(Clone, Copy, Default)]
pub(crate) struct Term {
    pub variable: u32,
    pub coefficient: i64,
}

/// What a constraint is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Item(u32),
    /// The meaning of a colour's variable.
    Colour {
        item: u32,
        colour: u32,
    },
    /// The options that have no primary item.
    Unusable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    AtLeast,
    Equal,
}

pub(super) struct Constraint {
    pub topic: Topic,
    pub relation: Relation,
    pub bound: i64,
}

/// A constraint or half an equation, as a sum that is at least a bound.
#[derive(Clone, Copy)]
pub(crate) struct Inequality {
    pub id: Id,
    constraint: u32,
    /// What the constraint is multiplied by: -1 for the second half of an equation.
    sign: i8,
}

/// The inequalities that bound an item. One that says nothing is left out.
#[derive(Clone, Copy, Default)]
pub(crate) struct ItemBounds {
    pub lower: Option<Inequality>,
    pub upper: Option<Inequality>,
}

/// An option's entry in an item.
#[derive(Clone, Copy, Default)]
struct Use {
    option: u32,
    colour: u32,
    weight: u32,
}

#[derive(Default)]
pub(crate) struct Formula {
    pub variables: u32,
    pub last_id: Id,
    pub of_item: Vec<ItemBounds>,
    pub(super) constraints: Vec<Constraint>,
    /// For each constraint.
    pub(super) terms: Lists<Term>,
    /// For each item and colour, the variable that says that the item has that colour.
    of_colour: HashMap<(u32, u32), u32>,
}

impl Formula {
    /// A bound on the bytes of making it. An entry is a use and up to two terms, in vectors that may double.
    pub fn bytes_to_make(size: Size) -> usize {
        size.bytes(88, 32, 200).saturating_add(size.colour_pairs.saturating_mul(BYTES_PER_COLOUR))
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        let tables = size_of_val(self.terms.values())
            + size_of_val(&self.constraints[..])
            + size_of_val(&self.of_item[..]);
        2 * tables + BYTES_PER_COLOUR * self.of_colour.len()
    }

    pub fn of(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let uses = Lists::grouped(matrix.items, meter, || {
            (0..matrix.options() as u32).flat_map(|option| {
                let entries = matrix.full_entries_of(option as usize);
                entries.map(move |Entry { item, colour, weight }| {
                    (item as usize, Use { option, colour, weight })
                })
            })
        })?;
        let mut formula = Self { variables: matrix.options() as u32, ..Self::default() };
        for item in 0..matrix.items {
            meter.busy(20 + 8 * uses.get(item).len())?;
            let terms = formula.terms_of_item(item as u32, uses.get(item));
            let bounds = if item < matrix.primaries {
                matrix.bounds(item)
            } else {
                Bounds { least: 0, most: 1 }
            };
            let of_item = formula.add_bounds(Topic::Item(item as u32), &terms, bounds);
            formula.of_item.push(of_item);
        }
        let unusable = (0..matrix.options()).filter(|&option| !matrix.is_usable(option));
        let terms =
            Vec::from_iter(unusable.map(|option| Term { variable: option as u32, coefficient: 1 }));
        if !terms.is_empty() {
            formula.add(Topic::Unusable, &terms, Relation::Equal, 0);
        }
        Ok(formula)
    }

    /// The variable that says that an item has a colour. Some option must give it that colour.
    pub fn colour_variable(&self, item: u32, colour: u32) -> u32 {
        self.of_colour[&(item, colour)]
    }

    pub fn terms_of(&self, inequality: Inequality) -> impl Iterator<Item = Term> {
        let sign = i64::from(inequality.sign);
        let terms = self.terms.get(inequality.constraint as usize).iter();
        terms.map(move |&term| Term { coefficient: sign * term.coefficient, ..term })
    }

    pub fn bound_of(&self, inequality: Inequality) -> i64 {
        i64::from(inequality.sign) * self.constraints[inequality.constraint as usize].bound
    }

    /// A term for each use of an item. The options of one colour count as one use.
    fn terms_of_item(&mut self, item: u32, uses: &[Use]) -> Vec<Term> {
        let term =
            |of_item: &Use| Term { variable: of_item.option, coefficient: of_item.weight.into() };
        let mut terms =
            Vec::from_iter(uses.iter().filter(|of_item| of_item.colour == PLAIN).map(term));
        let mut coloured = Vec::new();
        for of_item in uses.iter().filter(|of_item| of_item.colour != PLAIN) {
            coloured.push((of_item.colour, of_item.option));
        }
        coloured.sort_unstable();
        for of_colour in coloured.chunk_by(|one, next| one.0 == next.0) {
            let colour = of_colour[0].0;
            let options = Vec::from_iter(of_colour.iter().map(|&(_, option)| option));
            let variable = self.define_any(Topic::Colour { item, colour }, &options);
            self.of_colour.insert((item, colour), variable);
            terms.push(Term { variable, coefficient: 1 });
        }
        terms
    }

    /// A variable that is 1 just if one of these options is taken.
    fn define_any(&mut self, topic: Topic, options: &[u32]) -> u32 {
        if let [only] = *options {
            return only;
        }
        let any = self.variables;
        self.variables += 1;
        // If any of the options is taken then it is 1, and if it is 1 then some option is taken.
        for (of_any, of_option) in [(options.len() as i64, -1), (-1, 1)] {
            let mut terms = vec![Term { variable: any, coefficient: of_any }];
            terms.extend(options.iter().map(|&variable| Term { variable, coefficient: of_option }));
            self.add(topic, &terms, Relation::AtLeast, 0);
        }
        any
    }

    fn add_bounds(&mut self, topic: Topic, terms: &[Term], bounds: Bounds) -> ItemBounds {
        let least = i64::from(bounds.least);
        let most = i64::from(bounds.most);
        if least == most {
            let lower = self.add(topic, terms, Relation::Equal, least);
            let upper = Inequality { id: lower.id + 1, sign: -1, ..lower };
            return ItemBounds { lower: Some(lower), upper: Some(upper) };
        }
        let mut of_item = ItemBounds::default();
        if least > 0 {
            of_item.lower = Some(self.add(topic, terms, Relation::AtLeast, least));
        }
        let total: i64 = terms.iter().map(|term| term.coefficient).sum();
        // The largest upper bound stands for none, unless the weights can pass it. An item without any
        // bound gets this line too, so that a reader finds every item.
        if bounds.most < u32::MAX || total > most || least == 0 {
            let negated = Vec::from_iter(
                terms.iter().map(|&term| Term { coefficient: -term.coefficient, ..term }),
            );
            let upper = self.add(topic, &negated, Relation::AtLeast, -most);
            of_item.upper = (total > most).then_some(upper);
        }
        of_item
    }

    /// Returns the constraint, or the first half of an equation.
    fn add(&mut self, topic: Topic, terms: &[Term], relation: Relation, bound: i64) -> Inequality {
        let first =
            Inequality { id: self.last_id + 1, constraint: self.constraints.len() as u32, sign: 1 };
        self.constraints.push(Constraint { topic, relation, bound });
        self.terms.push_list(terms.iter().copied());
        self.last_id += if relation == Relation::Equal { 2 } else { 1 };
        first
    }
}
