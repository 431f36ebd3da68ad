//! What the page can ask for.

use std::time::Duration;

use quadrille::Budget;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::board::{self, Draft};
use crate::{Failure, cover, sudoku};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PuzzleJob {
    Read { name: String, ignore: Vec<String> },
    Draw { draft: Draft },
    Export { draft: Draft },
    Check { draft: Draft },
    Analyze { draft: Draft },
    Race { draft: Draft },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum ToolJob {
    Count { draft: Draft },
    Generate { draft: Draft, seed: u64, order: sudoku::Order },
    Rate { draft: Draft },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum CoverJob {
    SolveCover { format: String, shown: Vec<Vec<usize>> },
    CountCovers { format: String, distinct: bool },
    Dance {},
}

fn job_and_budget<Job: DeserializeOwned>(request: &[u8]) -> Result<(Job, Budget), Failure> {
    // The seconds are for each search of the job.
    let (job, seconds): (Job, Option<f64>) = serde_json::from_slice(request)?;
    let mut budget = Budget::new();
    if let Some(seconds) = seconds {
        budget = budget.time(Duration::try_from_secs_f64(seconds)?);
    }
    Ok((job, budget))
}

pub fn about_puzzle(request: &[u8], file: &[u8]) -> Result<(), Failure> {
    let (job, budget) = job_and_budget(request)?;
    match job {
        PuzzleJob::Read { name, ignore } => board::read(file, &name, &ignore),
        PuzzleJob::Draw { draft } => board::draw(&draft),
        PuzzleJob::Export { draft } => board::export(&draft, budget),
        PuzzleJob::Check { draft } => sudoku::check(&draft, budget),
        PuzzleJob::Analyze { draft } => sudoku::analyze(&draft.certain_puzzle()?, budget),
        PuzzleJob::Race { draft } => sudoku::race(&draft.certain_puzzle()?, budget),
    }
}

pub fn for_tool(request: &[u8], _: &[u8]) -> Result<(), Failure> {
    let (job, budget) = job_and_budget(request)?;
    match job {
        ToolJob::Count { draft } => sudoku::count(&draft.certain_puzzle()?, budget),
        ToolJob::Generate { draft, seed, order } => {
            sudoku::generate(&draft.puzzle()?, seed, order, budget)
        }
        ToolJob::Rate { draft } => sudoku::rate(&draft.certain_puzzle()?, budget),
    }
}

pub fn about_cover(request: &[u8], file: &[u8]) -> Result<(), Failure> {
    let (job, budget) = job_and_budget(request)?;
    match job {
        CoverJob::SolveCover { format, shown } => {
            cover::solve(&cover::read(file, &format)?, &shown, budget)
        }
        CoverJob::CountCovers { format, distinct } => {
            cover::count(&cover::read(file, &format)?, distinct, budget)
        }
        CoverJob::Dance {} => cover::dance(&cover::read(file, "auto")?),
    }
}
