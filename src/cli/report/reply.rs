//! The result for one record, before it is given a form.

use quadrille::cover::Decimal;
use quadrille::sudoku::{Grid, Record};
use quadrille::{Answer, Classes, Count, Outcome, Stats, Stop, Verdict};

use super::printable::Printable;
use super::totals::{Kind, Status};
use crate::cli::flags;
use crate::cli::text::joined;

pub struct Reply<'a, S> {
    pub kind: Kind,
    pub status: Status,
    pub count: Option<&'a Count>,
    /// The classes, if the count is of classes.
    pub classes: Option<&'a Classes>,
    pub solutions: [Option<&'a S>; 2],
    /// The costs of the solutions that were listed, if costs were asked for.
    pub costs: Option<&'a [Decimal]>,
    pub shortfall: Option<Shortfall>,
    pub reason: Option<String>,
    /// Whether the record states a solution that is wrong.
    pub is_misstated: bool,
    pub stopped: Option<Stop>,
    pub stats: Option<&'a Stats>,
}

/// Which covers a search by cost is for.
#[derive(Clone, Copy)]
pub enum Extreme {
    Cheapest,
    Dearest,
}

impl Extreme {
    /// The word for such covers.
    pub fn superlative(self) -> &'static str {
        match self {
            Self::Cheapest => "cheapest",
            Self::Dearest => "dearest",
        }
    }

    /// The word for a better cover.
    pub fn comparative(self) -> &'static str {
        match self {
            Self::Cheapest => "cheaper",
            Self::Dearest => "dearer",
        }
    }
}

/// What a search by cost had proved when it was stopped.
#[derive(Clone, Copy)]
pub struct Shortfall {
    pub bound: Decimal,
    /// `None` if it has no cover.
    pub gap: Option<Decimal>,
}

impl Shortfall {
    /// `cost` is that of the last cover.
    pub fn in_words(self, extreme: Extreme, cost: Option<Decimal>) -> String {
        let Self { bound, gap } = self;
        let better = match extreme {
            Extreme::Cheapest => "less",
            Extreme::Dearest => "more",
        };
        let Some((gap, cost)) = gap.zip(cost) else {
            return format!("the bound is {bound}: no cover costs {better}");
        };
        let words =
            format!("the bound is {bound} (no other cover costs {better}), and the gap {gap}");
        // A percentage says little where the cost and the bound do not have one sign.
        if bound.units().signum() * cost.units().signum() <= 0 {
            return words;
        }
        let percent = 100.0 * gap.to_f64() / cost.to_f64().abs();
        format!("{words} ({percent:.2}% of the cost)")
    }
}

impl<'a, S> Reply<'a, S> {
    #[inline]
    fn new(kind: Kind, status: Status) -> Self {
        let solutions = [None, None];
        Self {
            kind,
            status,
            count: None,
            classes: None,
            solutions,
            costs: None,
            shortfall: None,
            is_misstated: false,
            reason: None,
            stopped: None,
            stats: None,
        }
    }

    pub fn invalid(reason: String) -> Self {
        Self { reason: Some(reason), ..Self::new(Kind::Invalid, Status::Fault) }
    }

    /// One solution of several.
    pub fn listed(solution: &'a S) -> Self {
        Self { solutions: [Some(solution), None], ..Self::new(Kind::Solved, Status::Success) }
    }

    #[inline]
    pub fn of_answer(subject: &impl Printable, outcome: &'a Outcome<Answer<S>>) -> Self {
        match &outcome.value {
            Answer::Solved(solution) => {
                Self { stats: Some(&outcome.stats), ..Self::listed(solution) }
            }
            Answer::None => Self::none(subject, outcome),
            _ => Self::unknown(outcome),
        }
    }

    #[inline]
    pub fn of_verdict(subject: &impl Printable, outcome: &'a Outcome<Verdict<S>>) -> Self {
        let (kind, status, solutions) = match &outcome.value {
            Verdict::Unique(only) => (Kind::Unique, Status::Success, [Some(only), None]),
            Verdict::Multiple(first, second) => {
                (Kind::Multiple, Status::Negative, [Some(first), Some(second)])
            }
            Verdict::None => return Self::none(subject, outcome),
            _ => return Self::unknown(outcome),
        };
        Self { solutions, stats: Some(&outcome.stats), ..Self::new(kind, status) }
    }

    pub fn of_count(subject: &impl Printable, outcome: &'a Outcome<Count>) -> Self {
        Self::counted(subject, outcome, &outcome.value)
    }

    /// The count is that of the classes, but the verdict is on all solutions.
    pub fn of_classes(subject: &impl Printable, outcome: &'a Outcome<Classes>) -> Self {
        let classes = &outcome.value;
        let reply = Self::counted(subject, outcome, &classes.total);
        let mut reasons = Vec::from_iter(reply.reason.clone());
        if let Some(order) = &classes.group_order {
            reasons.push(format!("the group has order {order}"));
        }
        if reply.kind != Kind::None
            && let Some(total) = classes.total.exact()
        {
            reasons.push(format!("{total} in all"));
        }
        let reason = joined(&reasons);
        Self { count: Some(&classes.count), classes: Some(classes), reason, ..reply }
    }

    /// An answer that is unknown since the record may have rules that its puzzle lacks.
    pub fn undecided(reason: String, stats: &'a Stats) -> Self {
        let unknown = Self::new(Kind::Unknown, Status::Undecided);
        Self { reason: Some(reason), stats: Some(stats), ..unknown }
    }

    /// A search that would not start on this record, though it may on others.
    pub fn refused(reason: String) -> Self {
        Self { reason: Some(reason), ..Self::new(Kind::Unknown, Status::Fault) }
    }

    fn counted<T>(subject: &impl Printable, outcome: &'a Outcome<T>, count: &'a Count) -> Self {
        let found = u64::try_from(count.lower_bound()).unwrap_or(u64::MAX);
        let mut reply = match outcome.stopped {
            None if found == 0 => Self { status: Status::Success, ..Self::none(subject, outcome) },
            None if found == 1 => Self::new(Kind::Unique, Status::Success),
            None => Self::new(Kind::Multiple, Status::Success),
            Some(Stop::Solutions) => Self::new(Kind::Unknown, Status::Success),
            Some(_) => Self::unknown(outcome),
        };
        if found > 1 {
            reply.kind = Kind::Multiple;
        } else if outcome.stopped == Some(Stop::Solutions) {
            reply.kind = Kind::Solved;
        }
        Self { count: Some(count), stats: Some(&outcome.stats), ..reply }
    }

    /// How a listing ended, from the reply to its count.
    pub fn into_listing(self) -> Self {
        match (self.kind, self.status) {
            (Kind::None, _) => Self { status: Status::Negative, ..self },
            (_, Status::Unfinished | Status::Undecided) => Self { kind: Kind::Unknown, ..self },
            _ => Self { kind: Kind::Solved, ..self },
        }
    }

    fn none<T>(subject: &impl Printable, outcome: &'a Outcome<T>) -> Self {
        let reason = subject.why_none();
        let stats = Some(&outcome.stats);
        Self { reason, stats, ..Self::new(Kind::None, Status::Negative) }
    }

    pub fn unknown<T>(outcome: &'a Outcome<T>) -> Self {
        let has_stalled = outcome.stopped == Some(Stop::Stalled);
        let status = if has_stalled { Status::Undecided } else { Status::Unfinished };
        Self {
            reason: outcome.stopped.map(|stop| stop.to_string()),
            stopped: outcome.stopped,
            stats: Some(&outcome.stats),
            ..Self::new(Kind::Unknown, status)
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &'a S> + use<'a, S> {
        self.solutions.into_iter().flatten()
    }

    /// The grid on which the logic engine has stalled, if it has.
    #[inline]
    pub fn so_far(&self, subject: &impl Printable<Solution = S>) -> Option<S> {
        if self.stopped == Some(Stop::Stalled) { subject.deduced() } else { None }
    }

    /// Where the two solutions differ, if there are two.
    pub fn differences(&self, subject: &impl Printable<Solution = S>) -> Option<Vec<String>> {
        let [first, second] = self.solutions;
        Some(subject.differences(first?, second?))
    }

    /// The reason, with where two solutions differ before it.
    pub fn full_reason(&self, subject: &impl Printable<Solution = S>) -> Option<String> {
        let Some(places) = self.differences(subject) else { return self.reason.clone() };
        let difference = format!("two solutions differ in {}", places.join(" "));
        Some(match &self.reason {
            Some(reason) => format!("{difference}; {reason}"),
            None => difference,
        })
    }
}

impl Reply<'_, Grid> {
    /// Says what is wrong with the solution that a record states, if anything is.
    #[inline]
    pub fn add_misstatement(&mut self, record: &Record, verdict: &Verdict<Grid>) {
        let Some(fault) = record.misstatement(verdict) else { return };
        let mut fault = fault.to_string();
        if let Some(Err(error)) = record.stated_solution() {
            fault = fault.replace(error.cause(), flags::in_error(error).cause());
        }
        self.reason = Some(match self.reason.take() {
            Some(reason) => format!("{reason}; {fault}"),
            None => fault,
        });
        self.status = self.status.and(Status::Negative);
        self.is_misstated = true;
    }
}
