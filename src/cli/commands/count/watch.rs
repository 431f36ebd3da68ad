//! The progress of one long count, at a terminal.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use quadrille::{BigUint, Budget, Progress};

use crate::cli::progress::{self, QUIET_START};
use crate::cli::text::grouped;

/// The bar takes whole numbers, so the fraction is counted in this many parts.
const STEPS: f64 = 10_000.0;

/// Runs `count` with the budget, and draws its progress if anyone can see it.
pub fn with_progress_bar<T>(budget: Budget, count: impl FnOnce(Budget) -> T) -> T {
    /// Only one count at a time has a bar.
    static SCREEN: Mutex<()> = Mutex::new(());
    if !io::stderr().is_terminal() {
        return count(budget);
    }
    let Ok(_screen) = SCREEN.try_lock() else { return count(budget) };
    let progress = &Progress::new();
    let (running, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || draw(progress, &ended));
        let result = count(budget.watch(progress));
        drop(running);
        result
    })
}

fn draw(progress: &Progress, ended: &Receiver<()>) {
    // Rates run from the first look, since a resumed count does not start from nothing.
    let mut first = None;
    while ended.recv_timeout(QUIET_START) == Err(RecvTimeoutError::Timeout) {
        let fraction = progress.fraction();
        let found = progress.found();
        let (bar, since, start, found_before) = first.get_or_insert_with(|| {
            (
                progress::bar(STEPS as u64, "{bar:20} {wide_msg}"),
                Instant::now(),
                fraction,
                found.clone(),
            )
        });
        let mut message = format!("{:.1}%  {} so far", 100.0 * fraction, brief(&found));
        let milliseconds = since.elapsed().as_millis();
        if found > *found_before && milliseconds > 0 {
            message +=
                &format!("  {}/s", brief(&((found - &*found_before) * 1000u32 / milliseconds)));
        }
        let left = since.elapsed().as_secs_f64() * (1.0 - fraction) / (fraction - *start);
        // A count by a cache shows next to nothing until it is nearly done.
        if let Some(left) =
            Duration::try_from_secs_f64(left).ok().filter(|_| fraction * STEPS >= 1.0)
        {
            message += &format!("  {} left", HumanDuration(left));
        }
        bar.set_message(message);
        bar.set_position((fraction * STEPS) as u64);
        bar.tick();
    }
}

fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=12 => grouped(digits),
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}
