//! The progress of one long count or rating, at a terminal.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar};
use quadrille::{BigUint, Budget, Progress};

use crate::cli::progress::{self, QUIET_START};
use crate::cli::text::grouped;

/// The bar takes whole numbers, so the fraction is counted in this many parts.
const STEPS: f64 = 10_000.0;

/// Runs `count` with the budget, and draws its progress if anyone can see it.
pub fn with_progress_bar<T>(budget: Budget, count: impl FnOnce(Budget) -> T) -> T {
    watch(budget, draw_count, count)
}

/// Runs `rate` with the budget, and draws its progress if anyone can see it.
pub fn with_steps_bar<T>(budget: Budget, rate: impl FnOnce(Budget) -> T) -> T {
    watch(budget, draw_steps, rate)
}

fn watch<T>(
    budget: Budget,
    draw: fn(&Progress, &Receiver<()>),
    work: impl FnOnce(Budget) -> T,
) -> T {
    /// Only one search at a time has a bar.
    static SCREEN: Mutex<()> = Mutex::new(());
    if !io::stderr().is_terminal() {
        return work(budget);
    }
    let Ok(_screen) = SCREEN.try_lock() else { return work(budget) };
    let progress = &Progress::new();
    let (running, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || draw(progress, &ended));
        let result = work(budget.watch(progress));
        drop(running);
        result
    })
}

/// The first steps of a hard puzzle take nearly all the time, so there is no estimate of what is left.
fn draw_steps(progress: &Progress, ended: &Receiver<()>) {
    let mut bar = None;
    while ended.recv_timeout(QUIET_START) == Err(RecvTimeoutError::Timeout) {
        let bar = bar
            .get_or_insert_with(|| progress::bar(STEPS as u64, "{bar:20} {elapsed}  {wide_msg}"));
        let fraction = progress.fraction();
        bar.set_message(format!(
            "steps: {}, candidates gone: {:.0}%",
            progress.found(),
            100.0 * fraction
        ));
        bar.set_position((fraction * STEPS) as u64);
        bar.tick();
    }
}

/// The progress of a count when its bar appeared. Rates are measured from there, since a resumed count
/// does not start at 0.
struct Start {
    bar: ProgressBar,
    time: Instant,
    fraction: f64,
    found: BigUint,
}

fn draw_count(progress: &Progress, ended: &Receiver<()>) {
    let mut start = None;
    while ended.recv_timeout(QUIET_START) == Err(RecvTimeoutError::Timeout) {
        let fraction = progress.fraction();
        let found = progress.found();
        let start = start.get_or_insert_with(|| Start {
            bar: progress::bar(STEPS as u64, "{bar:20} {wide_msg}"),
            time: Instant::now(),
            fraction,
            found: found.clone(),
        });
        let mut message = format!("{:.1}%  {} so far", 100.0 * fraction, brief(&found));
        let elapsed = start.time.elapsed();
        if found > start.found && elapsed.as_millis() > 0 {
            let per_second = (found - &start.found) * 1000u32 / elapsed.as_millis();
            message += &format!("  {}/s", brief(&per_second));
        }
        let seconds_left = elapsed.as_secs_f64() * (1.0 - fraction) / (fraction - start.fraction);
        // `memo` reports almost no progress until it is nearly done, which would give an absurd time.
        if fraction * STEPS >= 1.0
            && let Ok(left) = Duration::try_from_secs_f64(seconds_left)
        {
            message += &format!("  {} left", HumanDuration(left));
        }
        start.bar.set_message(message);
        start.bar.set_position((fraction * STEPS) as u64);
        start.bar.tick();
    }
}

fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=12 => grouped(digits),
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}
