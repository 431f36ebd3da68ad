//! Says why the verdict on a record is in doubt.

use crate::runtime::Verdict;
use crate::sudoku::formats::read::Doubt;

impl Doubt {
    /// The [reason](Self::reason) for the doubt, after the verdict under the rules that were read.
    pub fn reason_with_verdict<S>(&self, verdict: &Verdict<S>) -> String {
        let result = match verdict {
            Verdict::Unique(_) | Verdict::Multiple(..) => Some(verdict.name()),
            Verdict::None => Some("no solution"),
            Verdict::Unknown => None,
        };
        self.reason(result)
    }
}
