//! The library through its public API. One binary, so that it links once.

mod cases;
mod cover;
mod sudoku;
mod sudoku_oracle;
