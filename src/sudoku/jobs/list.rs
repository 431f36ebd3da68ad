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
            let dead_ends = self.config.settings.shortened(patience.dead_ends);
            let search = bands::First {
                puzzle: self.puzzle,
                barred: self.barred,
                most,
                most_dead_ends: dead_ends,
                found: &mut found,
                meter,
            };
            match level.run(search) {
                Ok(()) => return Ok(found),
                Err(open) => start = Start::AfterBands { open, dead_ends },
            }
        }
        if let Some(found) = self.first_by_short_tries(most, meter) {
            return Ok(found);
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
    let plan = Plan::only(auto::GENERAL);
    let listed =
        Route { config, job: Job::List, plan, puzzle, barred: None, near: &[] }.solutions(meter);
    debug_assert!(!matches!(listed, Err(Halt::Refused(_))), "a 9×9 always has a matrix");
    listed.ok()?
}
