//! What `--engine auto` means on the command line, beyond what it means to the library.

use anyhow::{Result, bail};
use quadrille::sudoku::{Engine, Record};
use quadrille::{Job, cover};

/// The engine for a job on these records.
pub fn for_puzzles(asked: Engine, job: Job, records: &[Record], is_typed: bool) -> Engine {
    // Any engine answers one ordinary puzzle at once, so `--stats` may as well show the reference.
    // A list or a count can be long, and gets the fastest.
    let is_brief = matches!(job, Job::Solve | Job::Check);
    let is_ordinary = |record: &Record| {
        record.puzzle().map_or(true, |puzzle| puzzle.rules().is_standard() && !puzzle.has_marks())
    };
    if asked == Engine::Auto && is_typed && is_brief && records.iter().all(is_ordinary) {
        Engine::Dlx
    } else {
        asked
    }
}

/// The engine for an exact cover.
pub fn for_cover(asked: Engine, no_presolve: bool) -> Result<cover::Engine> {
    match asked.general() {
        // A cover has no presolve, but the flag asks for the textbook search here too.
        Some(cover::Engine::Auto) if no_presolve => Ok(cover::Engine::Dlx),
        Some(engine) => Ok(engine),
        None => {
            bail!("the {asked} engine knows only Sudoku; the dlx engine can search any exact cover")
        }
    }
}
