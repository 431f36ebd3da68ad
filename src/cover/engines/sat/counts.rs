//! The counts: constraints under which the true literals may weigh at most so much.
//!
//! Each count keeps what is left of its limit, and a stack of its literals that have become true. What
//! it implies, it implies because of the stack as it stands. So a reason is only a place in the stack,
//! and no clause is made unless a conflict leads to one.

use std::cmp::Reverse;

use super::clauses::Conflict;
use super::formula::{Count, Term};
use super::trail::{Literal, Reason, Trail, Value};
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter};

/// A literal's count is raised, and lowered again on the way back.
const STEPS_PER_OCCURRENCE: u64 = 3;

#[derive(Clone, Copy, Default)]
struct Occurrence {
    count: u32,
    weight: u32,
}

struct State {
    /// The limit, less the weights on the stack.
    slack: i64,
    heaviest: u32,
    /// The place in `stacks` just above the count's stack.
    top: u32,
}

pub(super) struct Counts {
    /// The terms of each count, the heaviest first.
    terms: Lists<Term>,
    /// By literal. It is empty if there is no count.
    occurrences: Lists<Occurrence>,
    states: Vec<State>,
    /// The stacks, each with room for all terms of its count. They hold negations, as a clause would.
    stacks: Vec<Literal>,
    /// For each place in `stacks`, where its stack starts.
    bottoms: Vec<u32>,
    /// How many literals of the trail are counted.
    propagated: usize,
    pub steps: u64,
}

impl Counts {
    /// No term may pass its count's limit by itself.
    pub fn new(counts: Vec<Count>, variables: usize, meter: &mut Meter) -> Result<Self, Halted> {
        let mut terms = Lists::default();
        let mut states = Vec::new();
        let mut bottoms = Vec::new();
        for mut count in counts {
            meter.busy(10 * count.terms.len())?;
            count.terms.sort_by_key(|term| Reverse(term.weight));
            let top = bottoms.len() as u32;
            states.push(State { slack: count.limit as i64, heaviest: count.terms[0].weight, top });
            for term in count.terms {
                terms.push(term);
                bottoms.push(top);
            }
            terms.end_list();
        }
        let literals = if states.is_empty() { 0 } else { 2 * variables };
        let occurrences = Lists::grouped(literals, meter, || {
            (0..states.len() as u32).flat_map(|count| {
                let occurrence = move |term: &Term| {
                    (term.literal.index(), Occurrence { count, weight: term.weight })
                };
                terms.get(count as usize).iter().map(occurrence)
            })
        })?;
        let stacks = vec![Literal::default(); bottoms.len()];
        Ok(Self { terms, occurrences, states, stacks, bottoms, propagated: 0, steps: 0 })
    }

    /// The false literals of the reason whose last is at this place.
    #[inline]
    pub fn reason(&self, last: u32) -> &[Literal] {
        &self.stacks[self.bottoms[last as usize] as usize..=last as usize]
    }

    /// Counts the next literal of the trail. Returns whether there was one.
    #[inline]
    pub fn propagate_next(&mut self, trail: &mut Trail) -> Result<bool, Conflict> {
        if self.states.is_empty() {
            return Ok(false);
        }
        let Some(&literal) = trail.literals.get(self.propagated) else { return Ok(false) };
        self.propagated += 1;
        let occurrences = self.occurrences.get(literal.index());
        self.steps += STEPS_PER_OCCURRENCE * occurrences.len() as u64;
        // Every count is raised even after a conflict, since backtracking lowers them all.
        let mut result = Ok(true);
        for &Occurrence { count, weight } in occurrences {
            let state = &mut self.states[count as usize];
            let last = state.top;
            self.stacks[last as usize] = !literal;
            state.top += 1;
            state.slack -= i64::from(weight);
            if state.slack >= i64::from(state.heaviest) || result.is_err() {
                continue;
            }
            if state.slack < 0 {
                result = Err(Conflict { literal: !literal, reason: Reason::Count(last - 1) });
                continue;
            }
            let terms = self.terms.get(count as usize).iter();
            for term in terms.take_while(|term| i64::from(term.weight) > state.slack) {
                self.steps += 1;
                if trail.value(term.literal) == Value::Unassigned {
                    trail.assign(!term.literal, Reason::Count(last));
                }
            }
        }
        result
    }

    /// Takes back the literals of the trail past the first `kept`, before the trail drops them.
    pub fn backtrack(&mut self, trail: &Trail, kept: usize) {
        for literal in trail.literals.get(kept..self.propagated).unwrap_or_default() {
            for &Occurrence { count, weight } in self.occurrences.get(literal.index()) {
                let state = &mut self.states[count as usize];
                state.top -= 1;
                state.slack += i64::from(weight);
            }
        }
        self.propagated = self.propagated.min(kept);
    }
}
