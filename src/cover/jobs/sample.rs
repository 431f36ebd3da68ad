//! Uniform samples of covers, and the number of covers that each option is in.
//!
//! Both count first, and go on by whatever won the count. `memo` finds a cover from its rank by the
//! counts in its cache. A tree search lists once more, and under symmetry only its weighted branches.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::Run;
use super::count::Knowledge;
use crate::cover::engines::memo::Memo;
use crate::cover::symmetry::Branches;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Draws, Halt, Job, Meter, Picker, Sink};

impl Run<'_> {
    /// Passes the samples to `sink`.
    pub fn sample(
        self,
        draws: &mut Draws,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Result<(), Halt> {
        let settings = &self.settings.without_limit();
        // The samples depend on which engine wins the count, and on several threads that may vary.
        let alone = settings.on_one_thread();
        Run { settings: &alone, ..self }.count_and_then(meter, |race, way_back, meter| {
            if !draws.set_total(race.found(), meter) {
                return Ok(());
            }
            let (matrix, knowledge) = race.into_knowledge();
            let stats = meter.stats;
            let sink = &mut |mut cover: Vec<u32>| {
                way_back.restore(&mut cover, 0);
                sink(&cover)
            };
            let run = Run { matrix, settings, ..self };
            let drawn = match knowledge {
                Knowledge::Cache(memo) => sample_by_ranks(&memo, draws, meter, sink),
                Knowledge::Branches(branches) => {
                    run.sample_by_listing(Some(&branches), draws, meter, sink)
                }
                Knowledge::Nothing => run.sample_by_listing(None, draws, meter, sink),
            };
            meter.report_as(stats);
            drawn
        })
    }

    fn sample_by_listing(
        self,
        branches: Option<&Branches>,
        draws: &Draws,
        meter: &mut Meter,
        mut sink: impl FnMut(Vec<u32>) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let units = branches.map_or_else(|| vec![Unit::default()], Branches::units);
        let covers_at = |ranks: &[BigUint], meter: &mut Meter| {
            let mut picker = Picker::new(ranks);
            for (index, unit) in units.iter().enumerate() {
                let Reduction { matrix, way_back } = Reduction::new(self.matrix, unit, meter)?;
                Run { matrix: &matrix, ..self }.list(
                    Job::List,
                    u64::MAX,
                    meter,
                    &mut |options| picker.pass(unit.weight, || (index, way_back.restored(options))),
                )?;
                if picker.is_done() || meter.stop.is_some() {
                    break;
                }
            }
            Ok(picker.picked)
        };
        let batch = Draws::batch_for(size_of::<u32>() * self.matrix.most_options_in_a_cover());
        draws.run(batch, meter, covers_at, |(index, mut cover), rng| {
            if let Some(branches) = branches {
                branches.spread(index, &mut cover, rng);
            }
            sink(cover)
        })
    }

    /// The number of covers, and those of each option if the count has left an easy way to them.
    pub fn count_by_option(
        self,
        meter: &mut Meter,
    ) -> Result<(BigUint, Option<Vec<BigUint>>), Halt> {
        self.count_and_then(meter, |race, way_back, meter| {
            let total = race.found();
            let (matrix, knowledge) = race.into_knowledge();
            let Knowledge::Cache(memo) = knowledge else {
                return Ok((total, None));
            };
            if meter.stop.is_some() || total == BigUint::ZERO {
                return Ok((total, None));
            }
            let counts = memo.counts_of_options(matrix.options(), self.settings.lease(), meter)?;
            Ok((total, counts.map(|counts| way_back.spread(counts, self.matrix.options()))))
        })
    }
}

fn sample_by_ranks(
    memo: &Memo,
    draws: &Draws,
    meter: &mut Meter,
    mut sink: impl FnMut(Vec<u32>) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let mut ranking = memo.ranking();
    let covers_at = |ranks: &[BigUint], meter: &mut Meter| {
        ranks.iter().map(|rank| Ok(ranking.cover_at(rank.clone(), meter)?)).collect()
    };
    draws.run(1, meter, covers_at, |cover, _| sink(cover))
}
