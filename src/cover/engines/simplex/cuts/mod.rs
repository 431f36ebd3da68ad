//! Finds cutting planes: inequalities that every cover of a node meets, and the solution of its
//! program does not.
//!
//! | Module | Its cuts |
//! |---|---|
//! | [`rounding`] | A sum of multiples of rows, divided and rounded. The next three choose the multiples |
//! | [`zero_half`] | Half the sum of some rows, such as those of an odd set of vertices |
//! | [`knapsack`] | One row with weights |
//! | [`gomory`] | A row of the simplex tableau |
//! | [`cliques`] | At most one of some options that all conflict |
//! | [`colours`] | Such a clique, from the colours of one item |
//!
//! The solution only suggests which cut to make. The cut itself is derived in integers, and holds
//! whatever the solution was.

mod cliques;
mod colours;
mod gomory;
mod knapsack;
mod point;
mod rounding;
mod zero_half;

#[cfg(test)]
mod tests;

use super::dual::Simplex;
use super::rows::Cut;
use crate::cover::engines::propagator::Propagator;
use crate::runtime::{Halted, Meter};
use point::{Point, Violated};

/// All cuts of a program may take this part of the memory of its search.
const PART_OF_MEMORY: usize = 8;
/// A term is held in the cut, and by row and by column in two programs.
const BYTES_PER_TERM: usize = 80;

/// Cuts that are tried together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Colours,
    /// Zero-half, knapsack and clique cuts, which have few terms and small coefficients.
    Combinatorial,
    Gomory,
}

/// The deepest cuts of a family, as many as at most double the program. Each method stops looking
/// after about `allowance` work.
pub(super) fn separate(
    family: Family,
    simplex: &mut Simplex,
    position: &mut Propagator,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Vec<Cut>, Halted> {
    let point = Point::new(simplex, position, meter)?;
    let program = &simplex.program;
    let found = match family {
        Family::Colours => colours::separate(program, &point, meter)?,
        Family::Combinatorial => {
            let mut found = zero_half::separate(program, &point, allowance, meter)?;
            found.extend(knapsack::separate(program, &point, allowance, meter)?);
            found.extend(cliques::separate(simplex, &point, position, allowance, meter)?);
            found
        }
        Family::Gomory => gomory::separate(simplex, &point, allowance, meter)?,
    };
    let program = &simplex.program;
    let held: usize = program.cuts.iter().map(|held| held.cut.terms.len()).sum();
    let most_held = program.relaxation.memory / PART_OF_MEMORY / BYTES_PER_TERM;
    Ok(deepest(found, program.size().min(most_held.saturating_sub(held))))
}

/// The deepest cuts, each once, with at most `room` terms in all.
fn deepest(mut found: Vec<Violated>, mut room: usize) -> Vec<Cut> {
    found.sort_by(|a, b| b.depth.total_cmp(&a.depth).then_with(|| a.cut.terms.cmp(&b.cut.terms)));
    found.dedup_by(|a, b| a.cut == b.cut);
    let mut cuts = Vec::new();
    for Violated { cut, .. } in found {
        if cut.terms.len() <= room {
            room -= cut.terms.len();
            cuts.push(cut);
        }
    }
    cuts
}
