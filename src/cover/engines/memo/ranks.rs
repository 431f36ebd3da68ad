//! Uses the counts of the search in a fixed order to find the cover with a given rank, and to count
//! the covers that each option is in.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::cache::Cache;
use super::fixed::FixedOrderSearch;
use super::plan::Plan;
use super::restrictions::{Contexts, make_next_key};
use super::sum::product;
use crate::cover::engines::counter::Ranking;
use crate::runtime::{Halted, Lease, Meter};

const WORK_PER_CHILD: usize = 30;
/// The bytes of an entry of a table that has just grown, with a key and a count on the heap.
const BYTES_PER_STATE: usize = 192;

pub(super) struct FixedRanking {
    plan: Arc<Plan>,
    search: FixedOrderSearch,
    /// The count of each part, once it is needed.
    factors: Vec<BigUint>,
}

impl FixedRanking {
    pub fn new(plan: &Arc<Plan>, cache: &Arc<Cache>, contexts: &Arc<Contexts>) -> Self {
        let search = FixedOrderSearch::new(plan, cache, contexts, None, None);
        Self { plan: Arc::clone(plan), search, factors: Vec::new() }
    }

    /// An option is in as many covers as there are ways to its stage times ways on from it.
    pub fn counts_of_options(
        &mut self,
        options: usize,
        mut lease: Lease,
        meter: &mut Meter,
    ) -> Result<Option<Vec<BigUint>>, Halted> {
        self.count_parts(meter)?;
        let plan = Arc::clone(&self.plan);
        let total = product(&self.factors);
        let mut counts = vec![BigUint::ZERO; options];
        let mut leased = 0;
        let mut child = vec![0; plan.key_words];
        let state_bytes = BYTES_PER_STATE + 8 * plan.key_words;
        for (index, part) in plan.parts.iter().enumerate() {
            let in_other_parts = &total / &self.factors[index];
            let mut ways_to = HashMap::from_iter([(vec![0; plan.key_words], in_other_parts)]);
            for stage in part.clone() {
                let mut next = HashMap::<Vec<u64>, BigUint>::default();
                for (key, ways) in &ways_to {
                    for place in plan.order.stage(stage).start..=plan.order.stage(stage).end {
                        let onward =
                            self.count_of_child(stage, place, key, &mut child, part, meter)?;
                        if onward != BigUint::ZERO {
                            if let Some(option) = self.option_at(stage, place) {
                                counts[option as usize] += ways * onward;
                            }
                            *next.entry(child.clone()).or_default() += ways;
                        }
                    }
                    let bytes =
                        (ways_to.len() + next.len()) * (state_bytes + ways.bits() as usize / 8);
                    if bytes > leased {
                        if !lease.try_grow(2 * bytes - leased) {
                            return Ok(None);
                        }
                        leased = 2 * bytes;
                    }
                }
                ways_to = next;
            }
        }
        Ok(Some(counts))
    }

    fn count_parts(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let start = vec![0; self.plan.key_words];
        for part in &self.plan.parts[self.factors.len()..] {
            self.factors.push(self.search.count_from(part.start, &start, part.end, meter)?);
        }
        Ok(())
    }

    /// The ways to end a part after the choice at a place, whose key is then `child` if there are any.
    fn count_of_child(
        &mut self,
        stage: usize,
        place: usize,
        key: &[u64],
        child: &mut [u64],
        part: &Range<usize>,
        meter: &mut Meter,
    ) -> Result<BigUint, Halted> {
        meter.busy(WORK_PER_CHILD + key.len())?;
        if make_next_key(&self.plan, None, stage, place, key, child) {
            self.search.count_from(stage + 1, child, part.end, meter)
        } else {
            Ok(BigUint::ZERO)
        }
    }

    /// The option at a place of the order. The end of a stage stands for taking no option.
    fn option_at(&self, stage: usize, place: usize) -> Option<u32> {
        (place < self.plan.order.stage(stage).end).then(|| self.plan.order.options[place])
    }
}

impl Ranking for FixedRanking {
    fn cover_at(&mut self, mut rank: BigUint, meter: &mut Meter) -> Result<Vec<u32>, Halted> {
        self.count_parts(meter)?;
        let plan = Arc::clone(&self.plan);
        let mut cover = Vec::new();
        for (index, part) in plan.parts.iter().enumerate() {
            let mut rank_in_part = &rank % &self.factors[index];
            rank /= &self.factors[index];
            let mut key = vec![0; plan.key_words];
            let mut child = vec![0; plan.key_words];
            for stage in part.clone() {
                for place in plan.order.stage(stage).start..=plan.order.stage(stage).end {
                    let count = self.count_of_child(stage, place, &key, &mut child, part, meter)?;
                    if rank_in_part < count {
                        if let Some(option) = self.option_at(stage, place) {
                            cover.push(option);
                        }
                        break;
                    }
                    rank_in_part -= count;
                }
                std::mem::swap(&mut key, &mut child);
            }
        }
        Ok(cover)
    }
}
