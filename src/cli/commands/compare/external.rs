//! The user's own solver, as a subprocess.
//!
//! It reads the problems on standard input and prints a line for each, as quadrille does in a pipe.
//! Its time includes its start-up.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use quadrille::sudoku::Reader;

use super::claim::{Claim, Solution, TimedRun};
use super::workload::{Problems, Workload};
use super::{Compare, Task};
use crate::cli::signals;

// These keep a solver that prints without end from filling the memory.
const LONGEST_LINE: u64 = 1 << 24;
const LINES_AHEAD: usize = 1024;
/// An answer that is no solution is kept, and may be quoted in a message.
const LONGEST_ANSWER: usize = 10_000;
/// How soon a signal is noticed.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// A claim for each problem that it answers in time. If it ends early, the rest are `nothing`.
pub fn run(
    command: &str,
    args: &Compare,
    workload: &Workload,
    range: Range<usize>,
    allowed: Duration,
) -> Result<TimedRun> {
    let mut input = Vec::new();
    match &workload.problems {
        Problems::Puzzles(puzzles) => {
            for puzzle in &puzzles[range.clone()] {
                writeln!(input, "{puzzle}")?;
            }
        }
        Problems::Cover(problem) => problem.write_dlx(&mut input)?,
    }
    let started = Instant::now();
    let mut child = spawn(command, args).with_context(|| format!("cannot run {command:?}"))?;
    let mut stdin = child.stdin.take().context("there is no pipe")?;
    let stdout = child.stdout.take().context("there is no pipe")?;
    let (sender, received) = mpsc::sync_channel(LINES_AHEAD);
    // A solver that stops reading shows that by its missing answers.
    std::thread::spawn(move || stdin.write_all(&input));
    std::thread::spawn(move || forward_lines(stdout, &sender));
    let mut lines = Vec::new();
    while lines.len() < range.len()
        && started.elapsed() < allowed
        && !signals::cancel().is_cancelled()
    {
        match received.recv_timeout(SIGNAL_CHECK_INTERVAL) {
            Ok(line) => lines.push(line),
            Err(RecvTimeoutError::Disconnected) => lines.resize(range.len(), b"nothing".into()),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    let time = started.elapsed();
    stop(child);
    let claims = lines
        .iter()
        .zip(range)
        .map(|(line, at)| claim(&String::from_utf8_lossy(line), args, workload, at));
    Ok(TimedRun { claims: claims.collect(), time })
}

/// Sends each line of the solver's output, until that ends or nobody listens.
fn forward_lines(stdout: ChildStdout, sender: &SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let read = stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        if matches!(read, Ok(0) | Err(_)) {
            return;
        }
        if sender.send(line).is_err() {
            return;
        }
    }
}

fn spawn(command: &str, args: &Compare) -> std::io::Result<Child> {
    let mut shell = shell(command);
    shell.env("QUADRILLE_TASK", args.task.name());
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;

    // `cmd` knows none of the usual escapes. With /S it drops the outer quotes and keeps the rest.
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\""));
    shell
}

#[cfg(not(windows))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell
}

/// Ends the solver, and whatever it has started.
fn stop(mut child: Child) {
    if cfg!(unix) {
        _ = Command::new("sh")
            .arg("-c")
            .arg(format!("kill -9 -{} 2>/dev/null", child.id()))
            .status();
    }
    if child.kill().is_ok() {
        _ = child.wait();
    }
}

fn read_solution(field: &str, workload: &Workload, at: usize) -> Option<Solution> {
    match &workload.problems {
        Problems::Puzzles(puzzles) => {
            let mut reader =
                Reader::new(field.as_bytes()).alphabet(puzzles[at].givens().alphabet());
            let record = reader.next()?.ok()?;
            Some(Solution::Grid(record.puzzle().ok()?.givens().clone()))
        }
        Problems::Cover(_) if field == "empty" => Some(Solution::Cover(Vec::new())),
        Problems::Cover(_) => {
            let from_zero = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
            let options: Option<Vec<usize>> = field.split(' ').map(from_zero).collect();
            options.map(Solution::Cover)
        }
    }
}

fn claim(line: &str, args: &Compare, workload: &Workload, at: usize) -> Claim {
    let field = line.split('\t').next().unwrap_or_default().trim();
    let solution = if args.task == Task::Solve { read_solution(field, workload, at) } else { None };
    let answer = match (args.limit, field.parse::<u128>()) {
        _ if solution.is_some() => Some("solved".into()),
        (Some(limit), Ok(count)) if count >= limit.into() => Some(format!(">={limit}")),
        _ if field == "unknown" || (field.starts_with(">=") && args.limit.is_none()) => None,
        // Only a solution shows that a problem is solved.
        _ if field == "solved" => Some("\"solved\" without a solution".into()),
        _ => Some(field.chars().take(LONGEST_ANSWER).collect()),
    };
    Claim { answer, solutions: solution.into_iter().collect(), ..Claim::default() }
}
