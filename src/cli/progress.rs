//! The progress bar, on standard error and only at a terminal.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::input::Source;
use super::text::counted;

/// A quick run shows no bar.
pub const QUIET_START: Duration = Duration::from_millis(300);

/// How far the inputs have been read.
pub struct Progress {
    pub consumed: Arc<AtomicU64>,
    pub started: Instant,
    total: Option<u64>,
    wanted: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(sources: &[Source]) -> Self {
        let is_typing = sources.iter().any(|source| matches!(source, Source::Stdin))
            && io::stdin().is_terminal();
        Self {
            consumed: Arc::default(),
            started: Instant::now(),
            total: sources.iter().map(Source::size).sum(),
            wanted: io::stderr().is_terminal() && !is_typing,
            bar: None,
        }
    }

    /// Shows that this many records, which end at this byte of the inputs, are written.
    pub fn update(&mut self, records: u64, position: u64) {
        if self.wanted && records > 1 && self.started.elapsed() >= QUIET_START {
            let bar = self.bar.get_or_insert_with(|| match self.total {
                Some(total) => bar(total, "{wide_bar} {percent}%  {msg}  {eta} left"),
                None => bar(u64::MAX, "{spinner} {msg}  {elapsed}"),
            });
            bar.set_message(counted(records, "record"));
            bar.set_position(position);
        }
    }

    /// Runs `print` with the bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// A bar that leaves no trace when it is dropped.
pub fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
