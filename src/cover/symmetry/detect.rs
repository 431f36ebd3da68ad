//! The symmetries of a matrix, as far as each kind of job needs them.

use super::finder::{ALWAYS_KEPT, Effort, Found, search};
use super::graph::Graph;
use super::group::OptionGroup;
use crate::cover::model::{DisjointSets, Matrix, Size};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter, Stop};

/// A job that can do with a subgroup drops further generators once all together move so many options.
const MOST_KEPT_MOVES: usize = 1 << 19;
const BYTES_PER_MOVE: usize = 8;

/// A bound on what a search holds.
pub(crate) fn bytes(size: Size) -> usize {
    size.bytes(24, 120, 120).saturating_add(size.colour_pairs.saturating_mul(160))
}

/// The label of every option where labels are not to tell any options apart.
pub(super) fn no_label(_option: usize) -> u64 {
    0
}

/// The symmetries of a matrix that keep what the unit forces and what it forbids.
pub(crate) fn find(
    matrix: &Matrix,
    unit: &Unit,
    effort: Effort,
    meter: &mut Meter,
) -> Result<Found, Halted> {
    let graph = Graph::new(matrix, unit, &no_label, meter)?;
    search(&graph, effort, MOST_KEPT_MOVES, meter)
}

/// The orbits of the options under the symmetries that also keep every cost. If the effort runs out,
/// they are those of a subgroup.
pub(crate) fn orbits_keeping_costs(
    matrix: &Matrix,
    unit: &Unit,
    effort: Effort,
    meter: &mut Meter,
) -> Result<DisjointSets, Halted> {
    let graph = Graph::new(matrix, unit, &|option| matrix.cost(option), meter)?;
    Ok(search(&graph, effort, MOST_KEPT_MOVES, meter)?.group.orbits())
}

/// All symmetries that keep the unit and the options' labels, with strong generators for the base. It
/// stops if they do not fit in `room` bytes.
pub(crate) fn find_all(
    matrix: &Matrix,
    unit: &Unit,
    label_of: &dyn Fn(usize) -> u64,
    room: usize,
    meter: &mut Meter,
) -> Result<OptionGroup, Halted> {
    if let Some(left) = room.checked_sub(bytes(matrix.size())) {
        let graph = Graph::new(matrix, unit, label_of, meter)?;
        let most_moves = left / BYTES_PER_MOVE;
        let group = search(&graph, Effort::UNLIMITED, most_moves, meter)?.group;
        let moves: usize = group.generators.iter().map(|generator| generator.moves().len()).sum();
        if group.generators.len() < ALWAYS_KEPT || moves < most_moves {
            return Ok(group);
        }
    }
    meter.halt(Stop::Memory);
    Err(Halted)
}
