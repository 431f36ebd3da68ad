//! Compares what an engine says of a case with an oracle's list of its solutions.

use std::fmt::{Debug, Display};
use std::ops::ControlFlow;

use quadrille::{Answer, Count, Outcome, SearchError, Stop, VectorLevel, Verdict};

use crate::tally::Tally;

pub type Said<T> = Result<Outcome<T>, SearchError>;

/// An engine at a vector level, whose answers are checked.
pub struct Witness {
    pub name: String,
    /// The one stop that is no fault of this engine. It is noted, and is no comparison.
    pub excuse: Option<Stop>,
}

impl Witness {
    pub fn new(engine: &str, level: VectorLevel) -> Self {
        Self { name: format!("{engine} {}", level.name()), excuse: None }
    }
}

/// All levels for an engine that is compiled for each, and otherwise one.
pub fn levels(engine: &str) -> Vec<VectorLevel> {
    match engine {
        "auto" | "bitset" | "lanes" | "bands" | "stacks" | "domains" => VectorLevel::available(),
        _ => vec![VectorLevel::best()],
    }
}

pub fn verdict_name(solutions: usize) -> &'static str {
    ["none", "unique", "multiple"][solutions.min(2)]
}

/// What a `for_each` visits.
pub fn listed<S>(
    for_each: impl FnOnce(&mut dyn FnMut(S) -> ControlFlow<()>) -> Said<Count>,
) -> Said<Vec<S>> {
    let mut found = Vec::new();
    let outcome = for_each(&mut |solution| {
        found.push(solution);
        ControlFlow::Continue(())
    })?;
    assert_eq!(*outcome.value.lower_bound(), found.len().into(), "the count is not of the visits");
    Ok(outcome.map(|_| found))
}

/// The judge of one case, whose solutions the library gives as `S` and the oracle as lists of `T`.
pub struct Judge<'a, S, T> {
    pub case: &'a dyn Display,
    /// All the solutions, in ascending order.
    pub expected: &'a [Vec<T>],
    pub read: fn(&S) -> &[T],
    pub tally: &'a mut Tally,
}

impl<S: Debug, T: Ord> Judge<'_, S, T> {
    /// A refusal is a disagreement, and so is a stop without an excuse.
    pub fn hear<V: Debug>(
        &mut self,
        who: &Witness,
        job: &str,
        said: Said<V>,
        is_right: impl FnOnce(&Self, &V) -> bool,
    ) {
        let stopped = said.as_ref().ok().and_then(|outcome| outcome.stopped);
        if stopped.is_some() && stopped == who.excuse {
            self.tally.note(&format!("left open by {}", who.name), 1);
            return;
        }
        self.tally.compared(&who.name, 1);
        if stopped.is_some() || !said.as_ref().is_ok_and(|outcome| is_right(self, &outcome.value)) {
            let who = &who.name;
            let count = self.expected.len();
            let case = self.case;
            let report = format!("{who}, asked to {job}, says {said:?}");
            self.tally.disagree(format!("{report}\nthe oracle has {count} solutions of\n{case}"));
        }
    }

    pub fn knows(&self, solution: &S) -> bool {
        self.expected.binary_search_by(|known| known[..].cmp((self.read)(solution))).is_ok()
    }

    pub fn solve(&mut self, who: &Witness, said: Said<Answer<S>>) {
        self.hear(who, "solve", said, |judge, answer| match answer {
            Answer::Solved(solution) => judge.knows(solution),
            other => matches!(other, Answer::None) && judge.expected.is_empty(),
        });
    }

    pub fn check(&mut self, who: &Witness, said: Said<Verdict<S>>) {
        self.hear(who, "check", said, |judge, verdict| match verdict {
            Verdict::Unique(only) => judge.expected.len() == 1 && judge.knows(only),
            Verdict::Multiple(a, b) => {
                (judge.read)(a) != (judge.read)(b) && judge.knows(a) && judge.knows(b)
            }
            other => matches!(other, Verdict::None) && judge.expected.is_empty(),
        });
    }

    pub fn count(&mut self, who: &Witness, said: Said<Count>) {
        self.hear(who, "count", said, |judge, count| {
            count.exact() == Some(&judge.expected.len().into())
        });
    }

    pub fn list(&mut self, who: &Witness, said: Said<Vec<S>>) {
        self.hear(who, "list", said, |judge, solutions| {
            let mut found = Vec::from_iter(solutions.iter().map(judge.read));
            found.sort();
            found == judge.expected
        });
    }
}

#[test]
fn wrong_answers_refusals_and_stops_are_disagreements() {
    use quadrille::Budget;
    use quadrille::cover::{Cover, Engine, Problem};

    let problem: Problem = "a\na\na".parse().unwrap();
    let disagreements = |search: quadrille::cover::Search<'_>, expected: &[Vec<usize>]| {
        let tally = &mut Tally::default();
        let who = &Witness::new("any", VectorLevel::best());
        let mut judge = Judge { case: &"", expected, read: Cover::options, tally };
        judge.solve(who, search.solve());
        judge.check(who, search.check());
        judge.count(who, search.count());
        judge.list(who, listed(|visit| search.for_each(visit)));
        tally.disagreements
    };
    let both = [vec![0], vec![1]];
    assert_eq!(disagreements(problem.search(), &both), 0);
    assert_eq!(disagreements(problem.search(), &[]), 4);
    assert_eq!(disagreements(problem.search().forbid([0, 1]), &both), 4);
    assert_eq!(disagreements(problem.search().forbid([0]), &both), 3);
    assert_eq!(disagreements(problem.search().engine(Engine::Memo), &both), 3);
    assert_eq!(disagreements(problem.search().budget(Budget::new().nodes(0)), &both), 4);
}
