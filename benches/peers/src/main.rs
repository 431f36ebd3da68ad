//! Times quadrille against other solvers, checks that they agree, and prints Markdown tables.
//!
//! Build quadrille first, with `cargo build --release`.

mod cover;
mod library;
mod puzzles;
mod sudoku;
mod timing;

use clap::Parser;

/// Times quadrille against other solvers
#[derive(Parser)]
enum Benchmark {
    /// Check or solve files of 9×9 puzzles, against the crate `sudoku`
    Sudoku(sudoku::Options),
    /// Check, generate and count through the library, against the crate `sudoku`
    Library(library::Options),
    /// Count exact covers, against the crate `exact-covers`
    Cover(cover::Options),
    /// The peer's side of `cover`
    #[command(hide = true)]
    CoverPeer(cover::PeerOptions),
    /// The peer's side of `sudoku`
    #[command(hide = true)]
    SudokuPeer(sudoku::PeerOptions),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Library(options) => library::compare(&options),
        Benchmark::Cover(options) => cover::compare(&options),
        Benchmark::CoverPeer(options) => cover::run_peer(&options),
        Benchmark::Sudoku(options) => sudoku::compare(&options),
        Benchmark::SudokuPeer(options) => sudoku::run_peer(&options),
    }
}
