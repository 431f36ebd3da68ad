//! The command line: a file per subcommand, on top of the public library alone.

mod args;
mod auto;
mod commands;
mod drafts;
mod files;
mod flags;
mod help;
mod input;
mod model;
mod output;
mod pipeline;
mod progress;
mod report;
mod signals;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::{
    analyze, canon, check, compare, convert, count, explain, generate, hint, merge, minimize,
    prove, rate, sample, solve,
};

use report::totals::Status;

const OVERVIEW: &str = "\
Examples:
  quadrille solve 6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4
  quadrille check puzzles.txt
  quadrille count --limit 1000 < puzzles.txt
  quadrille count pentominoes.dlx
  quadrille count --distinct soma.tiles

Exit status (the first that applies):
  128 + N   stopped by signal N, such as 130 for Ctrl-C; what was finished is written
  2         bad usage, an unreadable file, no record at all, or an invalid record
  3         a budget ran out, or a record is unknown because possible rules were left out
  1         solve, sample: no solution; check: not unique, or a stated solution is wrong;
            prove: several solutions
  0         otherwise";

/// Solve, check and count Sudoku puzzles, tilings and exact-cover problems.
#[derive(Parser)]
#[command(name = "quadrille", version, after_help = OVERVIEW, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Count(count::CountArgs),
    Merge(merge::Merge),
    Sample(sample::Sample),
    Analyze(analyze::Analyze),
    Minimize(minimize::Minimize),
    Generate(generate::Generate),
    Canon(canon::Canon),
    Rate(rate::Rate),
    Hint(hint::HintArgs),
    Prove(prove::Prove),
    Explain(explain::Explain),
    Compare(compare::Compare),
    Convert(convert::Convert),
    /// Print a script that completes quadrille's commands in a shell
    #[command(after_help = "Example:\n  source <(quadrille completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    keep_freed_memory();
    let status = run(parse().command).unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Status::Success;
        }
        text::complain(&error);
        Status::Fault
    });
    ExitCode::from(signals::exit_code().unwrap_or(status.code()))
}

/// Spares each batch the page faults of fresh memory, which can take a third of its time.
///
/// The GNU allocator hands freed memory back to the system once there is twice as much of it as the
/// largest block that has been freed. This block is never touched, so it costs nothing.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

fn parse() -> Cli {
    let command = help::hide_refused_flags(Cli::command());
    let matches = help::grouped(command).get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Solve(solve) => solve.run(),
        Command::Check(check) => check.run(),
        Command::Count(count) => count.run(),
        Command::Explain(explain) => explain.run(),
        Command::Compare(compare) => compare.run(),
        Command::Analyze(analyze) => analyze.run(),
        Command::Minimize(minimize) => minimize.run(),
        Command::Generate(generate) => generate.run(),
        Command::Canon(canon) => canon.run(),
        Command::Merge(merge) => merge.run(),
        Command::Rate(rate) => rate.run(),
        Command::Hint(hint) => hint.run(),
        Command::Prove(prove) => prove.run(),
        Command::Sample(sample) => sample.run(),
        Command::Convert(convert) => convert.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "quadrille", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Success)
        }
    }
}
