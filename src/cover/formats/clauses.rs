//! A problem as clauses, with exactly one model for each cover.
//!
//! Variable `n` says that the option with number `n - 1` is in the cover. Every further variable is
//! defined by those, in both directions, so that it adds no model.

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
        (encoder.emit)(&[-variable(option)])?;
    }
    for item in 0..matrix.items {
        // The options of one colour count as one use.
        let (mut users, mut by_colour) = (Vec::new(), BTreeMap::<u32, Vec<Literal>>::new());
        for (option, colour) in index.uses_of(item) {
            match colour {
                _ if item >= matrix.primaries && !matrix.is_usable(option) => {}
                PLAIN => users.push(variable(option)),
                _ => by_colour.entry(colour).or_default().push(variable(option)),
            }
        }
        for options in by_colour.values() {
            users.push(encoder.any(options)?);
        }
        let is_primary = item < matrix.primaries;
        encoder.within(
            &users,
            if is_primary { matrix.bounds(item) } else { Bounds { least: 0, most: 1 } },
        )?;
    }
    Ok(encoder.variables)
}

struct Encoder<F> {
    emit: F,
    variables: Literal,
}

impl<E, F: FnMut(&[Literal]) -> Result<(), E>> Encoder<F> {
    /// A literal that is true exactly when one of these is.
    fn any(&mut self, literals: &[Literal]) -> Result<Literal, E> {
        if let [only] = literals {
            return Ok(*only);
        }
        self.variables += 1;
        literals.iter().try_for_each(|&literal| (self.emit)(&[-literal, self.variables]))?;
        (self.emit)(&[literals, &[-self.variables]].concat())?;
        Ok(self.variables)
    }

    /// Says how many of the literals are true.
    fn within(&mut self, literals: &[Literal], bounds: Bounds) -> Result<(), E> {
        let least = bounds.least as usize;
        let most = bounds.most as usize;
        if least > literals.len() {
            return (self.emit)(&[]);
        } else if least > 0 {
            (self.emit)(literals)?;
        }
        if most == 1 && literals.len() <= PAIRWISE {
            for (index, &first) in literals.iter().enumerate() {
                literals[..index].iter().try_for_each(|&other| (self.emit)(&[-first, -other]))?;
            }
            return Ok(());
        } else if least <= 1 && most >= literals.len() {
            return Ok(());
        }
        // `reached[k]` says that more than `k` of the literals so far are true.
        let height = if most < literals.len() { most } else { least };
        let mut reached: Vec<Literal> = Vec::new();
        for &literal in literals {
            if let Some(&full) = reached.get(most - 1) {
                (self.emit)(&[-full, -literal])?;
            }
            let mut next = Vec::new();
            for k in 0..height.min(reached.len() + 1) {
                let by_this =
                    if k == 0 { literal } else { -self.any(&[-reached[k - 1], -literal])? };
                next.push(
                    reached.get(k).map_or(Ok(by_this), |&before| self.any(&[before, by_this]))?,
                );
            }
            reached = next;
        }
        if least > 1 { (self.emit)(&[reached[least - 1]]) } else { Ok(()) }
    }
}
