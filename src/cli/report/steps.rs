//! The steps of a rating or a hint, in words.

use quadrille::sudoku::{Candidate, Grid, RatedStep, Scale};

use crate::cli::text::spaced;

/// What the output says of a rating that [is ours](is_ours).
pub const OUR_SCALE: &str = "on quadrille's scale, since no standard has steps for these rules";

pub fn is_ours(scale: Scale) -> bool {
    scale == Scale::Quadrille
}

/// A statement such as `r1c2=3` or `r1c2≠3`.
pub fn statement(candidate: &Candidate, sign: char, givens: &Grid) -> String {
    format!("{}{sign}{}", candidate.cell, givens.symbol(candidate.value))
}

pub fn step_line(step: &RatedStep, givens: &Grid) -> String {
    let RatedStep { rating, technique, reason, placed, removed, .. } = step;
    let mut effects =
        Vec::from_iter(placed.iter().map(|candidate| statement(candidate, '=', givens)));
    effects.extend(removed.iter().map(|candidate| statement(candidate, '≠', givens)));
    format!("{rating} {technique} {}: {reason}", spaced(effects))
}
