//! The long differential run: every engine against the oracles, on as many cases as there is time for.
//!
//! Cases come in *rounds*. Each round has its own stream of random numbers, so it can be run alone.

mod covers;
mod judge;
mod kills;
mod nine;
mod panel;
mod proofs;
mod puzzles;
mod tally;
mod variants;

#[path = "../library/batch_oracle.rs"]
mod batch_oracle;
#[path = "../library/board_oracle.rs"]
mod board_oracle;
#[path = "../library/cover_oracle.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod cover_oracle;
#[path = "../library/figure_cases.rs"]
mod figure_cases;
#[path = "../library/figure_oracle.rs"]
mod figure_oracle;
#[path = "../library/instances.rs"]
mod instances;
#[path = "../library/probe_models.rs"]
mod probe_models;
#[path = "../library/proof_checker.rs"]
mod proof_checker;
#[path = "../library/relaxation_models.rs"]
mod relaxation_models;
#[path = "../library/rule_oracle.rs"]
mod rule_oracle;
#[path = "../library/sudoku_oracle.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod sudoku_oracle;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::{Parser, ValueEnum};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use tally::Tally;

/// One fault can spoil every case, and a screenful is enough to find it.
const MOST_DISAGREEMENTS: u64 = 20;

/// The round that is running, for the report of a panic.
static ROUND: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Random and damaged 9x9 puzzles [100000000]
    Puzzles,
    /// Random exact covers [100000]
    Covers,
    /// Random variant puzzles [100000]
    Variants,
    /// Proofs about random covers and puzzles, which veripb must accept [10000]
    Proofs,
    /// Checkpointed counts that are killed and resumed [1000 kills]
    Kills,
}

/// Compares the engines with each other and with naive oracles. Exits with 1 on a disagreement.
#[derive(Clone, Parser)]
struct Args {
    part: Part,
    /// How many cases [default: as shown for the part]
    count: Option<u64>,
    /// Each seed gives other cases
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Run only this round, as a disagreement names it
    #[arg(long, value_name = "N", conflicts_with = "count")]
    round: Option<u64>,
    /// The program to kill [default: quadrille, beside the examples folder]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

impl Args {
    fn count(&self) -> u64 {
        self.count.unwrap_or(match self.part {
            Part::Puzzles => 100_000_000,
            Part::Covers | Part::Variants => 100_000,
            Part::Proofs => 10_000,
            Part::Kills => 1000,
        })
    }

    fn binary(&self) -> PathBuf {
        let beside =
            || std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("quadrille");
        self.binary.clone().unwrap_or_else(beside)
    }

    fn tell_how_to_repeat(&self, round: u64) {
        let part = self.part.to_possible_value().unwrap();
        let seed = self.seed;
        let command = format!("cargo run --release --example soak -- {}", part.get_name());
        println!("to repeat: {command} --seed {seed} --round {round}");
    }
}

fn run(args: &Args) -> Tally {
    let mut tally = Tally::default();
    let count = args.count();
    let started = Instant::now();
    let mut minutes = 0;
    for round in args.round.map_or(0..=u64::MAX, |only| only..=only) {
        let left = count.saturating_sub(tally.cases());
        let before = tally.disagreements;
        if left == 0 || before >= MOST_DISAGREEMENTS {
            break;
        }
        ROUND.store(round, Ordering::Relaxed);
        let rng = &mut ChaCha8Rng::seed_from_u64(args.seed);
        rng.set_stream(round);
        match args.part {
            Part::Puzzles => puzzles::round(rng, left, &mut tally),
            Part::Covers => covers::round(rng, &mut tally),
            Part::Variants => variants::round(rng, left, &mut tally),
            Part::Proofs => proofs::round(rng, &mut tally),
            Part::Kills => kills::round(rng, left, &args.binary(), &mut tally),
        }
        if tally.disagreements > before {
            args.tell_how_to_repeat(round);
        }
        if started.elapsed().as_secs() / 60 > minutes {
            minutes = started.elapsed().as_secs() / 60;
            eprintln!("{} of {count} after {minutes} min", tally.cases());
        }
    }
    tally
}

fn main() -> ExitCode {
    let args = Args::parse();
    let args_for_panic = args.clone();
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        args_for_panic.tell_how_to_repeat(ROUND.load(Ordering::Relaxed));
        std::process::exit(1);
    }));
    let started = Instant::now();
    let tally = run(&args);
    println!("{:?}, seed {}, {:.1?}\n\n{tally}", args.part, args.seed, started.elapsed());
    if tally.disagreements > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

#[test]
fn a_short_run_of_each_part_agrees() {
    let parts = [("puzzles", 2000), ("covers", 60), ("variants", 40), ("kills", 3)];
    for (part, count) in parts {
        if part == "kills" && !cfg!(unix) {
            continue;
        }
        let tally = run(&Args::parse_from(["soak", part, &count.to_string()]));
        assert_eq!((tally.cases(), tally.disagreements), (count, 0), "{tally}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_a_short_run_of_proofs() {
    let tally = run(&Args::parse_from(["soak", "proofs", "200"]));
    assert_eq!((tally.cases(), tally.disagreements), (200, 0), "{tally}");
}
