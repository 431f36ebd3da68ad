//! Counts results, for the exit status and the closing summary.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use quadrille::{Stats, Verdict};

use crate::cli::drafts::Extent;
use crate::cli::text::{counted, duration, grouped};

/// How a record or a run has ended. Of several, the last in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// No solution, or not a unique one.
    Negative,
    /// The answer is `unknown`, and no larger budget would change that.
    Undecided,
    /// A budget ran out.
    Unfinished,
    /// Bad usage or bad input.
    Fault,
}

impl Status {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        self.max(other)
    }

    /// The exit status.
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Fault => 2,
            Self::Undecided | Self::Unfinished => 3,
        }
    }
}

/// What became of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Solved,
    Unique,
    Multiple,
    None,
    Unknown,
    Invalid,
    Written,
    Dropped,
    Compared,
    Estimated,
}

const KIND_NAMES: [&str; 10] = [
    "solved",
    "unique",
    "multiple",
    "none",
    "unknown",
    "invalid",
    "written",
    "dropped",
    "compared",
    "estimated",
];

impl Kind {
    pub fn of_verdict(verdict: &Verdict<()>) -> Self {
        match verdict {
            Verdict::Unique(()) => Self::Unique,
            Verdict::Multiple(..) => Self::Multiple,
            Verdict::None => Self::None,
            _ => Self::Unknown,
        }
    }

    #[inline]
    pub fn name(self) -> &'static str {
        KIND_NAMES[self as usize]
    }
}

#[derive(Default)]
pub struct Totals {
    pub status: Status,
    /// The records whose stated solution is wrong.
    pub misstated: u64,
    pub has_puzzles: bool,
    /// Whether work is missing: a search was stopped, an input was lost, or the run failed.
    pub is_incomplete: bool,
    /// Whether something is worth keeping that is no record's answer, such as the start of a list.
    pub has_other_results: bool,
    /// Whether a record was answered, rather than found invalid or refused.
    has_answers: bool,
    kinds: [u64; KIND_NAMES.len()],
    /// Per engine, the number of records and their summed statistics.
    engines: Vec<(u64, Stats)>,
    /// Per engine, its weight in all races: the sum of its percentage of the work times the seconds.
    race_work: BTreeMap<&'static str, f64>,
}

impl Totals {
    #[inline]
    pub fn record(&mut self, kind: Kind, status: Status) {
        self.kinds[kind as usize] += 1;
        self.has_answers |= status != Status::Fault;
        self.add_status(status);
    }

    #[inline]
    pub fn add_status(&mut self, status: Status) {
        self.status = self.status.and(status);
        self.is_incomplete |= status == Status::Unfinished;
    }

    /// Notes a fault of the run or of a whole input, rather than of one record.
    pub fn fail(&mut self) {
        self.status = Status::Fault;
        self.is_incomplete = true;
    }

    /// Whether any record is neither unknown nor invalid.
    pub fn has_decided(&self) -> bool {
        self.records() > self.kinds[Kind::Unknown as usize] + self.kinds[Kind::Invalid as usize]
    }

    /// How much is done, if the run ends here.
    pub fn extent(&self) -> Extent {
        if self.has_answers && !self.is_incomplete {
            Extent::Complete
        } else if self.has_answers || self.has_other_results {
            Extent::Partial
        } else {
            Extent::Nothing
        }
    }

    pub fn add_stats(&mut self, records: u64, stats: &Stats) {
        let seconds = (stats.setup + stats.search).as_secs_f64();
        for (engine, percent) in stats.work() {
            *self.race_work.entry(engine).or_default() += seconds * f64::from(percent);
        }
        self.add_to_engine(records, stats);
    }

    fn add_to_engine(&mut self, records: u64, stats: &Stats) {
        let known = self.engines.iter_mut().find(|(_, sum)| sum.engine == stats.engine);
        let Some((total, sum)) = known else {
            self.engines.push((records, *stats));
            return;
        };
        *total += records;
        sum.setup += stats.setup;
        sum.search += stats.search;
        sum.nodes += stats.nodes;
        sum.guesses += stats.guesses;
        sum.presolved += stats.presolved;
        sum.items += stats.items;
        sum.options += stats.options;
    }

    pub fn merge(&mut self, other: &Self) {
        self.status = self.status.and(other.status);
        self.misstated += other.misstated;
        self.has_puzzles |= other.has_puzzles;
        self.is_incomplete |= other.is_incomplete;
        self.has_other_results |= other.has_other_results;
        self.has_answers |= other.has_answers;
        for (sum, more) in self.kinds.iter_mut().zip(other.kinds) {
            *sum += more;
        }
        for (records, stats) in &other.engines {
            self.add_to_engine(*records, stats);
        }
        for (engine, more) in &other.race_work {
            *self.race_work.entry(engine).or_default() += more;
        }
    }

    pub fn records(&self) -> u64 {
        self.kinds.iter().sum()
    }

    pub fn summary(&self, elapsed: Duration) -> String {
        let kinds = self.kinds.iter().zip(KIND_NAMES).filter(|(count, _)| **count > 0);
        let kinds: Vec<_> = kinds.map(|(n, name)| format!("{} {name}", grouped(n))).collect();
        let records = counted(self.records(), "record");
        let mut summary = format!("{records} in {}: {}", duration(elapsed), kinds.join(", "));
        if self.misstated > 0 {
            summary += &format!("; {}", counted(self.misstated, "wrong stated solution"));
        }
        summary + "\n"
    }

    /// The text of `--stats`: a paragraph per engine, summed over its records, and then where the
    /// work went if engines took turns.
    pub fn statistics(&self) -> String {
        let mut text = String::new();
        for (records, stats) in &self.engines {
            let mut row = |name: &str, value: &str| text.push_str(&format!("{name:<9} {value}\n"));
            row("engine:", &format!("{} ({})", stats.engine, counted(records, "record")));
            row("vector:", stats.vector.map_or("none", |level| level.name()));
            if stats.presolved + stats.items > 0 {
                if self.has_puzzles {
                    row("presolve:", &format!("{} placed", counted(stats.presolved, "cell")));
                }
                let items = stats.items;
                let options = stats.options;
                row("matrix:", &[counted(items, "item"), counted(options, "option")].join(", "));
            }
            row("set-up:", &duration(stats.setup));
            row("search:", &duration(stats.search));
            row("nodes:", &grouped(stats.nodes));
            row("guesses:", &grouped(stats.guesses));
        }
        let mut race_work = Vec::from_iter(&self.race_work);
        let all = self.race_work.values().sum::<f64>();
        race_work.sort_by(|(_, seconds), (_, next)| next.total_cmp(seconds));
        let shares = race_work
            .iter()
            .map(|&(engine, seconds)| format!("{engine} {:.0}%", 100.0 * seconds / all));
        if all > 0.0 {
            _ = writeln!(text, "{:<9} {}", "work:", Vec::from_iter(shares).join(", "));
        }
        text
    }
}
