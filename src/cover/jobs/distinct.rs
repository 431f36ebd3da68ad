//! Counts and lists covers up to symmetry, by the method that suits the order of the group.
//!
//! | Group | Count | List |
//! |---|---|---|
//! | Small | [Burnside's lemma](super::burnside) | A sieve over all covers |
//! | Up to a million | The lemma and the orderly search, in turns | The [orderly search](super::class_search) |
//! | Larger | The orderly search | The orderly search |

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Run;
use super::burnside::{Burnside, CountAll};
use super::census::{Census, Class};
use super::class_search::{ClassSearch, class_of};
use crate::cover::symmetry::{Action, Equivalence, Sieve};
use crate::cover::work::unit::Unit;
use crate::runtime::{Cancel, Halt, Job, Meter, Stop, Visit};

/// Burnside's lemma takes a table of every element.
const LARGEST_TABLE: u64 = 1_000_000;

type ClassSink<'a> = Visit<'a, Class<Vec<u32>>>;

impl<'a> Run<'a> {
    /// The symmetries of this matrix that keep the unit.
    pub fn action(
        self,
        unit: &Unit,
        equivalence: Equivalence<'_>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<Action<'a>, Halt> {
        let action = Action::new(self.matrix, unit, equivalence, self.settings.ceiling(), meter)?;
        census.group_order = Some(action.order.clone());
        Ok(action)
    }

    /// Counts the classes of this matrix's [`action`](Self::action), up to the budget's limit.
    pub fn count_classes(
        self,
        action: &Action<'_>,
        count_all: Option<CountAll<'_>>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let run = Run { matrix: action.matrix(), ..self };
        let fits = |order: u64| action.group.table_bytes(order as usize) <= self.settings.ceiling();
        match u64::try_from(&action.group.order) {
            Ok(order) if order <= LARGEST_TABLE && fits(order) => {
                Burnside::new(run, action, order, meter).count(count_all, census, meter)
            }
            _ => self.list_classes(action, census, meter, &mut |_| ControlFlow::Continue(())),
        }
    }

    /// Passes each class of this matrix's [`action`](Self::action) to `sink`, up to the budget's limit.
    pub fn list_classes(
        self,
        action: &Action<'_>,
        census: &mut Census,
        meter: &mut Meter,
        sink: &mut ClassSink<'_>,
    ) -> Result<(), Halt> {
        let run = Run { matrix: action.matrix(), ..self };
        census.by_automorphisms = Some(BTreeMap::new());
        if self.is_small_group(&action.group) {
            return run.list_by_sieve(action, census, meter, sink);
        }
        let mut wanted = self.settings.budget.most_solutions();
        let mut search = ClassSearch::new(run, action);
        while wanted > 0 && !search.is_exhausted() {
            for class in search.advance(meter)? {
                census.add(&class);
                wanted -= 1;
                if sink(class).is_break() {
                    meter.halt(Stop::Cancelled);
                    return Ok(());
                }
                if wanted == 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    fn list_by_sieve(
        self,
        action: &Action<'_>,
        census: &mut Census,
        meter: &mut Meter,
        sink: &mut ClassSink<'_>,
    ) -> Result<(), Halt> {
        let mut sieve = Sieve::new(&action.group, self.settings.ceiling());
        let mut wanted = self.settings.budget.most_solutions();
        let mut sieving = meter.fork(&Cancel::new());
        let settings = &self.settings.without_limit();
        let most = if wanted == 0 { 0 } else { u64::MAX };
        Run { settings, ..self }.list(Job::List, most, meter, &mut |options| {
            let Ok(admitted) = sieve.admit(options, &mut sieving) else {
                return ControlFlow::Break(());
            };
            let Some(size) = admitted else { return ControlFlow::Continue(()) };
            let class = class_of(action, options.to_vec(), size.into());
            census.add(&class);
            wanted -= 1;
            if sink(class).is_break() {
                sieving.stop = Some(Stop::Cancelled);
            }
            if wanted == 0 || sieving.stop.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        meter.join(sieving);
        Ok(())
    }
}
