//! Steers the program towards whole solutions when any cover will do.
//!
//! The costs are then free to choose. The sum of the cubes of the values is large where they are
//! whole, and its slope at a solution makes a set of costs: each option gets a *discount* of the
//! square of its value. Solving with those gives a solution with a sum at least as large (Frank and
//! Wolfe's method, as in a feasibility pump). The costs prove nothing, so no cover is lost.

use super::active::ActiveNode;
use super::branching::WHOLE;
use crate::runtime::{Halted, Meter};

const ROUNDS_PER_NODE: u32 = 2;

/// Gives the node's program the costs that its solution suggests, unless it has had its rounds.
/// Returns whether it has to be solved again.
pub(super) fn pump(node: &mut ActiveNode, meter: &mut Meter) -> Result<bool, Halted> {
    if node.info.pump_rounds >= ROUNDS_PER_NODE {
        return Ok(false);
    }
    node.info.pump_rounds += 1;
    let values = node.simplex.program.options.iter().zip(node.simplex.values());
    let used = values.filter(|&(_, value)| value > WHOLE);
    let discounts = used.map(|(&option, value)| (option, (value * value) as f32)).collect();
    node.simplex.set_discounts(discounts, meter)?;
    Ok(true)
}
