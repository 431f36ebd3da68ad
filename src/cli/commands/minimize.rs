//! `quadrille minimize`

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{Minimized, Record, Solver};
use quadrille::{Job, Reservation, Stop};

use crate::cli::args::{InputArgs, SearchArgs};
use crate::cli::pipeline;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt;
use crate::cli::report::page::Page;
use crate::cli::report::puzzle_writer::{Known, PuzzleArgs, PuzzleWriter};
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Origin, puzzles};

const EXAMPLES: &str = "\
Examples:
  quadrille minimize puzzles.txt
  quadrille minimize --drop-rules killer.json
  quadrille minimize --seed 5 634571289915428367872963145367149852129785436458632791291354678546817923783296514";

const NOT_UNIQUE: &str = "only a unique puzzle can be minimized; try analyze";

/// Remove clues while the solution stays unique
///
/// A puzzle that is not unique is answered by its verdict, and the exit status is 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Minimize {
    /// Try the clues in a random order, rather than in reading order
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Then remove the cages, lines and dots that can go
    #[arg(long)]
    drop_rules: bool,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Minimize {
    pub fn run(self) -> Result<Status> {
        let writer = self.output.writer(self.search.solver()?)?;
        let threads = if writer.holds_only_one() { 1 } else { self.search.resources.threads() };
        let minimizing = Minimizing {
            solver: self.search.solver()?,
            writer,
            seed: self.seed,
            drops_rules: self.drop_rules,
        };
        pipeline::run(&minimizing, &self.input, &self.output.destination, threads)
    }
}

struct Minimizing {
    solver: Solver,
    writer: PuzzleWriter,
    seed: Option<u64>,
    drops_rules: bool,
}

impl Verb for Minimizing {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        Some(self.solver.reserve(Job::Tools, puzzles(records)))
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let mut outcomes = self.solver.minimize_iter(puzzles(records), self.seed);
        self.writer.each_puzzle(page, records, |page, record, puzzle| {
            let outcome = if self.drops_rules {
                self.solver.minimize_with_rules(puzzle, self.seed)?
            } else {
                outcomes.next().expect("a batch answers every puzzle")?
            };
            let not_unique = |kind| ((kind, Status::Negative), NOT_UNIQUE.to_owned());
            let (end, reason) = match (outcome.value, outcome.stopped) {
                (Minimized::Minimal(minimal), _) => {
                    return self.writer.write(
                        page,
                        &Origin::of(record),
                        &minimal,
                        Known::default(),
                    );
                }
                (_, Some(Stop::Cancelled)) => {
                    page.buffer.is_last = true;
                    return Ok(());
                }
                (_, Some(stop)) => ((Kind::Unknown, Status::Unfinished), stop.to_string()),
                (Minimized::None, None) => not_unique(Kind::None),
                (_, None) => not_unique(Kind::Multiple),
            };
            self.writer.refuse(page, record, end, &page.at(record.line(), &reason));
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        for (record, puzzle, doubt) in doubt::each(records) {
            let outcome = self.solver.check(puzzle)?;
            let reply = doubt::unknown(doubt, &outcome);
            let reason = page.at(record.line(), &reply.reason.unwrap_or_default());
            self.writer.refuse(page, record, (Kind::Unknown, reply.status), &reason);
        }
        Ok(())
    }

    fn footer(&self) -> Vec<u8> {
        self.writer.footer()
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.writer.header(columns)
    }
}
