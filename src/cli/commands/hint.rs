//! `quadrille hint`

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use quadrille::sudoku::{Alphabet, Hint, HintError, Mistake, Puzzle, RateError, Reader, Record};
use quadrille::{Job, Outcome, Reservation, Stop};
use serde_json::json;

use super::searcher::Searcher;
use crate::cli::args::{Common, Form};
use crate::cli::flags;
use crate::cli::input::Source;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::steps::{OUR_SCALE, is_ours, statement, step_line};
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Reply, Table, end_line, heading};
use crate::cli::text::escape_controls;

const EXAMPLES: &str = "\
Examples:
  quadrille hint puzzle.txt
  quadrille hint puzzle.txt --position so-far.txt
  quadrille hint 1.....2..3.....4 --position 12....2..3.....4";

const TABLE: Table<'static> =
    Table(&["hint", "rating", "scale", "mistakes", "steps", "verdict", "reason"]);

/// Give the easiest next placement, or a player's mistakes
///
/// The first field is a placement such as r4c3=5, and the steps that lead to it follow. It is wrong if
/// the position has a mistake, solved if it is full, and the verdict if the puzzle is not unique.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct HintArgs {
    /// The player's grid so far, with or without pencil marks: a file, or typed like a puzzle
    #[arg(long, value_name = "GRID")]
    position: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

impl HintArgs {
    pub fn run(self) -> Result<Status> {
        let mut position = None;
        if let Some(argument) = &self.position {
            self.common.report.destination.keep_apart_from(&[Source::of(argument)])?;
            let bytes = self.common.input.read_grid_argument(argument).context("--position")?;
            position = Some(Position { bytes, parsed: Mutex::default() });
        }
        self.common.run(&Hinter { searcher: Searcher::new(&self.common, None)?, position })
    }
}

/// The grid of `--position`. It is written in the alphabet of the puzzle, so it is parsed once for
/// each alphabet that the puzzles use.
struct Position {
    bytes: Vec<u8>,
    parsed: Mutex<HashMap<Alphabet, Puzzle>>,
}

impl Position {
    fn in_alphabet(&self, alphabet: Alphabet) -> Result<Puzzle> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(grid) = parsed.get(&alphabet) {
            return Ok(grid.clone());
        }
        let grid = parse_position(&self.bytes, alphabet).context("--position")?;
        parsed.insert(alphabet, grid.clone());
        Ok(grid)
    }
}

struct Hinter<'a> {
    searcher: Searcher<'a>,
    position: Option<Position>,
}

impl Verb for Hinter<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Tools, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.searcher;
        reporter.each_puzzle(&TABLE, page, records, |page, record, puzzle| {
            let position = match &self.position {
                Some(position) => Some(position.in_alphabet(puzzle.givens().alphabet())?),
                None => None,
            };
            match solver.hint(puzzle, position.as_ref()) {
                Ok(outcome) => self.write(page, record, puzzle, position.as_ref(), &outcome),
                Err(HintError::Rate(RateError::Search(error))) => return Err(error.into()),
                Err(error) => reporter.refuse(
                    &TABLE,
                    page,
                    record,
                    page.at(record.line(), &error.to_string()),
                ),
            }
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Rows(&TABLE))
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        TABLE.header(self.searcher.reporter.form, columns)
    }
}

impl Hinter<'_> {
    fn write(
        &self,
        page: &mut Page<'_>,
        record: &Record,
        puzzle: &Puzzle,
        position: Option<&Puzzle>,
        outcome: &Outcome<Hint>,
    ) {
        if outcome.stopped == Some(Stop::Cancelled) {
            page.buffer.is_last = true;
            return;
        }
        let reporter = &self.searcher.reporter;
        let hint = &outcome.value;
        let givens = puzzle.givens();
        let checked = outcome.clone().map(|hint| hint.verdict);
        let mut reply = if outcome.stopped.is_some() {
            Reply::unknown(&checked)
        } else {
            Reply::of_verdict(record, &checked)
        };
        reply.solutions = [None; 2];
        let first_field: String = match &hint.placed {
            _ if reply.kind != Kind::Unique => reply.kind.name().into(),
            Some(placed) => statement(placed, '=', givens),
            None if hint.mistakes.is_empty() => "solved".into(),
            None => {
                reply.status = Status::Negative;
                "wrong".into()
            }
        };
        let mistakes =
            Vec::from_iter(hint.mistakes.iter().map(|mistake| mistake_line(mistake, puzzle)));
        let steps = Vec::from_iter(hint.steps.iter().map(|step| step_line(step, givens)));
        let mut lines = [&mistakes[..], &steps].concat();
        if hint.placed.is_some() && steps.is_empty() {
            lines.push("no technique applies, so this value is from the solution".into());
        }
        if is_ours(hint.scale) && !steps.is_empty() {
            lines.push(OUR_SCALE.into());
        }
        match reporter.form {
            Form::Line => {
                page.buffer.text.extend(first_field.bytes());
                for line in lines.iter().chain(&reply.reason) {
                    _ = write!(page.buffer.text, "\t{}", escape_controls(line));
                }
                end_line(&mut page.buffer.text, record);
            }
            Form::Grid => {
                heading(page, record, reporter.style);
                let out = &mut page.buffer.text;
                out.extend(reporter.style.frame(position.unwrap_or(puzzle)).bytes());
                for line in &lines {
                    reporter.style.say(out, line);
                }
                if reply.kind == Kind::Unique {
                    match first_field.as_str() {
                        "solved" => reporter.style.say(out, "The grid is full, and right."),
                        "wrong" => reporter.style.say(out, "Mend that first."),
                        placement => reporter.style.say(out, &format!("Next: {placement}.")),
                    }
                } else {
                    reporter.describe(page, record, &reply);
                }
            }
            form => {
                let is_csv = form == Form::Csv;
                let row = json!({
                    "hint": (reply.kind == Kind::Unique).then_some(first_field),
                    "rating": hint.rating,
                    "scale": hint.scale,
                    "mistakes": if is_csv { json!(mistakes.join(" | ")) } else { json!(hint.mistakes) },
                    "steps": if is_csv { json!(steps.join(" | ")) } else { json!(hint.steps) },
                    "verdict": reply.kind.name(),
                    "reason": reply.reason,
                });
                TABLE.row_from_object(form, page, record, row);
            }
        }
        reporter.add_up(page, reply.kind, reply.status, reply.stats);
    }
}

fn parse_position(bytes: &[u8], alphabet: Alphabet) -> Result<Puzzle> {
    let reader = Reader::new(bytes).alphabet(alphabet);
    let records: Vec<Record> = reader.take(2).collect::<Result<_, _>>()?;
    match &records[..] {
        [record] => record.puzzle().cloned().map_err(|error| anyhow!("{}", flags::in_error(error))),
        [] => bail!("it has no grid"),
        _ => bail!("it has more than one grid"),
    }
}

fn mistake_line(mistake: &Mistake, puzzle: &Puzzle) -> String {
    let givens = puzzle.givens();
    match mistake {
        Mistake::Entry(entry) if givens.get(entry.cell).is_some() => {
            format!(
                "{} is wrong: that cell is given as {}",
                statement(entry, '=', givens),
                givens.symbol_at(entry.cell)
            )
        }
        Mistake::Entry(entry) => format!("{} is a wrong entry", statement(entry, '=', givens)),
        Mistake::RemovedMark(mark) => {
            format!(
                "{} is wrong: that pencil mark should not have gone",
                statement(mark, '≠', givens)
            )
        }
    }
}
