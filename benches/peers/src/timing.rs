//! Runs and times whole processes.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The wall time of a process and what it printed.
pub struct Run {
    pub time: Duration,
    pub output: String,
}

/// The release build of quadrille, or the program that `QUADRILLE_BIN` names.
pub fn quadrille() -> Result<Command> {
    let built = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("../../target/release/quadrille{}", std::env::consts::EXE_SUFFIX));
    let path = std::env::var_os("QUADRILLE_BIN").map_or(built, PathBuf::from);
    ensure!(path.is_file(), "{} is missing: run `cargo build --release`", path.display());
    Ok(Command::new(path))
}

/// This program again, to run a peer as a process of its own.
pub fn this_program(subcommand: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(subcommand);
    Ok(command)
}

/// Runs a command once. Its output goes to a file, so that no reader competes for the CPU.
pub fn run(command: &mut Command) -> Result<Run> {
    let mut stdout = tempfile::tempfile()?;
    let mut stderr = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let start = Instant::now();
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    let time = start.elapsed();
    // Status 1 is an answer: some puzzle is not unique, or has no solution.
    let answered = matches!(status.code(), Some(0 | 1));
    ensure!(answered, "{command:?} ended with {status}: {}", contents(&mut stderr)?);
    Ok(Run { time, output: contents(&mut stdout)? })
}

/// The best of `runs` runs of each command. They take turns, so that noise falls on both alike.
pub fn race(ours: &mut Command, peer: &mut Command, runs: u32) -> Result<(Run, Run)> {
    let mut our_run = run(ours)?;
    let mut peer_run = run(peer)?;
    for _ in 1..runs {
        our_run.time = our_run.time.min(run(ours)?.time);
        peer_run.time = peer_run.time.min(run(peer)?.time);
    }
    Ok((our_run, peer_run))
}

fn contents(file: &mut File) -> Result<String> {
    let mut text = String::new();
    file.rewind()?;
    file.read_to_string(&mut text)?;
    Ok(text)
}
