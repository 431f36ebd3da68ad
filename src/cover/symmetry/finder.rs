//! Finds the symmetries of a graph, by individualisation and refinement.
//!
//! The *first path* individualises a vertex and refines, again and again, until every cell has one
//! vertex. Any other path that ends in the same way pairs the vertices off, and that may be a
//! symmetry. From the last step of the first path back, each other vertex of the step's cell is tried
//! in its place, unless the generators so far already take it there. The group's order is the product
//! of the orbits that the steps end up with.

use std::cmp::Reverse;
use std::ops::Range;

use super::graph::Graph;
use super::group::OptionGroup;
use super::partition::Partition;
use super::permutation::Permutation;
use crate::cover::model::DisjointSets;
use crate::runtime::{Halted, Meter};

/// So many generators are kept, however much they move.
pub(super) const ALWAYS_KEPT: usize = 32;

/// The work that a search may take after the first refinement, which is all that most problems
/// without symmetry need.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The work until there is a first generator.
    pub until_first_generator: u64,
    /// The work in all.
    pub most: u64,
}

impl Effort {
    pub const UNLIMITED: Self = Self { until_first_generator: u64::MAX, most: u64::MAX };
}

pub(crate) struct Found {
    pub group: OptionGroup,
    /// Whether the whole group was found. If not, the effort ran out, and only the generators mean
    /// anything.
    pub is_whole: bool,
}

/// Finds the symmetries of a graph. Once the generators together move `most_kept_moves` options, further
/// ones are dropped, but still count towards the order.
pub(super) fn search(
    graph: &Graph,
    effort: Effort,
    most_kept_moves: usize,
    meter: &mut Meter,
) -> Result<Found, Halted> {
    let mut partition = Partition::new(graph);
    partition.refine(meter, |_| true)?;
    let mut finder = Finder {
        graph,
        partition,
        path: Vec::new(),
        traces: Vec::new(),
        first_leaf: Vec::new(),
        group: OptionGroup::trivial(graph.options),
        kept_moves: 0,
        most_kept_moves,
        effort,
        start: meter.work,
    };
    match finder.run(meter) {
        Err(Ended::Halted) => Err(Halted),
        ended => Ok(Found { group: finder.group, is_whole: ended.is_ok() }),
    }
}

enum Ended {
    Halted,
    OutOfEffort,
}

impl From<Halted> for Ended {
    fn from(_: Halted) -> Self {
        Self::Halted
    }
}

/// One step of the first path.
struct Step {
    vertex: u32,
    /// The places of its cell, and how many cells there were, before it was individualised.
    cell: Range<usize>,
    cell_count: usize,
    /// What the refinement after it has in `traces`.
    trace: Range<usize>,
}

/// One step of another path.
struct Trial {
    vertex: u32,
    /// The vertices that are still to be tried in its place, once it has failed.
    others: Option<Vec<u32>>,
}

struct Finder<'a> {
    graph: &'a Graph,
    partition: Partition<'a>,
    path: Vec<Step>,
    traces: Vec<u64>,
    first_leaf: Vec<u32>,
    group: OptionGroup,
    kept_moves: usize,
    most_kept_moves: usize,
    effort: Effort,
    /// The meter's work when the effort began.
    start: u64,
}

impl Finder<'_> {
    fn run(&mut self, meter: &mut Meter) -> Result<(), Ended> {
        self.take_first_path(meter)?;
        let options = self.graph.options;
        let mut orbits = DisjointSets::new(options);
        let mut refuted_at = vec![usize::MAX; options];
        for level in (0..self.group.base.len()).rev() {
            let Step { vertex: base_vertex, ref cell, cell_count, .. } = self.path[level];
            self.partition.undo(cell_count);
            meter.busy(2 * cell.len())?;
            let others = self.partition.order[cell.clone()].to_vec();
            for other in others {
                if orbits.are_joined(base_vertex, other)
                    || refuted_at[orbits.root(other) as usize] == level
                {
                    continue;
                }
                match self.symmetry_with(level, other, meter)? {
                    Some(generator) => {
                        generator.join(&mut orbits);
                        self.keep(generator);
                    }
                    None => refuted_at[orbits.root(other) as usize] = level,
                }
            }
            self.group.order *= orbits.size(base_vertex);
        }
        Ok(())
    }

    fn take_first_path(&mut self, meter: &mut Meter) -> Result<(), Ended> {
        let options = self.graph.options;
        let vertices = self.graph.vertices();
        // A vertex of a large cell tells the most about the others.
        while let Some(cell) =
            { self.partition.open_cells(0..options).min_by_key(|cell| Reverse(cell.len())) }
        {
            meter.busy(self.partition.cell_count())?;
            self.group.base.push(self.partition.order[cell.start]);
            self.step_into(cell, meter)?;
        }
        // Items that no option tells apart have to be paired off too, but any way will do.
        let mut start = if self.path.is_empty() { vertices } else { options };
        while let Some(cell) = { self.partition.open_cells(start..vertices).next() } {
            start = cell.start;
            self.step_into(cell, meter)?;
        }
        self.first_leaf.clone_from(&self.partition.order);
        Ok(())
    }

    fn step_into(&mut self, cell: Range<usize>, meter: &mut Meter) -> Result<(), Ended> {
        self.check_effort(meter)?;
        let vertex = self.partition.order[cell.start];
        let cell_count = self.partition.cell_count();
        let first = self.traces.len();
        self.partition.individualise(vertex);
        self.partition.refine(meter, |digest| {
            self.traces.push(digest);
            true
        })?;
        self.path.push(Step { vertex, cell, cell_count, trace: first..self.traces.len() });
        Ok(())
    }

    /// A symmetry that keeps the first path up to this level, and then has `vertex` in its place.
    fn symmetry_with(
        &mut self,
        level: usize,
        vertex: u32,
        meter: &mut Meter,
    ) -> Result<Option<Permutation>, Ended> {
        let mut trials = vec![Trial { vertex, others: Some(Vec::new()) }];
        while let Some(&Trial { vertex, .. }) = trials.last() {
            let depth = level + trials.len();
            let is_alike = self.follow(depth - 1, vertex, meter)?;
            if is_alike {
                if let Some(next) = self.path.get(depth) {
                    if let Some(vertex) = self.first_candidate(next) {
                        trials.push(Trial { vertex, others: None });
                        continue;
                    }
                } else if let Some(generator) = self.pairing(meter)? {
                    self.partition.undo(self.path[level].cell_count);
                    return Ok(Some(generator));
                }
            }
            self.move_on(level, &mut trials, meter)?;
        }
        Ok(None)
    }

    /// The vertex to try first at a step, if the partition has the cell that the first path had there.
    fn first_candidate(&self, step: &Step) -> Option<u32> {
        // Staying with the first path where it can makes a generator move little.
        if self.partition.cell_of(step.vertex) == step.cell {
            return Some(step.vertex);
        }
        let vertex = self.partition.order[step.cell.start];
        (self.partition.cell_of(vertex) == step.cell).then_some(vertex)
    }

    /// Individualises a vertex, and returns whether that goes as it did at this step of the first
    /// path.
    fn follow(&mut self, step: usize, vertex: u32, meter: &mut Meter) -> Result<bool, Ended> {
        self.check_effort(meter)?;
        let mut expected = self.traces[self.path[step].trace.clone()].iter();
        self.partition.individualise(vertex);
        let is_alike = self.partition.refine(meter, |digest| expected.next() == Some(&digest))?;
        Ok(is_alike && expected.len() == 0)
    }

    /// Puts the next vertex in place of the last trial's, or of an earlier one's if it has none.
    fn move_on(
        &mut self,
        level: usize,
        trials: &mut Vec<Trial>,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        while let Some(Trial { vertex, others }) = trials.pop() {
            self.partition.undo(self.path[level + trials.len()].cell_count);
            let mut others = match others {
                Some(others) => others,
                None => self.rivals(vertex, trials, meter)?,
            };
            if let Some(vertex) = others.pop() {
                trials.push(Trial { vertex, others: Some(others) });
                break;
            }
        }
        Ok(())
    }

    /// The other vertices of a failed vertex's cell, but only one from each orbit of the generators
    /// that fix all trials.
    fn rivals(&self, failed: u32, trials: &[Trial], meter: &mut Meter) -> Result<Vec<u32>, Halted> {
        let options = self.graph.options;
        let cell = self.partition.cell_of(failed);
        if cell.start >= options {
            return Ok(Vec::new());
        }
        meter.busy(
            options + 2 * self.kept_moves + 10 * trials.len() * self.group.generators.len(),
        )?;
        let mut orbits = DisjointSets::new(options);
        for generator in &self.group.generators {
            if trials.iter().all(|trial| generator.image(trial.vertex) == trial.vertex) {
                generator.join(&mut orbits);
            }
        }
        let failed = orbits.root(failed);
        let cell = self.partition.order[cell].iter().copied();
        Ok(cell.filter(|&vertex| vertex != failed && orbits.root(vertex) == vertex).collect())
    }

    /// The permutation that takes the first leaf to the present one, if that is a symmetry.
    fn pairing(&self, meter: &mut Meter) -> Result<Option<Permutation>, Halted> {
        let mut images = vec![0; self.first_leaf.len()];
        meter.busy(2 * images.len())?;
        for (&from, &to) in self.first_leaf.iter().zip(&self.partition.order) {
            images[from as usize] = to;
        }
        let is_symmetry = self.graph.is_symmetry(&images, meter)?;
        Ok(is_symmetry.then(|| Permutation::of(&images[..self.graph.options])))
    }

    fn keep(&mut self, generator: Permutation) {
        if self.group.generators.len() < ALWAYS_KEPT || self.kept_moves < self.most_kept_moves {
            self.kept_moves += generator.moves().len();
            self.group.generators.push(generator);
        }
    }

    fn check_effort(&self, meter: &Meter) -> Result<(), Ended> {
        let Effort { until_first_generator, most } = self.effort;
        let allowed = if self.group.generators.is_empty() { until_first_generator } else { most };
        if meter.work - self.start <= allowed { Ok(()) } else { Err(Ended::OutOfEffort) }
    }
}
