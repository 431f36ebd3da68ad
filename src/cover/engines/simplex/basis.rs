//! A basis that outlasts its program, with the cuts and the discounts that it was found under.

use std::sync::Arc;

use super::program::{HeldCut, Program};
use super::rows::Cut;

/// A cut goes once its slack has been basic for so many rounds.
const MOST_IDLE_ROUNDS: u32 = 3;
/// A cut for colours is part of the problem. If it went as soon, the rounds would keep finding it again.
const MOST_IDLE_ROUNDS_FOR_COLOURS: u32 = 100;

/// Options, each with an amount that is taken off its cost.
pub(super) type Discounts = Arc<[(u32, f32)]>;

pub(super) struct Basis {
    pub cuts: Arc<[HeldCut]>,
    pub discounts: Discounts,
    /// The number of options of the problem.
    options: u32,
    /// Per place, an option or the number of options plus a row, and the weight of its edge.
    places: Vec<(u32, f32)>,
}

/// What a round of cuts is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    Colours,
    Tightening,
    /// It ends the tightening of a node, and drops all idle cuts but those for colours.
    Last,
}

impl Basis {
    /// `variables` and `weights` are by place.
    pub fn new(
        program: &Program,
        variables: &[u32],
        weights: &[f64],
        discounts: Discounts,
    ) -> Self {
        let options = program.relaxation.costs.len() as u32;
        let lasting = |variable: usize| match program.row_of(variable) {
            Some(row) => options + row as u32,
            None => program.options[variable],
        };
        let places = variables.iter().zip(weights);
        let places = places.map(|(&variable, &weight)| (lasting(variable as usize), weight as f32));
        Self { cuts: Arc::clone(&program.cuts), discounts, options, places: places.collect() }
    }

    /// The bytes beside those of the cuts, which many bases share.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.discounts[..])
    }

    pub fn bytes_of_cuts(&self) -> usize {
        self.cuts.iter().map(|held| held.cut.bytes()).sum()
    }

    pub fn basic_options(&self) -> impl Iterator<Item = u32> {
        self.places.iter().map(|&(variable, _)| variable).filter(|&option| option < self.options)
    }

    /// The basic variables under the numbers of a program that has columns for them.
    pub fn variables_in(&self, program: &Program) -> Vec<u32> {
        let renumber = |&(variable, _): &(u32, f32)| match variable.checked_sub(self.options) {
            Some(row) => program.columns() as u32 + row,
            None => program.column_of(variable) as u32,
        };
        self.places.iter().map(renumber).collect()
    }

    pub fn weights(&self) -> Vec<f64> {
        self.places.iter().map(|&(_, weight)| weight.into()).collect()
    }

    /// The basis after a round of cuts. The slacks of the `fresh` cuts are basic, and so were those
    /// of the cuts that go, so no price changes.
    pub fn with_cuts(mut self, fresh: Vec<Cut>, round: Round) -> Self {
        let first_slack = self.options + (self.places.len() - self.cuts.len()) as u32;
        let mut is_idle = vec![false; self.cuts.len()];
        for &(variable, _) in &self.places {
            if let Some(cut) = variable.checked_sub(first_slack) {
                is_idle[cut as usize] = true;
            }
        }
        let most_idle_rounds = if round == Round::Last { 1 } else { MOST_IDLE_ROUNDS };
        let mut cuts = Vec::new();
        let mut new_slacks = Vec::new();
        for (held, is_idle) in self.cuts.iter().zip(is_idle) {
            let idle_rounds = if is_idle { held.idle_rounds + 1 } else { 0 };
            let most =
                if held.is_for_colours { MOST_IDLE_ROUNDS_FOR_COLOURS } else { most_idle_rounds };
            let stays = idle_rounds < most;
            new_slacks.push(stays.then_some(first_slack + cuts.len() as u32));
            if stays {
                cuts.push(HeldCut { idle_rounds, ..held.clone() });
            }
        }
        let renumber = |&(variable, weight): &(u32, f32)| match variable.checked_sub(first_slack) {
            Some(cut) => Some((new_slacks[cut as usize]?, weight)),
            None => Some((variable, weight)),
        };
        self.places = self.places.iter().filter_map(renumber).collect();
        let is_for_colours = round == Round::Colours;
        for cut in fresh {
            self.places.push((first_slack + cuts.len() as u32, 1.0));
            cuts.push(HeldCut { cut: Arc::new(cut), is_for_colours, idle_rounds: 0 });
        }
        self.cuts = cuts.into();
        self
    }
}
