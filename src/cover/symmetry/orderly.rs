//! Orderly generation: a search that meets one cover of each class, and remembers none.
//!
//! A node has the symmetries that fix each option taken so far. It branches on the orbits of an item's
//! options: a branch takes one option of its orbit, and forbids the orbits of the earlier branches. A
//! node is dropped if a symmetry takes its options into an earlier branch, which the [path](super::path)
//! tests. This is Margot's isomorphism pruning, with Ostrowski's freedom to branch anywhere.
//!
//! Once a node's symmetries move nothing that is left, an engine may list the covers below it. Each of
//! those is tested in the same way.

use std::rc::Rc;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::chain::Chain;
use super::group::OptionGroup;
use super::mover::Mover;
use super::orbit_branches::{has_unmet_item, is_satisfied, orbit_branches};
use super::path::{Path, Step};
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Halted, Meter, Stop};

const WORK_PER_NODE: usize = 1000;
/// What making a node takes for each entry of its parent, beside what the reduction charges.
const WORK_PER_ENTRY: usize = 2;
/// After an engine has given up at some depth, at most this many nodes there are not offered to it.
const LONGEST_WAIT: u32 = 63;

/// Lists all covers of a matrix, or gives up if that would take long.
pub(crate) type Finisher<'a> =
    dyn FnMut(&Matrix, &mut Meter) -> Result<Option<Vec<Vec<u32>>>, Halt> + 'a;

/// The first cover of a class.
pub(crate) struct Representative {
    pub options: Vec<u32>,
    pub automorphisms: BigUint,
}

pub(crate) struct Orderly<'a> {
    matrix: &'a Matrix,
    group: &'a OptionGroup,
    /// The bytes that it may hold.
    room: usize,
    is_started: bool,
    /// Between two advances, the path leads to the last node.
    nodes: Vec<Node>,
    path: Path,
    /// The covers that an engine has found below the last node, the next last.
    untested: Vec<Vec<u32>>,
    rng: ChaCha8Rng,
    /// Per depth, when an engine is next to be tried.
    waits: Vec<Wait>,
    /// A known cover, ascending, whose options are taken first.
    guide: Vec<u32>,
}

struct Node {
    /// What the path leaves of the matrix.
    rest: Matrix,
    /// The number in the whole of each option of `rest`.
    options: Vec<u32>,
    chain: Rc<Chain>,
    /// Whether the path forbids anything. If not, its options are sure to pass a test.
    has_earlier_branch: bool,
    /// What the test of the path's options gave, if they were tested.
    permutations: Option<BigUint>,
    /// The orbits that are still to be branched on, the next last. Each starts with the option to take.
    branches: Vec<Vec<u32>>,
    /// The options of the branches that have been started.
    done: Vec<u32>,
    /// What it holds, together with the nodes above it.
    bytes: usize,
}

#[derive(Clone, Copy, Default)]
struct Wait {
    length: u32,
    left: u32,
}

impl<'a> Orderly<'a> {
    /// The group's generators must be strong for its base. A search that is given a cover as its
    /// `guide` finds its first class without backtracking.
    pub fn new(
        matrix: &'a Matrix,
        group: &'a OptionGroup,
        mut guide: Vec<u32>,
        room: usize,
    ) -> Self {
        guide.sort_unstable();
        Self {
            matrix,
            group,
            room,
            is_started: false,
            nodes: Vec::new(),
            path: Path::new(matrix.options()),
            untested: Vec::new(),
            rng: ChaCha8Rng::seed_from_u64(0),
            waits: Vec::new(),
            guide,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_started && self.nodes.is_empty()
    }

    /// Searches one node, or tests one cover. It cannot go on after an error.
    pub fn advance(
        &mut self,
        finish: &mut Finisher<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Representative>, Halt> {
        let found = match self.untested.pop() {
            Some(cover) => self.test_cover(&cover, meter)?,
            None => self.search_node(finish, meter)?,
        };
        if found.is_some() {
            self.guide.clear();
        }
        if self.untested.is_empty() {
            self.backtrack();
        }
        Ok(found)
    }

    fn search_node(
        &mut self,
        finish: &mut Finisher<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Representative>, Halt> {
        if !meter.tick() {
            return Err(Halt::Stopped);
        }
        let node = if self.is_started { self.next_child(meter)? } else { Some(self.root(meter)?) };
        self.is_started = true;
        let Some(node) = node else { return Ok(None) };
        self.expand(node, finish, meter)
    }

    /// Tests a cover of what the last node leaves.
    fn test_cover(
        &mut self,
        cover: &[u32],
        meter: &mut Meter,
    ) -> Result<Option<Representative>, Halted> {
        let Some(node) = self.nodes.last() else { return Ok(None) };
        let mut options = self.path.options();
        options.extend(cover.iter().map(|&option| node.options[option as usize]));
        let Some(permutations) = self.path.test(&options, meter)? else { return Ok(None) };
        Ok(Some(Representative { options, automorphisms: permutations * node.chain.order() }))
    }

    /// Goes back to the last node that has a branch left.
    fn backtrack(&mut self) {
        while let Some(node) = self.nodes.pop_if(|node| node.branches.is_empty()) {
            for option in node.done {
                self.path.allow(node.options[option as usize]);
            }
        }
        self.path.steps.truncate(self.nodes.len().saturating_sub(1));
    }

    fn root(&self, meter: &mut Meter) -> Result<Node, Halted> {
        let chain = Chain::of(self.group, self.room, meter)?;
        let Reduction { matrix, way_back } =
            Reduction::copied(self.matrix, &Unit::default(), meter)?;
        let options = (0..matrix.options() as u32).map(|option| way_back.option(option)).collect();
        let bytes = chain.bytes();
        Ok(Node::new(matrix.into_owned(), options, Rc::new(chain), bytes))
    }

    /// Takes the next branch of the last node. `None` if no new class lies there.
    fn next_child(&mut self, meter: &mut Meter) -> Result<Option<Node>, Halted> {
        let Some(parent) = self.nodes.last_mut() else { return Ok(None) };
        let Some(orbit) = parent.branches.pop() else { return Ok(None) };
        let unit =
            Unit { forced: vec![orbit[0]], forbidden: parent.done.clone(), ..Unit::default() };
        parent.done.extend(&orbit);
        meter.busy(WORK_PER_NODE + WORK_PER_ENTRY * parent.rest.entry_count())?;
        let Reduction { matrix: rest, way_back } = Reduction::copied(&parent.rest, &unit, meter)?;
        if has_unmet_item(&rest) {
            return Ok(None);
        }
        for &option in &unit.forbidden {
            self.path.forbid(parent.options[option as usize]);
        }
        let option = parent.options[orbit[0] as usize];
        let mut mover = None;
        if orbit.len() > 1 {
            let transversal = parent.chain.transversal(option, meter)?;
            mover = Some(Mover::new(transversal, self.matrix.options(), meter)?);
        }
        self.path.steps.push(Step { option, mover });
        let has_earlier_branch = parent.has_earlier_branch || !unit.forbidden.is_empty();
        let mut permutations = None;
        if has_earlier_branch {
            permutations = self.path.test(&self.path.options(), meter)?;
            if permutations.is_none() {
                return Ok(None);
            }
        }
        let mut chain = Rc::clone(&parent.chain);
        let mut bytes = parent.bytes;
        if let Some(Step { mover: Some(mover), .. }) = self.path.steps.last() {
            chain = Rc::new(parent.chain.stabiliser(&mover.transversal, &mut self.rng, meter)?);
            bytes += chain.bytes() + mover.bytes();
        }
        let in_whole = |option| parent.options[way_back.option(option) as usize];
        let options = (0..rest.options() as u32).map(in_whole).collect();
        let child = Node::new(rest.into_owned(), options, chain, bytes);
        Ok(Some(Node { has_earlier_branch, permutations, ..child }))
    }

    /// Makes a node the last one, and has an engine finish it or else chooses its branches. The path's
    /// options may be a cover themselves.
    fn expand(
        &mut self,
        mut node: Node,
        finish: &mut Finisher<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Representative>, Halt> {
        if node.bytes > self.room {
            meter.halt(Stop::Memory);
            return Err(Halt::Stopped);
        }
        let mut orbits = node.chain.orbits_on(&node.options, meter)?;
        let is_rigid = (0..node.options.len() as u32).all(|option| orbits.size(option) == 1);
        if is_rigid && let Some(covers) = self.try_to_finish(&node.rest, finish, meter)? {
            self.untested = covers;
            self.untested.reverse();
            self.nodes.push(node);
            return Ok(None);
        }
        let mut found = None;
        if is_satisfied(&node.rest) {
            let options = self.path.options();
            if node.permutations.is_none() {
                node.permutations = self.path.test(&options, meter)?;
            }
            if let Some(permutations) = &node.permutations {
                let automorphisms = permutations * node.chain.order();
                found = Some(Representative { options, automorphisms });
            }
        }
        let is_guided =
            |option: u32| self.guide.binary_search(&node.options[option as usize]).is_ok();
        node.branches = orbit_branches(&node.rest, &mut orbits, &is_guided, meter)?;
        // A small orbit gives a test few options to try.
        node.branches.sort_by_key(|orbit| (!is_guided(orbit[0]), orbit.len()));
        node.branches.reverse();
        self.nodes.push(node);
        Ok(found)
    }

    /// Offers a node to an engine, unless that has lately given up at this depth.
    fn try_to_finish(
        &mut self,
        rest: &Matrix,
        finish: &mut Finisher<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vec<u32>>>, Halt> {
        let depth = self.nodes.len();
        if self.waits.len() <= depth {
            self.waits.resize(depth + 1, Wait::default());
        }
        let wait = &mut self.waits[depth];
        if rest.options() == 0 || wait.left > 0 {
            wait.left = wait.left.saturating_sub(1);
            return Ok(None);
        }
        let covers = finish(rest, meter)?;
        wait.length = if covers.is_some() { 0 } else { (2 * wait.length + 1).min(LONGEST_WAIT) };
        wait.left = wait.length / 2;
        Ok(covers)
    }
}

impl Node {
    /// `bytes` are those that are held beside the node's matrix and lists.
    fn new(rest: Matrix, options: Vec<u32>, chain: Rc<Chain>, bytes: usize) -> Self {
        let bytes = bytes + Reduction::bytes(rest.size());
        Self {
            rest,
            options,
            chain,
            has_earlier_branch: false,
            permutations: None,
            branches: Vec::new(),
            done: Vec::new(),
            bytes,
        }
    }
}
