//! Cuts a count into units, each of which stands for several.
//!
//! Options of one orbit are in equally many covers. So at an item that is covered once, only one
//! option of each orbit has to be tried, with the number that it stands for as its weight. What it
//! leaves may have symmetries of its own, even new ones, and is cut in turn.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::VecDeque;

use foldhash::HashMap;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::finder::{Effort, Found, find};
use super::permutation::Permutation;
use crate::cover::model::{Bounds, DisjointSets, Matrix, OptionIndex};
use crate::cover::work::reduction::Reduction;
use crate::cover::work::split::forced_options;
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::{Halted, Meter};

/// A unit is looked into only if counting it is expected to take this many times as long as a look.
const WORTH_A_LOOK: f64 = 3.0;
/// The cutting ends once the units and the generators together name this many options.
const MOST_NAMED_OPTIONS: usize = 1 << 19;
/// Checkpoints store weights, and JSON readers keep numbers up to this exactly.
const MOST_WEIGHT: u64 = 1 << 52;

pub(crate) struct Branches {
    leaves: Vec<Leaf>,
    forks: Vec<Fork>,
    /// Whether more effort would change nothing.
    pub is_final: bool,
}

struct Leaf {
    unit: Unit,
    /// A guess at the part of the whole tree that it has.
    part: f64,
    origin: Option<Origin>,
}

/// A unit that was cut.
struct Fork {
    generators: Vec<Permutation>,
    origin: Option<Origin>,
}

/// How a unit came from a fork.
struct Origin {
    fork: usize,
    /// The options that it stands for. It forces the first.
    alike: Vec<u32>,
    /// Per option of that orbit, another that is nearer to the first, and the generator between them.
    routes: OnceCell<HashMap<u32, (u32, usize)>>,
}

/// What a look into a unit has shown.
enum Look {
    NoCover,
    /// These options are in all its covers.
    Forced(Vec<u32>),
    /// The options of an item by their orbits, and the generators.
    Orbits(Vec<Vec<u32>>, Vec<Permutation>),
    Nothing,
}

impl Branches {
    /// Cuts up `whole`, whose plain count is `expected` to take so much work.
    pub fn new(
        matrix: &Matrix,
        whole: &Unit,
        expected: f64,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut tree = Self { leaves: Vec::new(), forks: Vec::new(), is_final: true };
        let mut open = VecDeque::from([Leaf { unit: whole.clone(), part: 1.0, origin: None }]);
        let start = meter.work;
        let mut look_work = 0;
        let mut named = 0;
        let mut spared = 0.0f64;
        while let Some(mut leaf) = open.pop_front() {
            let before = meter.work;
            let is_root = tree.forks.is_empty();
            // Past the root, effort has to be earned by the part of the tree that is spared.
            let earned = if is_root { 1.0 } else { spared.powi(4) };
            let most = effort.in_vain + (earned * (effort.most - effort.in_vain) as f64) as u64;
            let left = most.saturating_sub(before - start);
            let in_vain =
                if is_root { effort.in_vain.saturating_sub(before - start) } else { left };
            let is_worthwhile = leaf.part * expected >= WORTH_A_LOOK * look_work as f64
                && named < MOST_NAMED_OPTIONS
                && leaf.unit.weight <= MOST_WEIGHT / (matrix.options() as u64).max(1);
            if !is_worthwhile || in_vain == 0 {
                tree.is_final &= !is_worthwhile;
                tree.leaves.push(leaf);
                continue;
            }
            match tree.look(matrix, &leaf.unit, Effort { in_vain, most: left }, meter)? {
                Look::NoCover => {}
                Look::Forced(options) => {
                    leaf.unit.forced.extend(options);
                    open.push_front(leaf);
                }
                Look::Orbits(orbits, generators) => {
                    named += orbits.len() * (leaf.unit.len() + 1);
                    named += generators.iter().map(|own| own.moves().len()).sum::<usize>();
                    spared += leaf.part
                        * (1.0
                            - orbits.len() as f64
                                / orbits.iter().map(Vec::len).sum::<usize>() as f64);
                    open.extend(leaf.children(orbits, tree.forks.len()));
                    tree.forks.push(Fork { generators, origin: leaf.origin });
                    look_work = meter.work - before;
                }
                Look::Nothing => tree.leaves.push(leaf),
            }
        }
        Ok(tree)
    }

    /// A guess at the part of the plain count's work that the units take.
    pub fn part(&self) -> f64 {
        self.leaves.iter().map(|leaf| leaf.part).sum()
    }

    /// Their weighted counts add up to that of the whole.
    pub fn units(&self) -> Vec<Unit> {
        let all = self.part().max(f64::MIN_POSITIVE);
        let share = |leaf: &Leaf| (leaf.part / all * WHOLE_SHARE as f64) as u64;
        self.leaves.iter().map(|leaf| Unit { share: share(leaf), ..leaf.unit.clone() }).collect()
    }

    /// Turns a cover of the unit at this index into a random one of the covers that it stands for.
    pub fn spread(&self, index: usize, cover: &mut [u32], rng: &mut ChaCha8Rng) {
        let mut origin = self.leaves[index].origin.as_ref();
        while let Some(own) = origin {
            let Fork { generators, origin: above } = &self.forks[own.fork];
            let target = own.alike[rng.random_range(0..own.alike.len() as u32) as usize];
            for generator in own.route_to(target, generators) {
                cover.iter_mut().for_each(|option| *option = generator.image(*option));
            }
            origin = above.as_ref();
        }
    }

    fn look(
        &mut self,
        matrix: &Matrix,
        unit: &Unit,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<Look, Halted> {
        let Reduction { matrix: rest, way_back } = Reduction::copied(matrix, unit, meter)?;
        let index = OptionIndex::new(&rest, meter)?;
        let in_whole =
            |options: Vec<u32>| options.into_iter().map(|own| way_back.option(own)).collect();
        match forced_options(&rest, &index) {
            None => return Ok(Look::NoCover),
            Some(forced) if !forced.is_empty() => return Ok(Look::Forced(in_whole(forced))),
            Some(_) => {}
        }
        let Found { group, is_whole } = find(&rest, &Unit::default(), effort, meter)?;
        self.is_final &= is_whole;
        if group.generators.is_empty() {
            return Ok(Look::Nothing);
        }
        meter.busy(4 * rest.entry_count())?;
        let Some(orbits) = fewest_orbits(&rest, &index, &mut group.orbits()) else {
            return Ok(Look::Nothing);
        };
        let generators = group.generators.iter().map(|own| own.renumbered(|n| way_back.option(n)));
        Ok(Look::Orbits(orbits.into_iter().map(in_whole).collect(), generators.collect()))
    }
}

/// The options, by their orbits, of the item that has the fewest of those; of equals, the most
/// options. So it never has more branches than a plain search would.
fn fewest_orbits(
    matrix: &Matrix,
    index: &OptionIndex,
    orbits: &mut DisjointSets,
) -> Option<Vec<Vec<u32>>> {
    let mut last_item = vec![usize::MAX; matrix.options()];
    let once = (0..matrix.primaries).filter(|&item| matrix.bounds(item) == Bounds::ONCE);
    let item = once.min_by_key(|&item| {
        let is_new = |&&own: &&u32| {
            std::mem::replace(&mut last_item[orbits.root(own) as usize], item) != item
        };
        (
            index.options_of(item).iter().filter(is_new).count(),
            Reverse(index.options_of(item).len()),
        )
    })?;
    let mut rooted =
        Vec::from_iter(index.options_of(item).iter().map(|&own| (orbits.root(own), own)));
    rooted.sort_unstable();
    Some(
        rooted
            .chunk_by(|a, b| a.0 == b.0)
            .map(|orbit| orbit.iter().map(|own| own.1).collect())
            .collect(),
    )
}

impl Leaf {
    fn children(&self, orbits: Vec<Vec<u32>>, fork: usize) -> impl Iterator<Item = Self> {
        let part = self.part / orbits.iter().map(Vec::len).sum::<usize>() as f64;
        orbits.into_iter().map(move |alike| {
            let mut unit = self.unit.clone();
            unit.forced.push(alike[0]);
            unit.weight *= alike.len() as u64;
            Self { unit, part, origin: Some(Origin { fork, alike, routes: OnceCell::new() }) }
        })
    }
}

impl Origin {
    /// Generators that, one after another, take the first option to `target`.
    fn route_to<'a>(&self, mut target: u32, generators: &'a [Permutation]) -> Vec<&'a Permutation> {
        let first = self.alike[0];
        let routes = self.routes.get_or_init(|| {
            let mut routes = HashMap::default();
            let mut open = VecDeque::from([first]);
            while let Some(from) = open.pop_front() {
                for (number, generator) in generators.iter().enumerate() {
                    let to = generator.image(from);
                    routes.entry(to).or_insert_with(|| {
                        open.push_back(to);
                        (from, number)
                    });
                }
            }
            routes
        });
        let mut route = Vec::new();
        while target != first {
            let (nearer, number) = routes[&target];
            route.push(&generators[number]);
            target = nearer;
        }
        route.reverse();
        route
    }
}
