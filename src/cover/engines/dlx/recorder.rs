//! The moves of a search, written down as it makes them.

use serde::Serialize;

use super::exact::{ExactSearch, Watcher};
use super::links::Links;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// One move of [dancing links](crate::cover::Problem::dance). Items and options are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "move", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum DanceStep {
    /// No open item has fewer options than this one.
    #[non_exhaustive]
    Choose { item: usize, options: Vec<usize> },
    /// The item is covered, which hides the options that it has left. A secondary item may take a
    /// colour instead, which hides those that disagree.
    #[non_exhaustive]
    Cover { item: usize, is_coloured: bool, hidden: Vec<usize> },
    /// The option joins the cover. Its other items are covered next.
    #[non_exhaustive]
    Try { option: usize },
    /// This open item has no option left.
    #[non_exhaustive]
    DeadEnd { item: usize },
    /// These options are a cover.
    #[non_exhaustive]
    Solution { options: Vec<usize> },
    /// The last `Cover` that still stands is undone, and its options are linked in again.
    #[non_exhaustive]
    Uncover { item: usize, restored: Vec<usize> },
    /// The last `Try` that still stands is undone.
    #[non_exhaustive]
    TakeBack { option: usize },
}

struct Recorder {
    steps: Vec<DanceStep>,
    /// What will undo each move that stands, oldest first.
    undo_stack: Vec<DanceStep>,
    /// How many `Try` moves stand.
    tried: usize,
    /// Per option.
    is_hidden: Vec<bool>,
    /// Per item, whether it is covered or has a colour.
    is_settled: Vec<bool>,
}

impl Watcher for Recorder {
    fn chose(&mut self, item: u32, links: &Links) {
        let options = links.nodes_of(item).map(|node| links.option(node) as usize).collect();
        self.steps.push(DanceStep::Choose { item: item as usize, options });
    }

    fn tries(&mut self, node: u32, links: &Links) {
        let option = links.option(node) as usize;
        self.steps.push(DanceStep::Try { option });
        self.undo_stack.push(DanceStep::TakeBack { option });
        self.tried += 1;
    }

    fn committed(&mut self, node: u32, links: &Links) {
        let item = links.item(node);
        let colour = links.colour(node);
        // An item that has its colour already is left as it is.
        if self.is_settled[item as usize] {
            return;
        }
        self.is_settled[item as usize] = true;
        // A covered item keeps its list.
        let mut hidden = Vec::new();
        for rival in links.nodes_of(item) {
            let option = links.option(rival) as usize;
            let agrees = colour.is_some() && links.colour(rival) == colour;
            if !agrees && !self.is_hidden[option] {
                self.is_hidden[option] = true;
                hidden.push(option);
            }
        }
        let item = item as usize;
        let is_coloured = colour.is_some();
        self.undo_stack.push(DanceStep::Uncover { item, restored: hidden.clone() });
        self.steps.push(DanceStep::Cover { item, is_coloured, hidden });
    }

    fn is_stuck(&mut self, links: &Links) {
        if let Some(item) = links.open_items().find(|&item| links.size(item) == 0) {
            self.steps.push(DanceStep::DeadEnd { item: item as usize });
        }
    }

    fn went_back(&mut self, chosen: usize) {
        while self.tried > chosen {
            let step = self.undo_stack.pop().expect("each try can be undone");
            match &step {
                DanceStep::Uncover { item, restored } => {
                    self.is_settled[*item] = false;
                    for &option in restored {
                        self.is_hidden[option] = false;
                    }
                }
                _ => self.tried -= 1,
            }
            self.steps.push(step);
        }
    }
}

/// The moves of a search for all covers of a matrix without bounds, for as long as the meter lasts.
pub(crate) fn dance(matrix: &Matrix, meter: &mut Meter) -> Result<Vec<DanceStep>, Halted> {
    let recorder = Recorder {
        steps: Vec::new(),
        undo_stack: Vec::new(),
        tried: 0,
        is_hidden: vec![false; matrix.options()],
        is_settled: vec![false; matrix.items],
    };
    let mut search = ExactSearch::new(matrix, recorder, meter)?;
    while search.advance(meter) == Advance::Solution {
        let mut options = Vec::new();
        search.solution(&mut options);
        let options = options.into_iter().map(|option| option as usize).collect();
        search.watcher.steps.push(DanceStep::Solution { options });
    }
    if meter.stop.is_none() {
        // The engine just drops its links at the end; a reader wants to see them whole again.
        search.watcher.steps.extend(search.watcher.undo_stack.drain(..).rev());
    }
    Ok(search.watcher.steps)
}
