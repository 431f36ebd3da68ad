//! Lists a puzzle's solutions, which is also how it is solved and checked.

use std::ops::ControlFlow;

use super::all_lanes::{AllLanes, Start};
use super::domains_race::{self, DomainsRace};
use super::route::Route;
use crate::cover;
use crate::runtime::{Halt, Job, Meter, SearchError, Source, Visit};
use crate::sudoku::auto::{self, Last, Plan, Rivals};
use crate::sudoku::config::Config;
use crate::sudoku::encode::Encoded;
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::backtrack::Backtrack;
use crate::sudoku::engines::{FirstTwo, bands};
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::deduce;
use crate::sudoku::model::Puzzle;

/// What meets the solutions one by one.
enum Lister {
    Matrix(cover::Engine),
    Domains(Rivals),
    OnDemand(Source<'static, Grid>),
}

impl Route<'_> {
    /// The first solution, or the first two.
    pub fn first(&self, most: u64, meter: &mut Meter) -> Result<FirstTwo, SearchError> {
        let mut found = FirstTwo::new();
        let mut start = Start::WholePuzzle;
        if let Some(patience) = self.plan.bands {
            let level = self.announce(Engine::Bands, meter);
            let search = bands::First {
                puzzle: self.puzzle,
                barred: self.barred,
                most,
                most_dead_ends: patience.dead_ends,
                found: &mut found,
                meter,
            };
            match level.run(search) {
                Ok(()) => return Ok(found),
                Err(open) => start = Start::AfterBands { open, dead_ends: patience.dead_ends },
            }
        }
        if let Last::Lanes { patience } = self.plan.last {
            let puzzle = &*self.narrowed();
            self.announce(Engine::Lanes, meter);
            let lanes = AllLanes { puzzle, settings: &self.config.settings, patience };
            lanes.first(start, most, &mut found, meter);
            return Ok(found);
        }
        found.clear();
        let listed = self.list(most, meter, &mut |grid| {
            found.push(grid);
            ControlFlow::Continue(())
        });
        meter.or_unknown(listed, ())?;
        Ok(found)
    }

    /// Passes at most `most` solutions to `visit`, until that breaks.
    pub fn list(&self, most: u64, meter: &mut Meter, visit: &mut Visit<Grid>) -> Result<(), Halt> {
        match self.lister(meter)? {
            Lister::OnDemand(mut next) => {
                for _ in 0..most {
                    let Some(grid) = next(meter) else { break };
                    if visit(grid).is_break() {
                        break;
                    }
                }
                Ok(())
            }
            Lister::Domains(rivals) => {
                let puzzle = &*self.narrowed();
                DomainsRace { puzzle, settings: &self.config.settings, rivals }
                    .list(most, meter, visit);
                Ok(())
            }
            Lister::Matrix(engine) => {
                let Some(Encoded { matrix, decoder }) = self.encode(engine, meter)? else {
                    return Ok(());
                };
                let sink = &mut |options: &[u32]| visit(decoder.decode(options));
                self.run(&matrix, engine).list(self.job, most, meter, sink)
            }
        }
    }

    /// The solutions on demand, or `None` if presolve shows that there is none.
    pub fn solutions(&self, meter: &mut Meter) -> Result<Option<Source<'static, Grid>>, Halt> {
        match self.lister(meter)? {
            Lister::OnDemand(next) => Ok(Some(next)),
            Lister::Domains(rivals) => {
                meter.stats.engine = Engine::Domains.name();
                let puzzle = self.narrowed().into_owned();
                Ok(Some(domains_race::lazily(puzzle, &self.config.settings, rivals)))
            }
            Lister::Matrix(engine) => {
                let Some(Encoded { matrix, decoder }) = self.encode(engine, meter)? else {
                    return Ok(None);
                };
                let walk = self.run(&matrix, engine).walk(meter)?;
                Ok(Some(walk.decoded(move |options| decoder.decode(options))))
            }
        }
    }

    fn lister(&self, meter: &mut Meter) -> Result<Lister, SearchError> {
        let next: Source<'static, Grid> = match self.plan.last {
            Last::Matrix(engine) => return Ok(Lister::Matrix(engine)),
            Last::Domains(rivals) => return Ok(Lister::Domains(rivals)),
            Last::Stacks => return Err(self.refusal()),
            Last::Lanes { patience } => {
                let puzzle = &*self.narrowed();
                let config = self.config.clone();
                self.announce(Engine::Lanes, meter);
                meter.end_setup();
                let lanes = AllLanes { puzzle, settings: &self.config.settings, patience };
                let next = lanes.solutions(move |puzzle, meter| on_matrix(&config, puzzle, meter));
                return Ok(Lister::OnDemand(next));
            }
            Last::Backtrack => {
                let mut search = Backtrack::new(&self.narrowed());
                Box::new(move |meter| search.next(meter))
            }
            Last::Logic => {
                let mut puzzle = Some(self.narrowed().into_owned());
                Box::new(move |meter| deduce(&puzzle.take()?, meter))
            }
        };
        meter.stats.engine = self.config.engine.name();
        meter.end_setup();
        Ok(Lister::OnDemand(next))
    }
}

/// The solutions of a standard puzzle from the general engines, unless presolve finds that there is
/// none or the meter stops.
fn on_matrix(config: &Config, puzzle: &Puzzle, meter: &mut Meter) -> Option<Source<'static, Grid>> {
    let plan = Plan { bands: None, last: auto::GENERAL };
    let listed = Route { config, job: Job::List, plan, puzzle, barred: None }.solutions(meter);
    debug_assert!(!matches!(listed, Err(Halt::Refused(_))), "a 9×9 always has a matrix");
    listed.ok()?
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::runtime::{Budget, VectorLevel};
    use crate::sudoku::auto::Patience;
    use crate::sudoku::grid::digits;

    /// Random pencil marks, which leave from no solution to some hundreds, among many dead ends.
    fn marked(rng: &mut ChaCha8Rng) -> Puzzle {
        let mut puzzle = Puzzle::nine([0; 81]);
        for cell in 0..81 {
            let allowed = (1..=9).filter(|_| rng.random_bool(0.48));
            let allowed = allowed.fold(0, |set, value| set | digits::only(value));
            let planted = (cell / 9 * 3 + cell / 27 + cell) % 9 + 1;
            puzzle.restrict(
                cell,
                allowed | if rng.random_bool(0.97) { digits::only(planted as u8) } else { 0 },
            );
        }
        puzzle
    }

    #[test]
    fn no_solution_is_lost_or_repeated_wherever_the_lanes_take_over_or_hand_on() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut counts_seen = [false; 3];
        for case in 0..90 {
            let puzzle = marked(&mut rng);
            let mut config = Config::default();
            let search = |config: &Config, bands, last| {
                let plan = Plan { bands, last };
                let route = Route { config, job: Job::List, plan, puzzle: &puzzle, barred: None };
                let meter = &mut Meter::start(&Budget::new());
                let mut all = Vec::new();
                let listed = route.list(u64::MAX, meter, &mut |grid| {
                    all.push(grid);
                    ControlFlow::Continue(())
                });
                assert!(listed.is_ok());
                (route.first(2, meter).unwrap(), all)
            };
            let (_, expected) = search(&config, None, Last::Matrix(cover::Engine::Dlx));
            let bands = Some(Patience { dead_ends: case % 4, nodes: 0, depth: 0 });
            let last = Last::Lanes { patience: [1, 16, u64::MAX][case as usize % 3] };
            let (first, all) = search(&config, bands, last);
            assert!(all.len() == expected.len() && expected.iter().all(|grid| all.contains(grid)));
            assert!(first.len() == all.len().min(2) && first.iter().all(|grid| all.contains(grid)));
            assert!(first.len() < 2 || first[0] != first[1]);
            counts_seen[first.len()] = true;
            for level in VectorLevel::available() {
                config.settings.vector = level;
                assert_eq!(search(&config, bands, last), (first.clone(), all.clone()));
            }
        }
        assert_eq!(counts_seen, [true; 3]);
    }
}
