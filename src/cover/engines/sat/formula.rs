//! A matrix as clauses, at-most-one groups and counts.
//!
//! Each option is a literal. Options that give an item the same colour may be taken together, so one
//! further variable, true when any of them is, stands for them in the item's group. Each bound of an
//! item becomes the cheapest kind of constraint that can state it.

use std::collections::BTreeMap;

use super::trail::Literal;
use crate::cover::model::{Bounds, Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// A literal that counts `weight` times if it is true.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub literal: Literal,
    pub weight: u32,
}

/// The true terms may weigh at most `limit` together.
pub(super) struct Count {
    pub terms: Vec<Term>,
    pub limit: u64,
}

#[derive(Default)]
pub(super) struct Formula {
    pub variables: usize,
    /// The literal that says that an option is taken.
    pub options: Vec<Literal>,
    pub clauses: Lists<Literal>,
    /// In each, at most one literal is true.
    pub groups: Lists<Literal>,
    pub counts: Vec<Count>,
}

/// An option's entry in an item.
#[derive(Clone, Copy, Default)]
struct Use {
    option: u32,
    colour: u32,
    weight: u32,
}

impl Formula {
    pub fn of(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let uses = Lists::grouped(matrix.items, meter, || {
            (0..matrix.options() as u32).flat_map(|option| {
                matrix.full_entries_of(option as usize).map(move |entry| {
                    (
                        entry.item as usize,
                        Use { option, colour: entry.colour, weight: entry.weight },
                    )
                })
            })
        })?;
        let mut formula = Self::default();
        formula.name_options(matrix, &uses);
        for option in (0..matrix.options()).filter(|&option| !matrix.is_usable(option)) {
            formula.clauses.push_list([!formula.options[option]]);
        }
        for item in 0..matrix.items {
            meter.busy(40 + 8 * uses.get(item).len())?;
            let terms = formula.terms_of(uses.get(item));
            let Bounds { least, most } = matrix.bounds(item);
            if item < matrix.primaries && least > 0 {
                formula.add_at_least(&terms, least.into());
            }
            formula.add_at_most(terms, most.into());
        }
        Ok(formula)
    }

    fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        Literal::positive(self.variables - 1)
    }

    /// Gives each option its literal. A choice between two options is one variable, which halves the
    /// size of a problem that is made of such choices and counts.
    fn name_options(&mut self, matrix: &Matrix, uses: &Lists<Use>) {
        let mut opposites = vec![None; matrix.options()];
        for item in (0..matrix.primaries).filter(|&item| matrix.bounds(item) == Bounds::ONCE) {
            if let [first, second] = *uses.get(item)
                && matrix.has_bounds()
                && first.weight == 1
                && second.weight == 1
                && opposites[first.option as usize].is_none()
                && opposites[second.option as usize].is_none()
            {
                opposites[first.option as usize] = Some(second.option as usize);
                opposites[second.option as usize] = Some(first.option as usize);
            }
        }
        for (option, opposite) in opposites.into_iter().enumerate() {
            let literal = match opposite {
                Some(earlier) if earlier < option => !self.options[earlier],
                _ => self.new_variable(),
            };
            self.options.push(literal);
        }
    }

    /// A term for each use of an item. The options of one colour count as one use.
    fn terms_of(&mut self, uses: &[Use]) -> Vec<Term> {
        let mut terms = Vec::with_capacity(uses.len());
        let mut by_colour = BTreeMap::<u32, Vec<Literal>>::new();
        for &Use { option, colour, weight } in uses {
            let literal = self.options[option as usize];
            match colour {
                PLAIN => terms.push(Term { literal, weight }),
                _ => by_colour.entry(colour).or_default().push(literal),
            }
        }
        for options in by_colour.into_values() {
            terms.push(Term { literal: self.define_or(options), weight: 1 });
        }
        terms
    }

    /// A literal that is true just if one of these is.
    fn define_or(&mut self, mut literals: Vec<Literal>) -> Literal {
        if let [only] = literals[..] {
            return only;
        }
        let any = self.new_variable();
        for &literal in &literals {
            self.clauses.push_list([!literal, any]);
        }
        literals.push(!any);
        self.clauses.push_list(literals);
        any
    }

    fn add_at_least(&mut self, terms: &[Term], least: u64) {
        let total: u64 = terms.iter().map(|term| u64::from(term.weight)).sum();
        let Some(limit) = total.checked_sub(least) else {
            self.clauses.end_list();
            return;
        };
        if terms.iter().all(|term| u64::from(term.weight) >= least) {
            self.clauses.push_list(terms.iter().map(|term| term.literal));
            return;
        }
        let negated = terms.iter().map(|&term| Term { literal: !term.literal, ..term });
        self.add_at_most(negated.collect(), limit);
    }

    fn add_at_most(&mut self, mut terms: Vec<Term>, limit: u64) {
        for too_heavy in terms.extract_if(.., |term| u64::from(term.weight) > limit) {
            self.clauses.push_list([!too_heavy.literal]);
        }
        let weights = terms.iter().map(|term| u64::from(term.weight));
        let total: u64 = weights.clone().sum();
        let lightest = weights.min().unwrap_or(0);
        if total <= limit {
            return;
        }
        if 2 * lightest > limit {
            self.groups.push_list(terms.iter().map(|term| term.literal));
        } else if total - lightest <= limit {
            self.clauses.push_list(terms.iter().map(|term| !term.literal));
        } else {
            self.counts.push(Count { terms, limit });
        }
    }
}
