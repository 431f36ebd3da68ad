//! Uniform samples of a puzzle's solutions, by whatever counts them.

use num_bigint::BigUint;

use super::domains_race::{DomainsRace, Winner};
use super::route::Route;
use crate::cover;
use crate::runtime::{Draws, Ending, Halt, Job, Meter, Picker, Visit};
use crate::sudoku::auto::{Last, Rivals};
use crate::sudoku::config::Config;
use crate::sudoku::encode::Encoded;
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
    match route.plan.last {
        Last::Matrix(engine) => route.sample_on_matrix(engine, draws, meter, visit),
        Last::Stacks => {
            let Some(stacks) = route.stacks(meter) else { return Ok(()) };
            stacks.sample(draws, meter, |values| {
                let mut grid = puzzle.givens.clone();
                grid.values.copy_from_slice(&values);
                visit(grid)
            })
        }
        Last::Domains(rivals) => {
            // The samples depend on who wins the race, and on several threads that may vary.
            let settings = &config.settings.on_one_thread();
            let (total, ending) = DomainsRace { puzzle, settings, rivals }.count(meter);
            if !draws.set_total(total, meter) {
                return Ok(());
            }
            if ending == Ending::Finished(Winner::Rival) {
                return route.sample_on_matrix(cover::Engine::Auto, draws, meter, visit);
            }
            route.plan.last = Last::Domains(Rivals::Barred);
            route.sample_by_listing(draws, meter, visit)
        }
        Last::Lanes { .. } | Last::Backtrack | Last::Logic => {
            let total = route.count(meter)?;
            if !draws.set_total(total, meter) {
                return Ok(());
            }
            route.sample_by_listing(draws, meter, visit)
        }
    }
}

impl Route<'_> {
    fn sample_on_matrix(
        &self,
        engine: cover::Engine,
        draws: &mut Draws,
        meter: &mut Meter,
        visit: &mut Visit<Grid>,
    ) -> Result<(), Halt> {
        let Some(Encoded { matrix, decoder }) = self.encode(engine, meter)? else { return Ok(()) };
        let sink = &mut |options: &[u32]| visit(decoder.decode(options));
        self.run(&matrix, engine).sample(draws, meter, sink)
    }

    /// Picks the samples out of a listing. `draws` must know the number of solutions.
    fn sample_by_listing(
        &self,
        draws: &Draws,
        meter: &mut Meter,
        visit: &mut Visit<Grid>,
    ) -> Result<(), Halt> {
        let grids_at = |ranks: &[BigUint], meter: &mut Meter| {
            let mut picker = Picker::new(ranks);
            self.list(u64::MAX, meter, &mut |grid| picker.pass(1, || grid.clone()))?;
            Ok(picker.picked)
        };
        let batch = Draws::batch_for(size_of::<Grid>() + self.puzzle.givens.values.len());
        draws.run(batch, meter, grids_at, |grid, _| visit(grid))
    }
}
