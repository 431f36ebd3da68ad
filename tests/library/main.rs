//! The library through its public API. One binary, so that it links once.

mod abilities;
mod cases;
mod checkpoint_files;
mod cover;
mod cover_analysis;
mod cover_costs;
mod cover_formats;
mod cover_oracle;
mod cover_turns;
mod explain;
mod figure_oracle;
mod figures;
mod instances;
mod jobs;
mod layers;
mod long_counts;
mod rules;
mod samples;
mod setters;
mod sudoku;
mod sudoku_damage;
mod sudoku_formats;
mod sudoku_oracle;
mod symmetry;
mod tilings;
mod tools;
