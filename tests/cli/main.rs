//! The command line, run as a user runs it. One binary, so that it links once.

#[path = "../library/cases.rs"]
mod cases;
mod command;
mod compare;
mod cover_writing;
mod covers;
mod datasets;
mod docs;
mod filters;
#[path = "../library/instances.rs"]
mod instances;
mod left_out;
mod long_counts;
mod misreadings;
mod modelling;
mod numbers;
mod ordinary_files;
#[cfg(unix)]
mod output_files;
mod plain_text;
mod proofs;
mod publishing;
#[cfg(unix)]
mod recipes;
mod research;
mod round_trips;
mod setters;
mod streams;
mod tools;
mod verbs;
#[path = "../library/writer_cases.rs"]
mod writer_cases;
