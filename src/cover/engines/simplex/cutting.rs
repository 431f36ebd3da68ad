//! Decides when a node gets cuts, and whether it keeps them.
//!
//! Branching raises the bound and doubles the work. Cuts raise it too, and make every later step
//! slower. So a round of cuts is tried on a copy of the program, and is kept only if it gains more
//! for its price than the node's split would.

use super::basis::Round;
use super::branching::WHOLE;
use super::cuts::{self, Family};
use super::dual::{Simplex, Step};
use super::relaxation::JITTER_PER_COVER;
use crate::cover::engines::propagator::Propagator;
use crate::runtime::{Halted, Meter};

/// A round must gain this part of a split's rise, for its own work.
const LEAST_GAIN: f64 = 0.5;
/// Beside that, it must gain this many times a split's rise if it doubles the program.
const GAIN_PER_DOUBLING: f64 = 2.0;
/// Where ties keep a split from raising the bound, so many rounds may be needed to raise it.
const ROUNDS_THROUGH_TIES: usize = 3;
/// Cuts are tried again so many levels after they have paid. Each try in vain multiplies that by this.
const BACK_OFF: u32 = 4;
/// Rounding could make rounds seem to pay for ever.
const MOST_ROUNDS: u32 = 100;
/// The steps of a round, beside one for each row.
const FURTHER_STEPS: usize = 200;
/// Each method looks for cuts this many times as long as it took to find the split, and at least so
/// long.
const ALLOWANCE_PER_SPLIT: u64 = 2;
const LEAST_ALLOWANCE: u64 = 100_000;

/// What branching would gain at a node, which a round of cuts is measured against.
#[derive(Clone, Copy)]
pub(super) struct SplitGain {
    /// How far the best of a few splits raises the cost.
    pub rise: f64,
    /// The work of finding that split.
    pub work: u64,
}

/// When cuts are tried on the way down from the root.
#[derive(Clone, Copy, Default)]
pub(super) struct Schedule {
    /// It is set while the rounds at the present node pay.
    pub paying: Option<SplitGain>,
    due_at_depth: u32,
    levels_skipped: u32,
    /// The rounds that have paid at the present node.
    rounds: u32,
}

impl Schedule {
    pub fn is_due(&self, depth: u32) -> bool {
        depth >= self.due_at_depth
    }

    pub fn note_paid(&mut self, split_gain: SplitGain) {
        self.rounds = if self.paying.is_some() { self.rounds + 1 } else { 1 };
        self.paying = Some(split_gain);
    }

    pub fn allows_a_round(&self) -> bool {
        self.paying.is_none() || self.rounds < MOST_ROUNDS
    }

    /// Notes that a round has not paid.
    pub fn end_rounds(&mut self, depth: u32) {
        self.levels_skipped = match self.paying.take() {
            Some(_) => BACK_OFF,
            // Cuts that gain nothing at the root seldom do below it.
            None if depth == 0 => u32::MAX,
            None => self.levels_skipped.max(1).saturating_mul(BACK_OFF),
        };
        self.due_at_depth = depth.saturating_add(self.levels_skipped);
    }
}

/// The program with cuts against the clashes of colours in its solution, if there are any.
pub(super) fn without_clashes(
    simplex: &mut Simplex,
    position: &mut Propagator,
    meter: &mut Meter,
) -> Result<Option<Simplex>, Halted> {
    with_cuts(Family::Colours, simplex, position, LEAST_ALLOWANCE, meter)
}

/// The program with the cuts of a family that its solution violates, if there are any. It is not
/// solved.
fn with_cuts(
    family: Family,
    simplex: &mut Simplex,
    position: &mut Propagator,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Option<Simplex>, Halted> {
    let cuts = cuts::separate(family, simplex, position, allowance, meter)?;
    if cuts.is_empty() {
        return Ok(None);
    }
    let round = if family == Family::Colours { Round::Colours } else { Round::Tightening };
    let basis = simplex.basis().with_cuts(cuts, round);
    Simplex::new(&simplex.program.relaxation, position, Some(&basis), meter).map(Some)
}

/// The program after a round of cuts that pays, if there is one. A cost of `too_dear` ends the node.
pub(super) fn paying_round(
    simplex: &mut Simplex,
    position: &mut Propagator,
    split_gain: SplitGain,
    too_dear: f64,
    meter: &mut Meter,
) -> Result<Option<Simplex>, Halted> {
    let jitter = JITTER_PER_COVER * simplex.program.relaxation.step as f64;
    let rounds = if split_gain.rise < jitter { ROUNDS_THROUGH_TIES } else { 1 };
    let allowance = (ALLOWANCE_PER_SPLIT * split_gain.work).max(LEAST_ALLOWANCE);
    let size_before = simplex.binding_size() as f64;
    let cost_before = simplex.cost();
    for family in [Family::Combinatorial, Family::Gomory] {
        let mut latest = None;
        for _ in 0..rounds {
            let before = latest.as_mut().unwrap_or(&mut *simplex);
            let Some(mut trial) = with_cuts(family, before, position, allowance, meter)? else {
                break;
            };
            let ends_node = solve(&mut trial, too_dear, meter)?;
            let doublings = (trial.binding_size() as f64 / size_before).log2().max(0.0);
            let wanted = split_gain.rise.max(jitter) * (LEAST_GAIN + GAIN_PER_DOUBLING * doublings);
            if ends_node || trial.cost() - cost_before > wanted {
                return Ok(Some(trial));
            }
            latest = Some(trial);
        }
    }
    Ok(None)
}

/// Solves a program, within some steps. Returns whether that has found it infeasible, too dear or
/// whole.
fn solve(simplex: &mut Simplex, too_dear: f64, meter: &mut Meter) -> Result<bool, Halted> {
    for _ in 0..simplex.program.rows.len() + FURTHER_STEPS {
        if simplex.is_stale() {
            simplex.refactor(meter)?;
        }
        match simplex.step(meter)? {
            Step::Improved if simplex.cost() < too_dear => {}
            Step::Improved | Step::Infeasible => return Ok(true),
            Step::Optimal => {
                return Ok(simplex.values().iter().all(|value| value.min(1.0 - value) < WHOLE));
            }
        }
    }
    Ok(false)
}
