//! A short search by dancing links, for a caller that asks many questions which are mostly easy.
//!
//! The tables of `bitset` grow with the square of the problem, so a question for each item would take
//! cubic time even if none needed a guess. Links are set up in linear time. They get as much work as the
//! tables would take, so a question that they do not settle takes at most about twice as long.

use std::ops::ControlFlow;

use super::Run;
use crate::cover::auto;
use crate::cover::contenders::TreeSearch;
use crate::cover::engine::Engine;
use crate::cover::engines::dlx::DLX;
use crate::cover::engines::walk::Advance;
use crate::cover::work::unit::Unit;
use crate::runtime::race::Pace;
use crate::runtime::{Halted, Meter};

/// What the short search has shown.
pub(crate) enum Attempt {
    Cover(Vec<u32>),
    NoCover,
    Undecided,
}

impl Run<'_> {
    /// Spends nodes only if it decides, so that it takes none from the search that has to follow.
    pub fn try_links_first(self, meter: &mut Meter) -> Result<Attempt, Halted> {
        let size = self.matrix.size();
        let table_bytes = (auto::tree_search(size, self.settings).table_bytes)(size);
        let table_work = (table_bytes / size_of::<u64>()) as u64;
        let link_work = DLX.set_up_work(size);
        if self.engine != Engine::Auto || table_work <= auto::LEAST_SAVING_OF_LINKS * link_work {
            return Ok(Attempt::Undecided);
        }
        let (attempt, nodes) = meter.aside(|meter| {
            let attempt = self.search_links(table_work, meter)?;
            Ok((attempt, meter.nodes()))
        })?;
        if matches!(attempt, Attempt::Undecided) {
            return Ok(attempt);
        }
        if meter.spend(nodes) { Ok(attempt) } else { Err(Halted) }
    }

    fn search_links(self, work: u64, meter: &mut Meter) -> Result<Attempt, Halted> {
        let tree = TreeSearch::alone(self.matrix, &DLX, self.settings);
        tree.announce(meter);
        let mut walk = tree.open(&Unit::default(), meter)?;
        let end = Pace::default().run(work, meter, |meter| match walk.advance(meter) {
            Advance::Paused => ControlFlow::Continue(()),
            end => ControlFlow::Break(end),
        });
        Ok(match end {
            Some(Advance::Solution) => Attempt::Cover(walk.options()),
            Some(Advance::Exhausted) => Attempt::NoCover,
            Some(Advance::Paused) | None => Attempt::Undecided,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cover::model::Matrix;
    use crate::runtime::Settings;

    #[test]
    fn a_chain_of_forced_moves_needs_no_tables() {
        let settings = Settings::default();
        for items in [500, 501, 2000, 2001, 4000, 4001] {
            let mut matrix = Matrix::new(items, 0);
            for item in 1..items as u32 {
                matrix.extend([item - 1, item].into_iter());
                matrix.end_option(0);
            }
            let run = Run { matrix: &matrix, engine: Engine::Auto, settings: &settings };
            match run.try_links_first(&mut Meter::start(&settings.budget)).unwrap() {
                Attempt::Cover(options) => assert_eq!(2 * options.len(), items),
                Attempt::NoCover => assert_eq!(items % 2, 1),
                Attempt::Undecided => panic!("{items} items"),
            }
        }
    }
}
