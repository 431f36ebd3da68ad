//! The library through its public API. One binary, so that it links once.

mod cases;
mod cover;
mod cover_formats;
mod cover_oracle;
mod instances;
mod long_counts;
mod sudoku;
mod sudoku_oracle;
mod rules;
mod sudoku_formats;
mod tools;
