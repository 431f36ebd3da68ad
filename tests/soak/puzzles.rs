//! Plain 9×9s: all in batches and on `bands`, some in the other ways, and a few on every engine.

use quadrille::sudoku::{Engine, Grid, Puzzle, Solver};
use quadrille::{Answer, Budget, Count, Stop, VectorLevel, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::judge::{Said, verdict_name};
use crate::nine::{Case, Parent};
use crate::tally::Tally;
use crate::{panel, sudoku_oracle};

/// A batch works in chunks of 16,384. This is more than one, and ends in mid-vector.
const ROUND: u64 = 17_000;
const PARENTS: usize = 34;
/// Of each round, so many also go to `auto` alone and to the other kinds of batch: one in 100.
const SOME: usize = 170;
/// So many go to the oracle, and on to every engine unless they have many solutions.
const FEW: usize = 6;
/// More than a lane counts before it hands a puzzle on.
const COUNT_LIMIT: u64 = 20;
const MANY_SOLUTIONS: usize = 30;
/// The oracle has no hidden singles, and would take hours over some sparse contradictions.
const ORACLE_STEPS: usize = 20_000;

pub fn round(rng: &mut ChaCha8Rng, most: u64, tally: &mut Tally) {
    let levels = VectorLevel::available();
    let bands_level = *levels.choose(rng).unwrap();
    let panel_rng = &mut rand::SeedableRng::from_rng(rng);
    let parents = [(); PARENTS].map(|()| Parent::new(rng));
    let cases = Vec::from_iter((0..ROUND.min(most)).map(|_| Case::new(&parents, rng)));

    // The verdicts of `bands` stand for the truth, as far as they pass the test.
    let bands = Solver::new().engine(Engine::Bands).vector(bands_level);
    let said = Vec::from_iter(puzzles(&cases).map(|puzzle| bands.check(puzzle)));
    let verdicts = Vec::from_iter(
        said.iter().map(|result| result.as_ref().map_or("refused", |outcome| outcome.value.name())),
    );
    for verdict in &verdicts {
        tally.case(verdict);
    }
    let all = Vec::from_iter(cases.iter().zip(verdicts));
    compare(&all, "bands", bands_level, said.into_iter(), is_verdict, tally);

    let share = ..SOME.min(cases.len());
    let some = &all[share];
    let few = &cases[share];
    for level in levels {
        let auto = Solver::new().vector(level);
        compare(
            &all,
            "auto check_iter",
            level,
            auto.check_iter(puzzles(&cases)),
            is_verdict,
            tally,
        );
        compare(
            some,
            "auto check",
            level,
            puzzles(few).map(|puzzle| auto.check(puzzle)),
            is_verdict,
            tally,
        );
        compare(some, "auto solve_iter", level, auto.solve_iter(puzzles(few)), is_answer, tally);
        let limited = |solver: &Solver| solver.clone().budget(Budget::new().solutions(COUNT_LIMIT));
        let is_count = |case: &Case, _: &str, count: &Count| {
            limited(&bands).count(&case.puzzle).is_ok_and(|outcome| outcome.value == *count)
        };
        let counter = limited(&auto);
        // To reach the limit is no fault.
        let counts = counter.count_iter(puzzles(few)).map(|mut said| {
            if let Ok(outcome) = &mut said
                && outcome.stopped == Some(Stop::Solutions)
            {
                outcome.stopped = None;
            }
            said
        });
        compare(some, "auto count_iter", level, counts, is_count, tally);
        let is_same = |_: &Case, name: &str, verdict: &Verdict<()>| verdict.name() == name;
        compare(some, "auto verdict_iter", level, auto.verdict_iter(puzzles(few)), is_same, tally);
    }
    for &case in all.iter().take(FEW) {
        consult_the_oracle(case, panel_rng, tally);
    }
}

fn puzzles(cases: &[Case]) -> impl Iterator<Item = &Puzzle> {
    cases.iter().map(|case| &case.puzzle)
}

fn compare<V: std::fmt::Debug>(
    cases: &[(&Case, &str)],
    who: &str,
    level: VectorLevel,
    mut answers: impl Iterator<Item = Said<V>>,
    is_right: impl Fn(&Case, &str, &V) -> bool,
    tally: &mut Tally,
) {
    let who = format!("{who} {}", level.name());
    for &(case, verdict) in cases {
        match answers.next() {
            Some(Ok(outcome))
                if outcome.stopped.is_none() && is_right(case, verdict, &outcome.value) => {}
            said => tally
                .disagree(format!("{who} says {said:?}\nbands says {verdict} of\n{}", case.puzzle)),
        }
    }
    tally.compared(&who, cases.len());
}

/// Whether the verdict has this name, its solutions are real, and it has not lost the planted one.
fn is_verdict(case: &Case, name: &str, verdict: &Verdict<Grid>) -> bool {
    let solves = |grid: &Grid| case.is_solved_by(grid.values());
    let is_ruled_out = || !case.is_solved_by(&case.planted);
    verdict.name() == name
        && match verdict {
            Verdict::Unique(only) => {
                solves(only) && (only.values() == case.planted || is_ruled_out())
            }
            Verdict::Multiple(a, b) => a.values() != b.values() && solves(a) && solves(b),
            other => *other == Verdict::None && is_ruled_out(),
        }
}

fn is_answer(case: &Case, name: &str, answer: &Answer<Grid>) -> bool {
    match answer {
        Answer::Solved(grid) => name != "none" && case.is_solved_by(grid.values()),
        other => *other == Answer::None && name == "none",
    }
}

fn consult_the_oracle((case, verdict): (&Case, &str), rng: &mut ChaCha8Rng, tally: &mut Tally) {
    let found =
        sudoku_oracle::some_solutions(&case.givens, case.marks(), MANY_SOLUTIONS, ORACLE_STEPS);
    let Some(found) = found else {
        tally.note("left open by the oracle", 1);
        return;
    };
    tally.compared("oracle", 1);
    let by_oracle = verdict_name(found.len());
    if by_oracle != verdict {
        tally.disagree(format!(
            "the oracle says {by_oracle}\nbands says {verdict} of\n{}",
            case.puzzle
        ));
    } else if found.len() < MANY_SOLUTIONS {
        panel::ask(&case.puzzle, &found, rng, tally);
    }
}
