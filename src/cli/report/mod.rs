//! Writes the result for each record, in the form that was asked for.

mod batch;
pub mod book;
mod columns;
mod copier;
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
mod printable;
pub mod proof;
pub mod puzzle_writer;
mod reply;
mod reporter;
mod sudoku;
mod table;
pub mod totals;

pub use columns::Columns;
pub use copier::RecordCopier;
pub use cover::CoverRecord;
pub use csv::line as csv_line;
pub use human::{heading, write_grid};
pub use jsonl::{from_one, value as json_value};
pub use line::end as end_line;
pub use lists::{Automorphisms, SHORT_LISTING, Start};
pub use printable::{Printable, Style};
pub use reply::{Extreme, Reply};
pub use reporter::Reporter;
pub use sudoku::{Origin, puzzles};
pub use table::{Table, plain};
