//! Uniform samples of a puzzle's solutions, by whatever counts them.

use num_bigint::BigUint;

use super::auto::Last;
use super::config::Config;
use super::route::Route;
use crate::cover;
use crate::runtime::{Draws, Halt, Job, Meter, Picker, Visit};
use crate::sudoku::encode::Encoded;
use crate::sudoku::engine::Engine;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

pub(crate) fn sample(
    config: &Config,
    puzzle: &Puzzle,
    draws: &mut Draws,
    meter: &mut Meter,
    visit: &mut Visit<Grid>,
) -> Result<(), Halt> {
    let config = &Config { settings: config.settings.without_limit(), ..*config };
    let mut route = Route::new(config, Job::Sample, puzzle)?;
    if let Last::Lanes { .. } | Last::Domains { .. } | Last::Backtrack | Last::Logic =
        route.plan.last
    {
        // The samples depend on who wins a duel, and on several threads that may vary.
        let mut alone = config.clone();
        alone.settings.set_threads(1);
        let total = Route::new(&alone, Job::Sample, puzzle)?.count(meter)?;
        if !draws.set_total(total, meter) {
            return Ok(());
        } else if let Last::Domains { .. } = route.plan.last {
            route.plan.last = match meter.stats.engine == Engine::Domains.name() {
                true => Last::Domains { has_rivals: false },
                false => Last::Matrix(cover::Engine::Auto),
            };
        }
    }
    match route.plan.last {
        Last::Matrix(engine) => {
            let Some(Encoded { matrix, decoder }) = route.encode(engine, meter)? else {
                return Ok(());
            };
            route
                .run(&matrix, engine)
                .sample(draws, meter, &mut |options| visit(decoder.decode(options)))
        }
        Last::Stacks => {
            let Some(stacks) = route.stacks(meter) else { return Ok(()) };
            stacks.sample(draws, meter, |values| {
                let mut grid = puzzle.givens.clone();
                grid.values.copy_from_slice(&values);
                visit(grid)
            })
        }
        Last::Lanes { .. } | Last::Domains { .. } | Last::Backtrack | Last::Logic => {
            let at = |ranks: &[BigUint], meter: &mut Meter| {
                let mut picker = Picker::new(ranks);
                route.list(u64::MAX, meter, &mut |grid| picker.pass(1, || grid.clone()))?;
                Ok(picker.picked)
            };
            let batch = Draws::batch_for(size_of::<Grid>() + puzzle.givens.values.len());
            draws.run(batch, meter, at, |grid, _| visit(grid))
        }
    }
}
