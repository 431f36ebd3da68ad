//! A module for each kind of rule. A new one needs its function listed here.

mod cages;
mod chess;
mod consecutive;
mod diagonals;
mod parity;
mod patterns;
mod regions;

use super::{Layout, RulesBuilder, RulesError, Variant};
use crate::sudoku::grid::Cell;

/// Adds the constraints of one kind of rule, if the plan has any.
type Kind = fn(&RulesBuilder, &mut Layout) -> Result<(), RulesError>;

pub(super) const ALL: [Kind; 8] = [
    regions::add,
    diagonals::add,
    patterns::add_windows,
    patterns::add_disjoint_groups,
    chess::add,
    consecutive::add,
    parity::add,
    cages::add,
];
