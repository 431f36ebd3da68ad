//! What `--engine auto` means on the command line, beyond what it means to the library.

use anyhow::Result;
use anyhow::bail;
use quadrille::cover;
use quadrille::sudoku::{Engine, Record};

/// The engine for these records.
pub fn for_puzzles(asked: Engine, records: &[Record], is_typed: bool) -> Engine {
    // Any engine answers one ordinary puzzle at once, so `--stats` may as well show the reference.
    let is_ordinary = |record: &Record| {
        record.puzzle().map_or(true, |puzzle| puzzle.rules().is_standard() && !puzzle.has_marks())
    };
    if asked == Engine::Auto && is_typed && records.iter().all(is_ordinary) {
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
