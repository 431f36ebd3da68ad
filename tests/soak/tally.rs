//! What a run has compared, and what it has found.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

#[derive(Default)]
pub struct Tally {
    cases: BTreeMap<&'static str, u64>,
    comparisons: BTreeMap<String, u64>,
    notes: BTreeMap<String, u64>,
    pub disagreements: u64,
}

impl Tally {
    pub fn case(&mut self, verdict: &'static str) {
        *self.cases.entry(verdict).or_default() += 1;
    }

    pub fn cases(&self) -> u64 {
        self.cases.values().sum()
    }

    pub fn compared(&mut self, who: &str, times: usize) {
        *self.comparisons.entry(who.into()).or_default() += times as u64;
    }

    /// Counts what is neither a case nor a comparison.
    pub fn note(&mut self, what: &str, times: u64) {
        *self.notes.entry(what.into()).or_default() += times;
    }

    pub fn disagree(&mut self, report: impl Display) {
        self.disagreements += 1;
        if self.disagreements <= crate::MOST_DISAGREEMENTS {
            println!("DISAGREEMENT: {report}");
        }
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn section(
            f: &mut fmt::Formatter<'_>,
            title: &str,
            rows: &BTreeMap<impl Display, u64>,
        ) -> fmt::Result {
            writeln!(f, "{:>12} {title}", rows.values().sum::<u64>())?;
            for (name, count) in rows {
                writeln!(f, "{count:>12}   {name}")?;
            }
            Ok(())
        }
        section(f, "cases", &self.cases)?;
        section(f, "comparisons", &self.comparisons)?;
        for (what, count) in &self.notes {
            writeln!(f, "{count:>12} {what}")?;
        }
        write!(f, "{:>12} disagreements", self.disagreements)
    }
}
