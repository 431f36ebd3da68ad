//! The command line, run as a user runs it. One binary, so that it links once.

#[path = "../library/cases.rs"]
mod cases;
mod command;
mod covers;
mod datasets;
#[path = "../library/instances.rs"]
mod instances;
mod long_counts;
mod streams;
mod tools;
mod verbs;
