//! What a caller has chosen.

use crate::runtime::Settings;
use crate::sudoku::engine::Engine;

#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    pub engine: Engine,
    /// Whether presolve is turned off.
    pub is_raw: bool,
    pub settings: Settings,
}
