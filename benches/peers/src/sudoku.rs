//! Checks or solves files of puzzles with quadrille and with the crate `sudoku`, each as a whole
//! process on one thread.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sudoku::Sudoku;

use crate::puzzles::{self, Puzzle};
use crate::timing;

/// A set is repeated until it takes the peer about this long, so that start-up weighs little.
const PEER_TIME: Duration = Duration::from_millis(300);
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Args)]
pub struct Options {
    /// The folder that holds the sets
    data: PathBuf,
    /// quadrille's engine; QUADRILLE_VECTOR=avx2 lowers its vector level
    #[arg(long, default_value = "auto")]
    engine: String,
    /// What to do with each puzzle
    #[arg(long, default_value = "check")]
    verb: Verb,
    /// File names without their suffix
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "easy,17-clue,diabolical,multi-solution,top1465,hardest-11plus"
    )]
    sets: Vec<String>,
    /// Report the best of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

#[derive(Args)]
pub struct PeerOptions {
    verb: Verb,
    file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Verb {
    Check,
    Solve,
}

impl Verb {
    fn name(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::Solve => "solve",
        }
    }
}

pub fn compare(options: &Options) -> Result<()> {
    println!("| Set | Form | Puzzles | quadrille, µs | `sudoku`, µs | Times as fast |");
    println!("|---|---|--:|--:|--:|--:|");
    for name in &options.sets {
        let set = puzzles::read_set(&options.data, name)?;
        let once = timing::run(&mut peer(options.verb, puzzles::write(set.clone())?.path())?)?;
        let copies = PEER_TIME.div_duration_f64(once.time).ceil() as usize;
        let given = set.repeat(copies);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let shuffled = given.iter().map(|puzzle| puzzles::shuffle(puzzle, &mut rng)).collect();
        for (form, puzzles) in [("as given", given), ("shuffled", shuffled)] {
            let [ours, theirs] = microseconds_per_puzzle(&puzzles, options)
                .with_context(|| format!("{name}, {form}"))?;
            let count = puzzles.len();
            let ratio = theirs / ours;
            println!("| {name} | {form} | {count} | {ours:.3} | {theirs:.3} | {ratio:.2} |");
        }
    }
    Ok(())
}

/// The times of quadrille and of the peer, provided that their answers agree.
fn microseconds_per_puzzle(puzzles: &[Puzzle], options: &Options) -> Result<[f64; 2]> {
    let file = puzzles::write(puzzles.iter().copied())?;
    let mut quadrille = timing::quadrille()?;
    quadrille.args([options.verb.name(), "--threads", "1", "--engine", &options.engine]);
    quadrille.arg(file.path());
    let (ours, theirs) =
        timing::race(&mut quadrille, &mut peer(options.verb, file.path())?, options.runs)?;

    for (who, run) in [("quadrille", &ours), ("the peer", &theirs)] {
        let lines = run.output.lines().count();
        ensure!(lines == puzzles.len(), "{who} gave {lines} answers to {} puzzles", puzzles.len());
    }
    for (puzzle, (line, theirs)) in
        puzzles.iter().zip(ours.output.lines().zip(theirs.output.lines()))
    {
        let ours = line.split('\t').next().unwrap_or(line);
        // A puzzle with several solutions may get a different one from each solver.
        ensure!(
            ours == theirs || (solves(ours, puzzle) && solves(theirs, puzzle)),
            "on {} quadrille says {ours} and the peer says {theirs}",
            puzzle.escape_ascii()
        );
    }
    Ok([ours, theirs].map(|run| run.time.as_secs_f64() * 1e6 / puzzles.len() as f64))
}

fn solves(answer: &str, puzzle: &Puzzle) -> bool {
    Sudoku::from_str_line(answer).is_ok_and(|grid| grid.is_solved())
        && puzzle.iter().zip(answer.bytes()).all(|(&given, digit)| given == b'.' || given == digit)
}

fn peer(verb: Verb, file: &Path) -> Result<Command> {
    let mut command = timing::this_program("sudoku-peer")?;
    command.arg(verb.name()).arg(file);
    Ok(command)
}

/// Answers a file of puzzles with the crate `sudoku`, in the words that quadrille uses.
pub fn run_peer(options: &PeerOptions) -> Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, File::open(&options.file)?);
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, std::io::stdout().lock());
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let puzzle = Sudoku::from_str_line(line.trim_end()).map_err(|error| anyhow!("{error}"))?;
        match options.verb {
            Verb::Check => {
                let verdict = ["none", "unique", "multiple"][puzzle.solutions_count_up_to(2)];
                output.write_all(verdict.as_bytes())?;
            }
            Verb::Solve => match puzzle.some_solution() {
                Some(solution) => output.write_all(solution.to_str_line().as_bytes())?,
                None => output.write_all(b"none")?,
            },
        }
        output.write_all(b"\n")?;
        line.clear();
    }
    Ok(output.flush()?)
}
