//! What the page can ask for.

use std::time::Duration;

use quadrille::Budget;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::draft::{Draft, Position};
use crate::{Failure, cover, draw, export, generate, import, proof, sudoku};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PuzzleJob {
    Read(import::Settings),
    Blank { size: String },
    Draw { draft: Draft },
    Check { draft: Draft },
    Analyze { draft: Draft },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum ToolJob {
    Count { draft: Draft },
    Export { draft: Draft, form: String },
    Generate { draft: Draft, order: generate::Order },
    Hint { draft: Draft, position: Position },
    Prove { draft: Draft },
    Race { draft: Draft },
    Rate { draft: Draft },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum CoverJob {
    DetectCover {},
    SolveCover { format: String, shown: Vec<Vec<usize>> },
    CountCovers { format: String, distinct: bool },
    ProveCover { format: String },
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
        PuzzleJob::Read(settings) => import::read(file, &settings),
        PuzzleJob::Blank { size } => draw::blank(&size),
        PuzzleJob::Draw { draft } => draw::draw(&draft),
        PuzzleJob::Check { draft } => sudoku::check(&draft, budget),
        PuzzleJob::Analyze { draft } => sudoku::analyze(&draft.certain_puzzle()?, budget),
    }
}

pub fn for_tool(request: &[u8], _: &[u8]) -> Result<(), Failure> {
    let (job, budget) = job_and_budget(request)?;
    match job {
        ToolJob::Count { draft } => sudoku::count(&draft.certain_puzzle()?, budget),
        ToolJob::Export { draft, form } => export::export(&draft, &form, budget),
        ToolJob::Generate { draft, order } => generate::generate(&draft, &order, budget),
        ToolJob::Hint { draft, position } => {
            sudoku::hint(&draft.certain_puzzle()?, &position, budget)
        }
        ToolJob::Prove { draft } => proof::of_puzzle(&draft.certain_puzzle()?, budget),
        ToolJob::Race { draft } => sudoku::race(&draft.certain_puzzle()?, budget),
        ToolJob::Rate { draft } => sudoku::rate(&draft.certain_puzzle()?, budget),
    }
}

pub fn about_cover(request: &[u8], file: &[u8]) -> Result<(), Failure> {
    let (job, budget) = job_and_budget(request)?;
    match job {
        CoverJob::DetectCover {} => cover::detect(file),
        CoverJob::SolveCover { format, shown } => {
            cover::solve(&cover::read(file, &format)?, &shown, budget)
        }
        CoverJob::CountCovers { format, distinct } => {
            cover::count(&cover::read(file, &format)?, distinct, budget)
        }
        CoverJob::ProveCover { format } => {
            proof::of_cover(cover::read(file, &format)?.problem(), budget)
        }
        CoverJob::Dance {} => cover::dance(&cover::read(file, "dlx")?),
    }
}
