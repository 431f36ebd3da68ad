//! `quadrille minimize`

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{Record, Solver};
use quadrille::{Stop, Verdict};

use crate::cli::args::{InputArgs, SearchArgs};
use crate::cli::pipeline::verb::{self, Verb};
use crate::cli::report::Origin;
use crate::cli::report::page::Page;
use crate::cli::report::puzzle_writer::{PuzzleArgs, PuzzleWriter};
use crate::cli::report::totals::{Kind, Status};

const EXAMPLES: &str = "\
Examples:
  quadrille minimize puzzles.txt
  quadrille minimize --seed 5 634571289915428367872963145367149852129785436458632791291354678546817923783296514";

/// Remove clues while the solution stays unique
///
/// A puzzle that is not unique is answered by its verdict, and the exit status is 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Minimize {
    /// Try the clues in a random order, rather than in reading order
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Minimize {
    pub fn run(self) -> Result<Status> {
        let writer = self.output.writer();
        let threads = if writer.holds_only_one() { 1 } else { self.search.resources.threads() };
        let minimizing = Minimizing { solver: self.search.solver(None)?, writer, seed: self.seed };
        verb::run(&minimizing, &self.input, &self.output.destination, threads)
    }
}

struct Minimizing {
    solver: Solver,
    writer: PuzzleWriter,
    seed: Option<u64>,
}

impl Verb for Minimizing {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.writer.each(page, records, |page, record, puzzle| {
            let outcome = self.solver.minimize(puzzle, self.seed)?;
            let (end, reason) = match (outcome.value, outcome.stopped) {
                (Some(minimal), _) => {
                    return self.writer.write(page, &Origin::of(record), &minimal, None);
                }
                (_, Some(Stop::Cancelled)) => {
                    page.sheet.is_last = true;
                    return Ok(());
                }
                (_, Some(stop)) => ((Kind::Unknown, Status::Unfinished), stop.to_string()),
                _ => {
                    let kind = if self.solver.check(puzzle)?.value == Verdict::None {
                        Kind::None
                    } else {
                        Kind::Multiple
                    };
                    (
                        (kind, Status::Negative),
                        "only a unique puzzle can be minimized; try analyze".into(),
                    )
                }
            };
            self.writer.refuse(page, record, end, &page.at(record.line(), &reason));
            Ok(())
        })
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.writer.header(columns)
    }
}
