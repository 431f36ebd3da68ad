//! Writes puzzles, for the subcommands whose result is one.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use quadrille::cover::{OutputFormat, Problem};
use quadrille::sudoku::{Doubt, ForeignFormat, Grid, Puzzle, Rating, Record, Solver};
use serde_json::{Value, json};

use super::book::{BookArgs, BookWriter};
use super::doubt;
use super::human::write_rules;
use super::ids;
use super::only_one::OnlyOne;
use super::page::Page;
use super::printable::{Identity, Style};
use super::sudoku::Origin;
use super::table::Table;
use super::totals::{Kind, Status};
use crate::cli::args::{Destination, Form};
use crate::cli::model::Model;
use crate::cli::text::escape_controls;

const KEYS: [&str; 3] = ["solution", "reason", "rating"];

/// What a table may say of a puzzle.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub solution: Option<&'a Grid>,
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// One line per puzzle
    Line,
    /// Boxed grids
    Grid,
    /// Pencil marks: a line of 729 characters
    Marks,
    /// A table with a header
    Csv,
    /// One JSON object per puzzle
    Jsonl,
    /// The JSON of f-puzzles, one line per puzzle
    Fpuzzles,
    /// A link to f-puzzles for each puzzle
    Link,
    /// The string of Interactive Sudoku Solver, one line per puzzle
    Iss,
    /// A link to Interactive Sudoku Solver for each puzzle
    IssLink,
    /// A 9x9 killer in 81 characters
    Killer,
    /// A 9x9 killer as 3x3::k: and 81 numbers
    KillerNumbers,
    /// A printable picture of one puzzle, or of the board of a tiling
    Svg,
    /// A book to print, with ratings, and the answers at the back
    Pdf,
    /// One problem for Knuth's programs
    Dlx,
    /// One problem as DIMACS clauses, with one model per solution
    Cnf,
    /// One problem as an integer program in the LP format, with its costs
    Lp,
    /// One problem as a pseudo-Boolean formula, as prove writes it, with its costs
    Opb,
}

/// How to write puzzles.
#[derive(Args)]
pub struct PuzzleArgs {
    /// The format to write [default: grid at a terminal, else line]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub to: Option<Target>,

    #[command(flatten)]
    pub destination: Destination,

    #[command(flatten)]
    book: BookArgs,
}

impl Target {
    /// Whether it is one of quadrille's forms, which hold a rule string and a remark on any doubt.
    pub fn is_native(self) -> bool {
        matches!(self, Self::Line | Self::Grid | Self::Marks | Self::Csv | Self::Jsonl)
    }
}

impl PuzzleArgs {
    /// `solver` finds the answers for a book.
    pub fn writer(&self, solver: Solver) -> Result<PuzzleWriter> {
        let is_terminal = self.destination.is_terminal();
        let target = self.to.unwrap_or(if is_terminal { Target::Grid } else { Target::Line });
        let book_writer =
            self.book.book_writer(target == Target::Pdf, &self.destination, solver.clone())?;
        Ok(PuzzleWriter {
            target,
            with_rating: false,
            style: Style::of(is_terminal),
            only_one: OnlyOne::default(),
            book_writer,
            solver,
        })
    }
}

pub struct PuzzleWriter {
    pub target: Target,
    /// Whether a table has a column for the rating.
    pub with_rating: bool,
    style: Style,
    only_one: OnlyOne,
    book_writer: Option<BookWriter>,
    solver: Solver,
}

impl PuzzleWriter {
    pub fn holds_only_one(&self) -> bool {
        matches!(self.target, Target::Svg | Target::Dlx | Target::Cnf | Target::Lp | Target::Opb)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.target, Target::Csv | Target::Jsonl)
    }

    fn table(&self) -> Table<'static> {
        if self.with_rating { Table(&KEYS) } else { Table(&KEYS).without_last_key() }
    }

    fn table_form(&self) -> Form {
        if self.target == Target::Csv { Form::Csv } else { Form::Jsonl }
    }

    pub fn header(&self, columns: &[String]) -> Vec<u8> {
        self.table().header(self.table_form(), columns)
    }

    pub fn footer(&self) -> Vec<u8> {
        self.book_writer.as_ref().map(BookWriter::finish).unwrap_or_default()
    }

    /// Whether what is written of a record reads back with all its left-out prose and drawings.
    pub fn holds_the_doubt_of(&self, record: &Record) -> bool {
        match self.target {
            Target::Fpuzzles | Target::Link => record.fpuzzles_has_all(),
            target => target.is_native(),
        }
    }

    /// Whether a record can be taken for its puzzle as that was read. If not, it is refused.
    pub fn confirm(&self, page: &mut Page<'_>, record: &Record) -> Result<bool> {
        let Err((status, reason)) = doubt::confirm(record, &self.solver)? else { return Ok(true) };
        self.refuse(page, record, (Kind::Unknown, status), &page.at(record.line(), &reason));
        Ok(false)
    }

    /// Writes a puzzle that comes from a record, or that is new and has this number.
    pub fn write(
        &self,
        page: &mut Page<'_>,
        origin: &Origin<'_>,
        puzzle: &Puzzle,
        known: Known<'_>,
    ) -> Result<()> {
        let subject = Origin { puzzle: Some(puzzle), ..*origin };
        let out = &mut page.buffer.text;

        let remark = origin.record.and_then(Record::doubt).map(Doubt::to_remark);
        let line = match self.target {
            Target::Dlx | Target::Cnf | Target::Lp => {
                let problem = puzzle.to_problem()?;
                let format = self.cover_format(page, &problem)?;
                return self.write_only_one(page, |page| problem.write(format, page));
            }
            Target::Opb => {
                let formula = puzzle.to_opb()?;
                return self.write_only_one(page, |page| page.write_all(formula.as_bytes()));
            }
            Target::Csv | Target::Jsonl => {
                let values = [json!(known.solution), Value::Null, json!(known.rating)];
                self.table().row(self.table_form(), page, &subject, values);
                None
            }
            Target::Pdf => {
                let book_writer = self.book_writer.as_ref().expect("a book has a writer");
                // A puzzle without a solution is written all the same, but a stopped search shows.
                let ((_, status), _) = book_writer.add(page, &subject, puzzle)?;
                if status == Status::Unfinished {
                    page.buffer.totals.add_status(status);
                }
                None
            }
            Target::Svg => {
                self.only_one.claim()?;
                out.extend(puzzle.to_svg(None).bytes());
                None
            }
            Target::Grid if self.uses_a_frame(puzzle) => {
                out.push(b'\n');
                if let Some(id) = origin.id() {
                    ids::comment(out, self.style, "", id);
                }
                if let Some(remark) = &remark {
                    self.style.say(out, remark);
                }
                write_rules(out, &subject, self.style);
                out.extend(self.style.frame(puzzle).bytes());
                None
            }
            Target::Line | Target::Grid => Some(puzzle.to_line()),
            Target::Marks => Some(puzzle.to_marks().unwrap_or_else(|| puzzle.to_line())),
            Target::Fpuzzles => {
                return self.write_foreign(page, origin, puzzle, ForeignFormat::Fpuzzles);
            }
            Target::Link => return self.write_foreign(page, origin, puzzle, ForeignFormat::Link),
            Target::Iss => return self.write_foreign(page, origin, puzzle, ForeignFormat::Iss),
            Target::IssLink => {
                return self.write_foreign(page, origin, puzzle, ForeignFormat::IssLink);
            }
            Target::Killer => {
                return self.write_foreign(page, origin, puzzle, ForeignFormat::Killer);
            }
            Target::KillerNumbers => {
                return self.write_foreign(page, origin, puzzle, ForeignFormat::KillerNumbers);
            }
        };
        if let Some(cells) = line {
            // JSON holds its own rules, and no id may follow it.
            let line = if cells.starts_with('{') {
                ids::line(&cells, None, remark.as_deref(), None)
            } else {
                ids::line(&cells, origin.id(), remark.as_deref(), subject.rules().as_deref())
            };
            _ = writeln!(page.buffer.text, "{line}");
        }
        page.buffer.totals.record(Kind::Written, Status::Success);
        Ok(())
    }

    /// Whether a puzzle is written in a frame. One for a file must read back.
    fn uses_a_frame(&self, puzzle: &Puzzle) -> bool {
        let is_for_people = self.style != Style::Plain && !puzzle.rules().geometry().is_usual();
        is_for_people || puzzle.frame_reads_back()
    }

    /// Writes a line for another program, or says why its form cannot hold the puzzle.
    fn write_foreign(
        &self,
        page: &mut Page<'_>,
        origin: &Origin<'_>,
        puzzle: &Puzzle,
        format: ForeignFormat,
    ) -> Result<()> {
        let line = match origin.record {
            Some(record) => format.write_with_record(puzzle, record),
            None => format.write(puzzle),
        };
        let refusal = |error| format!("{error}; --to line holds every rule");
        match (line, origin.record) {
            (Ok(line), _) => {
                _ = writeln!(page.buffer.text, "{line}");
                page.buffer.totals.record(Kind::Written, Status::Success);
            }
            (Err(error), Some(record)) => self.refuse(
                page,
                record,
                (Kind::Invalid, Status::Fault),
                &page.at(record.line(), &refusal(error)),
            ),
            (Err(error), None) => bail!("{error}"),
        }
        Ok(())
    }

    /// Writes an exact cover, or the board of a tiling.
    pub fn write_model(&self, page: &mut Page<'_>, model: &Model) -> Result<()> {
        if self.target == Target::Svg
            && let Some(tiling) = model.stated.tiling()
        {
            return self
                .write_only_one(page, |page| page.write_all(tiling.to_svg(None).as_bytes()));
        }
        let restricted = model.restricted()?;
        let format = self.cover_format(page, restricted.problem())?;
        self.write_only_one(page, |page| restricted.problem().write(format, page))
    }

    /// The format in which to write a problem. Warns if other programs will refuse it there.
    fn cover_format<L>(
        &self,
        page: &mut Page<'_>,
        problem: &Problem<impl Display, L>,
    ) -> Result<OutputFormat> {
        let format = match self.target {
            Target::Dlx => OutputFormat::Dlx,
            Target::Cnf => OutputFormat::Cnf,
            Target::Lp => OutputFormat::Lp,
            Target::Opb => OutputFormat::Opb,
            _ => {
                bail!(
                    "{} is an exact cover, which can be written --to dlx, cnf, lp or opb",
                    page.source
                )
            }
        };
        if let Some(warning) = format.warning(problem) {
            page.warn(&format!("warning: {warning}"));
        }
        Ok(format)
    }

    /// Writes the one problem that the format holds.
    fn write_only_one(
        &self,
        page: &mut Page<'_>,
        write: impl FnOnce(&mut Page<'_>) -> io::Result<()>,
    ) -> Result<()> {
        self.only_one.claim()?;
        let written = write(page);
        // Writing fails only after a signal, or if the output has ended, which has been reported.
        page.buffer.is_last |= written.is_err();
        // A part of a problem is another problem, and so no result.
        if written.is_ok() {
            page.buffer.totals.record(Kind::Written, Status::Success);
        }
        Ok(())
    }

    /// Says why a record gives no puzzle: in its place if the format has one for that, and on
    /// standard error.
    pub fn refuse(
        &self,
        page: &mut Page<'_>,
        record: &Record,
        (kind, status): (Kind, Status),
        reason: &str,
    ) {
        match self.target {
            Target::Line | Target::Marks => {
                _ = writeln!(page.buffer.text, "{}\t{}", kind.name(), escape_controls(reason));
            }
            Target::Csv | Target::Jsonl => {
                let subject = Origin { puzzle: None, ..Origin::of(record) };
                self.table().row(
                    self.table_form(),
                    page,
                    &subject,
                    [Value::Null, format!("{}: {reason}", kind.name()).into()],
                );
            }
            _ => {}
        }
        page.warn(reason);
        page.buffer.totals.record(kind, status);
    }

    /// Passes on the puzzle of each record that has one, and refuses the others.
    pub fn each_puzzle(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        answer: impl FnMut(&mut Page<'_>, &Record, &Puzzle) -> Result<()>,
    ) -> Result<()> {
        page.each_puzzle(records, answer, |page, record, error| {
            self.refuse(page, record, (Kind::Invalid, Status::Fault), &page.locate(error));
        })
    }
}
