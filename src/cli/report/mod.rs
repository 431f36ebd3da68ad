//! Writes the result for each record, in the form that was asked for.

mod batch;
pub mod book;
mod columns;
mod cover;
mod csv;
pub mod doubt;
mod human;
mod ids;
mod jsonl;
mod line;
mod listing;
mod lists;
mod only_one;
pub mod page;
mod passage;
pub mod puzzle_writer;
mod reply;
mod reporter;
mod subject;
mod sudoku;
mod table;
pub mod totals;

pub use columns::Columns;
pub use cover::CoverRecord;
pub use csv::line as csv_line;
pub use human::{heading, write_grid};
pub use jsonl::{from_one, value as json_value};
pub use line::end as end_line;
pub use lists::SHORT_LISTING;
pub use passage::Passage;
pub use reply::Reply;
pub use reporter::Reporter;
pub use subject::{Style, Subject};
pub use sudoku::{Origin, puzzles};
pub use table::{Table, plain};
