//! The library through its public API. One binary, so that it links once.

mod cases;
mod cover;
mod cover_formats;
mod cover_oracle;
mod explain;
mod instances;
mod long_counts;
mod rules;
mod sudoku;
mod sudoku_formats;
mod sudoku_oracle;
mod tools;
