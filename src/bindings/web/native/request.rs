//! What the page can ask for.

use std::time::Duration;

use quadrille::Budget;
use serde::Deserialize;

use crate::board::{self, Draft};
use crate::{Failure, cover, sudoku};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Job {
    Read { name: String, ignore: Vec<String> },
    Draw { draft: Draft },
    Export { draft: Draft },
    Check { draft: Draft },
    Analyze { draft: Draft },
    Count { draft: Draft },
    Generate { draft: Draft, seed: u64, order: sudoku::Order },
    Rate { draft: Draft },
    Race { draft: Draft },
    SolveCover { format: String, skip: usize },
    CountCovers { format: String, distinct: bool },
    Dance {},
}

pub fn answer(request: &[u8], file: &[u8]) -> Result<(), Failure> {
    // The seconds are for each search of the job.
    let (job, seconds): (Job, Option<f64>) = serde_json::from_slice(request)?;
    let mut budget = Budget::new();
    if let Some(seconds) = seconds {
        budget = budget.time(Duration::try_from_secs_f64(seconds)?);
    }
    match job {
        Job::Read { name, ignore } => board::read(file, &name, &ignore),
        Job::Draw { draft } => board::draw(&draft),
        Job::Export { draft } => board::export(&draft, budget),
        Job::Check { draft } => sudoku::check(&draft, budget),
        Job::Analyze { draft } => sudoku::analyze(&draft.certain_puzzle()?, budget),
        Job::Count { draft } => sudoku::count(&draft.certain_puzzle()?, budget),
        Job::Generate { draft, seed, order } => {
            sudoku::generate(&draft.puzzle()?, seed, order, budget)
        }
        Job::Rate { draft } => sudoku::rate(&draft.certain_puzzle()?, budget),
        Job::Race { draft } => sudoku::race(&draft.certain_puzzle()?, budget),
        Job::SolveCover { format, skip } => {
            cover::solve(&cover::read(file, &format)?, skip, budget)
        }
        Job::CountCovers { format, distinct } => {
            cover::count(&cover::read(file, &format)?, distinct, budget)
        }
        Job::Dance {} => cover::dance(&cover::read(file, "auto")?),
    }
}
