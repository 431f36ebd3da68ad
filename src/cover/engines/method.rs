//! What a race needs to know of an engine.

use super::memo::Branching;
use super::probe::Probe;
use super::walk::Walk;
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter, VectorLevel};

/// A way to search a matrix. Each is a `static` in its engine's module, and equal only to itself.
pub(crate) struct Method {
    /// The name that statistics report it under.
    pub name: &'static str,
    pub kind: Kind,
    /// A bound on all its bytes when it starts. What it learns or caches comes on top.
    pub bytes: fn(Size) -> usize,
    /// The bytes of its tables that grow faster than the problem.
    pub table_bytes: fn(Size) -> usize,
    pub limited: Limited,
    pub growth: Growth,
    pub uses_vectors: bool,
    /// About the work of setting it up, for each entry and item.
    pub set_up_work_per_entry: usize,
    /// A bound on the words of memory that one node touches, if that can be more than the matrix.
    pub words_per_node: fn(&Matrix) -> usize,
    /// How many times the nodes of a stretch of dancing links one of its stretches has.
    pub stretch_factor: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// It meets the covers one by one, in a walk that this function sets up.
    Walk(OpenWalk),
    /// It only counts, with a cache of subproblems.
    Memo(Branching),
    /// It may find covers, but cannot tell that there are no more.
    Finder(OpenProbe),
    /// It may show that there is no cover, but finds none.
    Refuter(OpenProbe),
}

type OpenProbe = fn(&Matrix, &mut Meter) -> Result<Box<dyn Probe>, Halted>;

type OpenWalk = fn(&Matrix, WalkSettings, &mut Meter) -> Result<Box<dyn Walk>, Halted>;

#[derive(Clone, Copy)]
pub(crate) struct WalkSettings {
    pub level: VectorLevel,
    /// The bytes that the walk may keep as it goes.
    pub memory: usize,
}

/// The bytes that must fit the limit on memory if the engine is asked for by name.
#[derive(Clone, Copy)]
pub(crate) enum Limited {
    /// Only its tables. The rest is about as large as the problem, which the limit leaves out.
    Tables,
    AllBytes,
}

/// Whether a walk keeps more as it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    None,
    /// In proportion to the problem, as the factors of a basis.
    WithSize,
    /// The more, the harder the problem is, as learnt clauses.
    WithDifficulty,
}

impl Method {
    /// A method that keeps nothing as it goes. Others override its fields.
    pub const fn new(name: &'static str, kind: Kind, bytes: fn(Size) -> usize) -> Self {
        Self {
            name,
            kind,
            bytes,
            table_bytes: |_| 0,
            limited: Limited::AllBytes,
            growth: Growth::None,
            uses_vectors: false,
            set_up_work_per_entry: 10,
            words_per_node: |_| 0,
            stretch_factor: 1,
        }
    }

    pub fn is_memo(&self) -> bool {
        matches!(self.kind, Kind::Memo(_))
    }

    /// Whether it is incomplete, and so may never settle a question.
    pub fn is_probe(&self) -> bool {
        matches!(self.kind, Kind::Finder(_) | Kind::Refuter(_))
    }

    /// A bound on the words of memory that one node touches.
    pub fn work_per_node(&self, matrix: &Matrix) -> usize {
        (self.words_per_node)(matrix).max(matrix.entry_count())
    }

    /// About the work of setting it up, which cannot be done a turn at a time.
    pub fn set_up_work(&self, size: Size) -> u64 {
        size.bytes(self.set_up_work_per_entry, 0, self.set_up_work_per_entry) as u64
    }
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
