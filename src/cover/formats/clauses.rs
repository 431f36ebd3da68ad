//! A problem as clauses, with exactly one model for each cover.
//!
//! Variable `n` says that the option with number `n - 1` is in the cover. Every further variable is
//! equivalent to a formula in the variables of the options, so that it adds no model.

use std::collections::BTreeMap;

use crate::cover::model::{Bounds, Matrix, OptionIndex, PLAIN};

/// Up to this many literals, "at most one" takes fewer clauses by pairs than by a counter.
const PAIRWISE: usize = 6;

/// A variable, or its negation as in DIMACS.
pub(super) type Literal = i64;

/// Passes each clause to `emit`, and returns the number of variables.
pub(super) fn encode<E>(
    matrix: &Matrix,
    index: &OptionIndex,
    emit: impl FnMut(&[Literal]) -> Result<(), E>,
) -> Result<Literal, E> {
    let mut encoder = Encoder { emit, variables: matrix.options() as Literal };
    let variable = |option: usize| option as Literal + 1;
    for option in (0..matrix.options()).filter(|&option| !matrix.is_usable(option)) {
        encoder.clause(&[-variable(option)])?;
    }
    for item in 0..matrix.items {
        let is_primary = item < matrix.primaries;
        // A literal for each use of the item. The options of one colour count as one use.
        let mut uses = Vec::new();
        let mut options_by_colour: BTreeMap<u32, Vec<Literal>> = BTreeMap::new();
        for (option, colour) in index.uses_of(item) {
            if !is_primary && !matrix.is_usable(option) {
                continue;
            }
            if colour == PLAIN {
                uses.push(variable(option));
            } else {
                options_by_colour.entry(colour).or_default().push(variable(option));
            }
        }
        for options in options_by_colour.values() {
            uses.push(encoder.define_or(options)?);
        }
        let bounds = if is_primary { matrix.bounds(item) } else { Bounds { least: 0, most: 1 } };
        encoder.bound_count(&uses, bounds)?;
    }
    Ok(encoder.variables)
}

struct Encoder<F> {
    emit: F,
    /// How many variables there are so far.
    variables: Literal,
}

impl<E, F: FnMut(&[Literal]) -> Result<(), E>> Encoder<F> {
    fn clause(&mut self, literals: &[Literal]) -> Result<(), E> {
        (self.emit)(literals)
    }

    /// Returns a literal that is true exactly when at least one of these is.
    fn define_or(&mut self, literals: &[Literal]) -> Result<Literal, E> {
        if let [only] = literals {
            return Ok(*only);
        }
        self.variables += 1;
        let defined = self.variables;
        for &literal in literals {
            self.clause(&[-literal, defined])?;
        }
        self.clause(&[literals, &[-defined]].concat())?;
        Ok(defined)
    }

    /// Returns a literal that is true exactly when both of these are.
    fn define_and(&mut self, first: Literal, second: Literal) -> Result<Literal, E> {
        Ok(-self.define_or(&[-first, -second])?)
    }

    /// Says that the number of true literals is within the bounds.
    fn bound_count(&mut self, literals: &[Literal], bounds: Bounds) -> Result<(), E> {
        let least = bounds.least as usize;
        let most = bounds.most as usize;
        if least > literals.len() {
            return self.clause(&[]);
        }
        if least > 0 {
            self.clause(literals)?;
        }
        if most == 0 {
            return literals.iter().try_for_each(|&literal| self.clause(&[-literal]));
        }
        if most == 1 && literals.len() <= PAIRWISE {
            return self.at_most_one_by_pairs(literals);
        }
        if least <= 1 && most >= literals.len() {
            return Ok(());
        }
        self.sequential_counter(literals, least, most)
    }

    fn at_most_one_by_pairs(&mut self, literals: &[Literal]) -> Result<(), E> {
        for (index, &later) in literals.iter().enumerate() {
            for &earlier in &literals[..index] {
                self.clause(&[-later, -earlier])?;
            }
        }
        Ok(())
    }

    /// Counts the true literals in unary, one literal after another.
    fn sequential_counter(
        &mut self,
        literals: &[Literal],
        least: usize,
        most: usize,
    ) -> Result<(), E> {
        let height = if most < literals.len() { most } else { least };
        // `more_than[k]` says that more than `k` of the literals so far are true.
        let mut more_than: Vec<Literal> = Vec::new();
        for &literal in literals {
            if let Some(&full) = more_than.get(most - 1) {
                self.clause(&[-full, -literal])?;
            }
            let mut next = Vec::new();
            for k in 0..height.min(more_than.len() + 1) {
                let with_this_literal =
                    if k == 0 { literal } else { self.define_and(more_than[k - 1], literal)? };
                let either_way = match more_than.get(k) {
                    Some(&already) => self.define_or(&[already, with_this_literal])?,
                    None => with_this_literal,
                };
                next.push(either_way);
            }
            more_than = next;
        }
        if least > 1 {
            self.clause(&[more_than[least - 1]])?;
        }
        Ok(())
    }
}
