//! The problems of one input, held in memory so that reading is never timed.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use quadrille::cover::Problem;
use quadrille::sudoku::Puzzle;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cli::args::InputArgs;
use crate::cli::input::{Opened, Source};
use crate::cli::report::totals::Status;
use crate::cli::{flags, text};

/// More puzzles would not change the figures.
const MOST_PUZZLES: usize = 50_000;

pub enum Problems {
    Puzzles(Vec<Puzzle>),
    Cover(Box<Problem>),
}

pub struct Workload {
    pub source: String,
    pub problems: Problems,
    /// The line of each problem.
    pub lines: Vec<u64>,
}

impl Workload {
    /// The inputs that can be read, and a fault if any input or record cannot.
    pub fn read_all(
        input: &InputArgs,
        sources: &[Source],
        seed: Option<u64>,
    ) -> (Vec<Self>, Status) {
        let mut status = Status::Success;
        let mut complain = |error: anyhow::Error| {
            text::complain(&error);
            status = Status::Fault;
        };
        let mut workloads = Vec::new();
        for source in sources {
            match Self::read(input, source, &mut complain) {
                Ok(mut workload) => {
                    if let Some(seed) = seed {
                        workload.shuffle(seed);
                    }
                    workloads.push(workload);
                }
                Err(error) => complain(error),
            }
        }
        (workloads, status)
    }

    fn read(
        input: &InputArgs,
        source: &Source,
        complain: &mut impl FnMut(anyhow::Error),
    ) -> Result<Self> {
        let name = source.name();
        let reader = match input.open(source, &Arc::default())? {
            Opened::Sudoku(reader) => reader,
            Opened::Cover(model) => {
                let model = (*model).context(name.clone())?;
                let problems = Problems::Cover(model.restricted()?.problem().clone().into());
                return Ok(Self { source: name, lines: vec![model.stated.line()], problems });
            }
        };
        let mut puzzles = Vec::new();
        let mut lines = Vec::new();
        for record in reader {
            let record = record.context(name.clone())?;
            match record.puzzle() {
                Ok(_) if puzzles.len() == MOST_PUZZLES => {
                    text::inform(&format!(
                        "{name}: only the first {MOST_PUZZLES} puzzles are used"
                    ));
                    break;
                }
                Ok(puzzle) => {
                    puzzles.push(puzzle.clone());
                    lines.push(record.line());
                }
                Err(error) => {
                    complain(anyhow::Error::from(flags::in_error(error)).context(name.clone()));
                }
            }
        }
        ensure!(!puzzles.is_empty(), "{name}: there is no puzzle in it");
        Ok(Self { source: name, problems: Problems::Puzzles(puzzles), lines })
    }

    fn shuffle(&mut self, seed: u64) {
        let mut is_complete = true;
        match &mut self.problems {
            Problems::Puzzles(puzzles) => {
                let mut seeds = ChaCha8Rng::seed_from_u64(seed);
                for puzzle in puzzles {
                    match puzzle.shuffled(seeds.random()) {
                        Some(shuffled) => *puzzle = shuffled,
                        None => is_complete = false,
                    }
                }
            }
            Problems::Cover(problem) => **problem = problem.shuffled(seed),
        }
        if !is_complete {
            text::inform(&format!(
                "{}: puzzles with rules or marks of their own are not shuffled",
                self.source
            ));
        }
    }
}
