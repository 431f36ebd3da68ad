//! Turns the rows that `parity` and `simplex` combine into inequalities that the checker has.
//!
//! The bounds of an item are in the formula. The other rows are not, and are derived when they are first used.

use foldhash::HashMap;

use super::log::Log;
use super::refuter::Task;
use crate::cover::engines::sat::Literal;
use crate::cover::formats::opb::{Id, Inequality, Term};
use crate::cover::model::{Agreement, LinearRow};

/// One direction of a row: a sum of terms that is at least a bound.
#[derive(Clone, Copy)]
pub(super) enum Half<'a> {
    Stated(Inequality),
    /// Its sum is at least 0.
    Agreement(Agreement),
    /// The negated sum of these options is at least -1.
    AtMostOne(&'a [u32]),
}

pub(super) struct Rows<'a> {
    task: &'a Task<'a>,
    /// An option that passes a bound by itself would spoil the derivation of an agreement.
    has_misfits: bool,
    agreements: HashMap<Agreement, Id>,
    cliques: HashMap<Vec<u32>, Id>,
}

impl<'a> Rows<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        Self {
            task,
            has_misfits: task.matrix.has_misfits(),
            agreements: HashMap::default(),
            cliques: HashMap::default(),
        }
    }

    /// The lower bound of a row, unless there is none to use.
    pub fn lower<'r>(&self, row: &'r LinearRow) -> Option<Half<'r>> {
        match *row {
            LinearRow::Item(item) => {
                self.task.formula.of_item[item as usize].lower.map(Half::Stated)
            }
            LinearRow::Agreement(agreement) if !self.has_misfits => {
                Some(Half::Agreement(agreement))
            }
            LinearRow::Agreement(_) | LinearRow::AtMostOne(_) => None,
        }
    }

    /// The upper bound of a row, negated, unless there is none to use.
    pub fn upper<'r>(&self, row: &'r LinearRow) -> Option<Half<'r>> {
        match *row {
            LinearRow::Item(item) => {
                self.task.formula.of_item[item as usize].upper.map(Half::Stated)
            }
            LinearRow::Agreement(mut agreement) => {
                agreement.deciders.reverse();
                (!self.has_misfits).then_some(Half::Agreement(agreement))
            }
            LinearRow::AtMostOne(ref options) => {
                (options.len() > 1).then_some(Half::AtMostOne(options))
            }
        }
    }

    /// Sets `terms` to those of an inequality, all of whose variables are options. Returns its bound.
    pub fn terms(&self, half: Half<'_>, terms: &mut Vec<Term>) -> i64 {
        terms.clear();
        match half {
            Half::Stated(inequality) => {
                terms.extend(self.task.formula.terms_of(inequality));
                self.task.formula.bound_of(inequality)
            }
            Half::Agreement(agreement) => {
                for (decider, coefficient) in agreement.deciders.into_iter().zip([1, -1]) {
                    let [with_colour, _] = self.options_by_colour(decider, agreement);
                    terms.extend(
                        with_colour.into_iter().map(|variable| Term { variable, coefficient }),
                    );
                }
                0
            }
            Half::AtMostOne(options) => {
                terms.extend(options.iter().map(|&variable| Term { variable, coefficient: -1 }));
                -1
            }
        }
    }

    /// The number of an inequality in the proof, which may have to derive it first.
    pub fn id(&mut self, half: Half<'_>, log: &mut Log) -> Id {
        match half {
            Half::Stated(inequality) => inequality.id,
            Half::Agreement(agreement) => {
                if !self.agreements.contains_key(&agreement) {
                    let id = self.derive_agreement(agreement, log);
                    self.agreements.insert(agreement, id);
                }
                self.agreements[&agreement]
            }
            Half::AtMostOne(options) => {
                *self.cliques.entry(options.to_vec()).or_insert_with(|| derive_clique(options, log))
            }
        }
    }

    /// Let `c` say that the item has the colour. The second decider's options of that colour add up to at
    /// most `c`. The first decider's other options add up to at most `1 - c`, so its options of that colour
    /// add up to at least `c`.
    fn derive_agreement(&self, agreement: Agreement, log: &mut Log) -> Id {
        let Agreement { deciders: [first, second], item, colour } = agreement;
        let has_colour =
            Literal::positive(self.task.formula.colour_variable(item, colour) as usize);
        let [of_second, _] = self.options_by_colour(second, agreement);
        let [_, others_of_first] = self.options_by_colour(first, agreement);
        let parts = [
            self.derive_for_decider(second, &of_second, has_colour, log),
            self.derive_for_decider(first, &others_of_first, !has_colour, log),
            self.bounds_of_decider(first)[0].id,
        ];
        let id = log.sum(&parts.map(|id| (id, 1)), 1);
        log.delete(&parts[..2]);
        id
    }

    /// Derives that some options of a decider, each of which implies `literal`, add up to at most that.
    fn derive_for_decider(
        &self,
        decider: u32,
        options: &[u32],
        literal: Literal,
        log: &mut Log,
    ) -> Id {
        if options.is_empty() {
            return log.axiom(literal);
        }
        let not_taken = negations(options);
        let at_most_one = log.all_but_one(&not_taken, self.bounds_of_decider(decider)[1].id);
        derive_at_most(&not_taken, at_most_one, literal, log)
    }

    /// The lower and the upper one.
    fn bounds_of_decider(&self, decider: u32) -> [Inequality; 2] {
        let bounds = self.task.formula.of_item[decider as usize];
        [bounds.lower, bounds.upper].map(|bound| bound.expect("a decider is covered exactly once"))
    }

    /// The options of a decider that give the agreement's colour, and its others.
    fn options_by_colour(&self, decider: u32, agreement: Agreement) -> [Vec<u32>; 2] {
        let options = self
            .task
            .formula
            .terms_of(self.bounds_of_decider(decider)[0])
            .map(|term| term.variable);
        let has_colour = |&option: &u32| {
            self.task
                .matrix
                .entries_of(option as usize)
                .any(|entry| entry == (agreement.item, agreement.colour))
        };
        let (with_colour, others) = options.partition(has_colour);
        [with_colour, others]
    }
}

/// Derives that at most one of several options is taken, if any two conflict. It adds one option at a time.
fn derive_clique(options: &[u32], log: &mut Log) -> Id {
    let not_taken = negations(options);
    let mut at_most_one = log.axiom(not_taken[0]);
    for next in 1..options.len() {
        at_most_one = derive_at_most(&not_taken[..next], at_most_one, not_taken[next], log);
    }
    at_most_one
}

/// Derives that some options, each of which implies `literal`, add up to at most that. `at_most_one` says
/// that they add up to at most 1, and is deleted.
fn derive_at_most(not_taken: &[Literal], at_most_one: Id, literal: Literal, log: &mut Log) -> Id {
    let implied = log.all_unless(not_taken, literal);
    let count = not_taken.len() as u128;
    if count == 1 {
        log.delete(&[at_most_one]);
        return implied;
    }
    let id = log.sum(&[(at_most_one, count - 1), (implied, 1)], count);
    log.delete(&[implied, at_most_one]);
    id
}

fn negations(options: &[u32]) -> Vec<Literal> {
    options.iter().map(|&option| !Literal::positive(option as usize)).collect()
}
