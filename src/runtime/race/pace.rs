//! Pauses a search after some work, although a meter can only pause at a number of nodes.

use std::ops::ControlFlow;

use crate::runtime::Meter;

/// The nodes of the first slice, before it is known what a node costs.
const FIRST_NODES: u64 = 8;

/// The nodes and the work of one search so far, which tell what its next nodes may cost.
#[derive(Default)]
pub(crate) struct Pace {
    pub nodes: u64,
    work: u64,
}

impl Pace {
    /// Calls `slice` for some nodes at a time, until it breaks, the meter halts or `work` is done.
    /// Returns what `slice` broke with.
    pub fn run<T>(
        &mut self,
        work: u64,
        meter: &mut Meter,
        mut slice: impl FnMut(&mut Meter) -> ControlFlow<T>,
    ) -> Option<T> {
        let end = meter.work.saturating_add(work);
        loop {
            let work_per_node = (self.work / self.nodes.max(1)).max(1);
            let affordable = (end - meter.work) / work_per_node;
            // Later nodes may cost far more, so no slice is longer than all before it.
            let allowed = affordable.clamp(1, self.nodes.max(FIRST_NODES));
            let nodes_before = meter.nodes();
            let work_before = meter.work;
            let flow = meter.within(allowed, &mut slice);
            let nodes = meter.nodes() - nodes_before;
            // A node is never free, or else a turn might not end.
            meter.work += nodes;
            self.nodes += nodes;
            self.work += meter.work - work_before;
            if flow.is_break() || meter.work >= end || meter.is_halted() {
                return flow.break_value();
            }
        }
    }
}
