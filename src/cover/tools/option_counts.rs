//! How many covers each option is in.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::cover::jobs::Run;
use crate::cover::search::Search;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Job, Meter, Outcome, SearchError};

/// The covers of a problem, by the options that they have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionCounts {
    /// How many covers there are.
    pub total: BigUint,
    /// How many of them have each option, by its number.
    pub of_option: Vec<BigUint>,
}

impl Search<'_> {
    /// Counts the covers that each option is in; `None` if the search is stopped. The budget's limit on
    /// solutions plays no part.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a\n b\n b\n a b".parse()?;
    /// let counts = problem.search().count_by_option()?.value.unwrap();
    /// assert_eq!(counts.of_option, [2u8, 1, 1, 1].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_by_option(&self) -> Result<Outcome<Option<OptionCounts>>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let settings = &self.settings.without_limit();
        let counted = self.reduced(Job::Count, &mut meter, |run, way_back, meter| {
            let (total, counts) = count(Run { settings, ..run }, meter)?;
            let mut of_option = way_back.spread(counts, self.matrix.options());
            for option in way_back.restored(&[]) {
                of_option[option as usize] = total.clone();
            }
            Ok(Some(OptionCounts { total, of_option }))
        });
        Ok(meter.outcome(meter.or_unknown(counted, None)?))
    }
}

fn count(run: Run<'_>, meter: &mut Meter) -> Result<(BigUint, Vec<BigUint>), Halt> {
    // Some engines have the count of each option as a by-product.
    let (total, by_product) = run.count_by_option(meter)?;
    let stats = meter.stats;
    let options = run.matrix.options();
    let counts = meter.hiding_progress(|meter| match by_product {
        Some(counts) => Ok(counts),
        None if total == BigUint::ZERO || meter.stop.is_some() => Ok(vec![BigUint::ZERO; options]),
        // A list has a step for each cover, and a count for each option has up to that many nodes.
        None if run.engine.supports(Job::List)
            && total <= BigUint::from(meter.nodes()) * options =>
        {
            by_listing(run, meter)
        }
        None => (0..options as u32).map(|option| with_option(run, option, meter)).collect(),
    })?;
    meter.report_as(stats);
    if meter.stop.is_some() { Err(Halt::Stopped) } else { Ok((total, counts)) }
}

fn by_listing(run: Run<'_>, meter: &mut Meter) -> Result<Vec<BigUint>, Halt> {
    let mut counts = vec![0u64; run.matrix.options()];
    run.list(Job::List, u64::MAX, meter, &mut |cover| {
        for &option in cover {
            counts[option as usize] += 1;
        }
        ControlFlow::Continue(())
    })?;
    Ok(counts.into_iter().map(BigUint::from).collect())
}

fn with_option(run: Run<'_>, option: u32, meter: &mut Meter) -> Result<BigUint, Halt> {
    let Reduction { matrix, .. } =
        Reduction::new(run.matrix, &Unit { forced: vec![option], ..Unit::default() }, meter)?;
    let count = Run { matrix: &matrix, ..run }.count(meter)?;
    if meter.stop.is_some() { Err(Halt::Stopped) } else { Ok(count) }
}
