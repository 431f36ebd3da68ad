//! The figures of one contender on one input. `None` is a figure that it cannot give.

use std::time::Duration;

use quadrille::Stats;
use serde::Serialize;

use super::claim::TimedRun;
use super::workload::Workload;

/// The names of these fields are the keys of the output.
#[derive(Serialize)]
pub struct Score {
    pub source: String,
    pub engine: String,
    /// `ok`, `gave up`, `cut off` or `wrong`.
    pub status: &'static str,
    pub problems: usize,
    pub answered: usize,
    pub given_up: usize,
    /// Answers over the time of all attempts.
    pub per_second: f64,
    /// How many times as long as the best it takes.
    pub ratio: Option<f64>,
    // The times, the nodes and the guesses are per problem attempted.
    pub setup_seconds: Option<f64>,
    pub search_seconds: Option<f64>,
    pub median_seconds: Option<f64>,
    pub p99_seconds: Option<f64>,
    pub worst_seconds: Option<f64>,
    pub nodes: Option<f64>,
    pub guesses: Option<f64>,
    pub without_guessing: Option<f64>,
}

impl Score {
    pub fn new(
        workload: &Workload,
        engine: &str,
        TimedRun { claims, time }: &TimedRun,
        is_wrong: bool,
    ) -> Self {
        let problems = workload.lines.len();
        let answered = claims.iter().filter(|claim| claim.answer.is_some()).count();
        let mean = |figure: &dyn Fn(&Stats, bool) -> f64| {
            let mut sum = 0.0;
            for claim in claims {
                sum += figure(claim.stats.as_ref()?, claim.answer.is_some());
            }
            let mean = sum / claims.len() as f64;
            mean.is_finite().then_some(mean)
        };
        let mut times = Vec::from_iter(claims.iter().filter_map(|claim| claim.time));
        times.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (percent * times.len()).div_ceil(100);
            times.get(rank.checked_sub(1)?).map(Duration::as_secs_f64)
        };
        let status = if is_wrong {
            "wrong"
        } else if claims.len() < problems {
            "cut off"
        } else if answered < problems {
            "gave up"
        } else {
            "ok"
        };
        Self {
            source: workload.source.clone(),
            engine: engine.into(),
            status,
            problems,
            answered,
            given_up: claims.len() - answered,
            per_second: answered as f64 / time.as_secs_f64().max(1e-9),
            ratio: None,
            setup_seconds: mean(&|stats, _| stats.setup.as_secs_f64()),
            search_seconds: mean(&|stats, _| stats.search.as_secs_f64()),
            median_seconds: percentile(50),
            p99_seconds: percentile(99),
            worst_seconds: percentile(100),
            nodes: mean(&|stats, _| stats.nodes as f64),
            guesses: mean(&|stats, _| stats.guesses as f64),
            without_guessing: mean(&|stats, is_answered| {
                if is_answered && stats.guesses == 0 { 1.0 } else { 0.0 }
            }),
        }
    }

    /// Sorts the rows of one input, and compares them with the best that answered everything.
    pub fn rank(rows: &mut [Self]) {
        rows.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
        let best = rows
            .iter()
            .find(|row| row.status == "ok")
            .or(rows.iter().find(|row| row.status != "wrong"));
        let Some(best) = best.map(|row| row.per_second) else { return };
        for row in rows.iter_mut().filter(|row| row.answered > 0 && row.status != "wrong") {
            row.ratio = Some(best / row.per_second);
        }
    }
}
