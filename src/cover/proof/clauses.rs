//! Refutes by the clauses that the `sat` engine learns. Each follows from those before by unit propagation.

use foldhash::HashMap;

use super::log::Log;
use super::refuter::{Progress, Refuter, Task};
use crate::cover::engines::sat::{self, Change, Literal, Sat};
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::formats::opb::Id;
use crate::runtime::{Halted, Meter};

struct Clauses {
    sat: Sat,
    /// The learnt clauses that the engine still has. It stays empty while the log is silent.
    ids: HashMap<Vec<Literal>, Id>,
}

pub(super) fn open<'a>(
    task: &'a Task<'a>,
    memory: usize,
    meter: &mut Meter,
) -> Result<Box<dyn Refuter + 'a>, Halted> {
    // The other half is for the copies of the clauses in `ids`.
    let memory = sat::bytes(task.matrix.size()).saturating_add(memory / 2);
    let mut sat = Sat::new(task.matrix, memory, meter)?;
    sat.keep_history();
    Ok(Box::new(Clauses { sat, ids: HashMap::default() }))
}

impl Clauses {
    fn log_changes(&mut self, changes: Vec<Change>, log: &mut Log) {
        let mut forgotten = Vec::new();
        for change in changes {
            match change {
                Change::Learnt(clause) => {
                    log.delete(&std::mem::take(&mut forgotten));
                    let id = log.clause(&clause);
                    self.ids.insert(clause, id);
                }
                // To the checker the longer clause is as good.
                Change::Shortened { from, to } => {
                    if let Some(id) = self.ids.remove(&from) {
                        self.ids.insert(to, id);
                    }
                }
                Change::Forgotten(clause) => forgotten.extend(self.ids.remove(&clause)),
            }
        }
        log.delete(&forgotten);
    }
}

impl Refuter for Clauses {
    fn advance(&mut self, log: &mut Log, meter: &mut Meter) -> Result<Progress, Halted> {
        meter.slow_to(sat::WORK_PER_NODE);
        let advance = self.sat.advance(meter);
        let changes = self.sat.take_changes();
        if log.is_silent() {
            self.ids = HashMap::default();
        } else {
            self.log_changes(changes, log);
        }
        Ok(match advance {
            Advance::Paused => Progress::Paused,
            Advance::Solution => {
                let mut options = Vec::new();
                self.sat.solution(&mut options);
                Progress::Cover(options)
            }
            Advance::Exhausted => {
                log.clause(&[]);
                Progress::Refuted
            }
        })
    }
}
