//! Writes the formula and the proof for each kind of claim.

use num_integer::gcd;

use super::error::Failure;
use super::log::Log;
use super::race::{ProofSettings, refute};
use super::refuter::{Goal, Optimum, Task};
use super::target::Drafts;
use crate::cover::formats::opb::{Additions, Formula, Statement};
use crate::cover::model::Cover;
use crate::runtime::{Halted, Meter, Settings, Stop};

/// Proves that there is no cover beside `count` that it finds, and returns those. `describe` gives the text of one.
pub(super) fn write_count_proof(
    statement: &Statement<'_>,
    count: usize,
    describe: &dyn Fn(&[u32]) -> String,
    settings: &ProofSettings,
    mut drafts: Drafts<'_>,
    meter: &mut Meter,
) -> Result<Vec<Vec<u32>>, Failure> {
    let formula = &formula_of(statement, &settings.search, meter)?;
    // The lines against the covers come last, so the proof can be written before they are known.
    let opening = Log::new(formula.last_id + count as u64);
    let task = Task { matrix: &statement.matrix, formula, goal: Goal::Count(count), opening };
    let (mut log, covers) = refute(&task, settings, &mut drafts.proof, meter)?;
    log.conclude(None);
    drafts.proof.append(&log.take_text())?;
    let additions = Additions { sign_of_objective: None, excluded: &covers, describe };
    drafts.formula.fill(meter, |out| statement.write(formula, &additions, out))?;
    drafts.finish()?;
    Ok(covers)
}

/// Proves that no cover costs less than `best`, once all costs are multiplied by `sign`.
pub(super) fn write_optimum_proof(
    statement: &Statement<'_>,
    best: &Cover,
    sign: i128,
    settings: &ProofSettings,
    mut drafts: Drafts<'_>,
    meter: &mut Meter,
) -> Result<(), Failure> {
    let formula = &formula_of(statement, &settings.search, meter)?;
    let options = statement.matrix.options();
    let costs = (0..options).map(|option| sign * statement.costs.units(option));
    let least_cost = sign * best.cost();
    let divisor = costs.clone().fold(0, gcd).max(1);

    let mut opening = Log::new(formula.last_id);
    let mut demand = opening.improve_on(best.options(), options);
    if divisor > 1 {
        demand = opening.sum(&[(demand, 1)], divisor.unsigned_abs());
    }
    let costs = costs.map(|cost| cost / divisor).collect();
    let goal = Goal::Optimum(Optimum { costs, best: least_cost / divisor, demand });
    let task = Task { matrix: &statement.matrix, formula, goal, opening };
    let (mut log, _) = refute(&task, settings, &mut drafts.proof, meter)?;
    log.conclude(Some(least_cost));
    drafts.proof.append(&log.take_text())?;
    let additions = Additions::objective(Some(sign));
    drafts.formula.fill(meter, |out| statement.write(formula, &additions, out))?;
    Ok(drafts.finish()?)
}

fn formula_of(
    statement: &Statement<'_>,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Formula, Halted> {
    let matrix = &statement.matrix;
    meter.stats.items = matrix.items;
    meter.stats.options = matrix.options();
    if Formula::bytes_to_make(matrix.size()) > settings.ceiling() {
        meter.halt(Stop::Memory);
        return Err(Halted);
    }
    let formula = Formula::of(matrix, meter)?;
    meter.end_setup();
    Ok(formula)
}
