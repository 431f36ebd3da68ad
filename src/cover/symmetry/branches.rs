//! Cuts a count into units, each of which stands for several.
//!
//! Options of one orbit are in equally many covers. So at an item that is covered once, only one
//! option of each orbit has to be tried, with the number that it stands for as its weight. What it
//! leaves may have symmetries too, even new ones, and is cut in turn.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::detect::find;
use super::finder::{Effort, Found};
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
    /// A guess at the part of the whole tree that the unit has.
    part: f64,
    origin: Option<Origin>,
}

/// A unit that was cut.
struct Fork {
    generators: Vec<Permutation>,
    origin: Option<Origin>,
}

/// How a unit came from the unit that was cut.
struct Origin {
    fork: usize,
    /// The options of one orbit that the unit stands for. It forces the first.
    alike: Vec<u32>,
    /// Per option of the orbit, another that is nearer to the first, and the generator between them.
    routes: OnceCell<HashMap<u32, (u32, usize)>>,
}

/// What a look into a unit has shown.
enum Finding {
    NoCover,
    /// These options are in all covers of the unit.
    Forced(Vec<u32>),
    /// The options of an item by their orbits, and the generators of the unit's symmetries.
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
        // The work of the last look that cut a unit.
        let mut look_work = 0;
        // How many options the units and the generators name.
        let mut named = 0;
        // The part of the whole tree that the cuts so far have spared.
        let mut spared = 0.0f64;
        while let Some(mut leaf) = open.pop_front() {
            let before = meter.work;
            let is_root = tree.forks.is_empty();
            // Past the root, effort has to be earned by the part of the tree that is spared.
            let earned = if is_root { 1.0 } else { spared.powi(4) };
            let most = effort.until_first_generator
                + (earned * (effort.most - effort.until_first_generator) as f64) as u64;
            let left = most.saturating_sub(before - start);
            let until_first_generator = if is_root {
                effort.until_first_generator.saturating_sub(before - start)
            } else {
                left
            };
            let is_worthwhile = leaf.part * expected >= WORTH_A_LOOK * look_work as f64
                && named < MOST_NAMED_OPTIONS
                && leaf.unit.weight <= MOST_WEIGHT / (matrix.options() as u64).max(1);
            if !is_worthwhile || until_first_generator == 0 {
                tree.is_final &= !is_worthwhile;
                tree.leaves.push(leaf);
                continue;
            }
            let effort_of_look = Effort { until_first_generator, most: left };
            match tree.examine(matrix, &leaf.unit, effort_of_look, meter)? {
                Finding::NoCover => {}
                Finding::Forced(options) => {
                    leaf.unit.forced.extend(options);
                    open.push_front(leaf);
                }
                Finding::Orbits(orbits, generators) => {
                    named += orbits.len() * (leaf.unit.len() + 1);
                    named +=
                        generators.iter().map(|generator| generator.moves().len()).sum::<usize>();
                    let options: usize = orbits.iter().map(Vec::len).sum();
                    let part_kept = orbits.len() as f64 / options as f64;
                    spared += leaf.part * (1.0 - part_kept);
                    open.extend(leaf.children(orbits, tree.forks.len()));
                    tree.forks.push(Fork { generators, origin: leaf.origin });
                    look_work = meter.work - before;
                }
                Finding::Nothing => tree.leaves.push(leaf),
            }
        }
        Ok(tree)
    }

    /// A guess at the part of the plain count's work that the units take.
    pub fn part(&self) -> f64 {
        self.leaves.iter().map(|leaf| leaf.part).sum()
    }

    /// The units, whose weighted counts add up to that of the whole.
    pub fn units(&self) -> Vec<Unit> {
        let all = self.part().max(f64::MIN_POSITIVE);
        let share = |leaf: &Leaf| (leaf.part / all * WHOLE_SHARE as f64) as u64;
        self.leaves.iter().map(|leaf| Unit { share: share(leaf), ..leaf.unit.clone() }).collect()
    }

    /// Turns a cover of the unit at this index into a random one of the covers that it stands for.
    pub fn spread(&self, index: usize, cover: &mut [u32], rng: &mut ChaCha8Rng) {
        let mut next_origin = self.leaves[index].origin.as_ref();
        while let Some(origin) = next_origin {
            let fork = &self.forks[origin.fork];
            let pick = rng.random_range(0..origin.alike.len() as u32);
            let target = origin.alike[pick as usize];
            for generator in origin.route_to(target, &fork.generators) {
                for option in cover.iter_mut() {
                    *option = generator.image(*option);
                }
            }
            next_origin = fork.origin.as_ref();
        }
    }

    /// Reduces the problem to a unit, and looks for forced options and then for symmetries in the
    /// rest.
    fn examine(
        &mut self,
        matrix: &Matrix,
        unit: &Unit,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<Finding, Halted> {
        let Reduction { matrix: rest, way_back } = Reduction::copied(matrix, unit, meter)?;
        let index = OptionIndex::new(&rest, meter)?;
        let in_whole =
            |options: Vec<u32>| options.into_iter().map(|option| way_back.option(option)).collect();
        match forced_options(&rest, &index) {
            None => return Ok(Finding::NoCover),
            Some(forced) if !forced.is_empty() => return Ok(Finding::Forced(in_whole(forced))),
            Some(_) => {}
        }
        let Found { group, is_whole } = find(&rest, &Unit::default(), effort, meter)?;
        self.is_final &= is_whole;
        if group.generators.is_empty() {
            return Ok(Finding::Nothing);
        }
        meter.busy(4 * rest.entry_count())?;
        let Some(orbits) = fewest_orbits(&rest, &index, &mut group.orbits()) else {
            return Ok(Finding::Nothing);
        };
        let generators = group
            .generators
            .iter()
            .map(|generator| generator.renumbered(|option| way_back.option(option)));
        Ok(Finding::Orbits(orbits.into_iter().map(in_whole).collect(), generators.collect()))
    }
}

/// Chooses the item whose options are in the fewest orbits, and of those the one with the most
/// options. That never gives more branches than a plain search has. Returns the item's options by
/// their orbits.
fn fewest_orbits(
    matrix: &Matrix,
    index: &OptionIndex,
    orbits: &mut DisjointSets,
) -> Option<Vec<Vec<u32>>> {
    // Per root of an orbit, the last item that counted the orbit.
    let mut last_item = vec![usize::MAX; matrix.options()];
    let mut count_orbits = |item: usize| {
        let mut count = 0usize;
        for &option in index.options_of(item) {
            let root = orbits.root(option) as usize;
            if last_item[root] != item {
                last_item[root] = item;
                count += 1;
            }
        }
        count
    };
    let once = (0..matrix.primaries).filter(|&item| matrix.bounds(item) == Bounds::ONCE);
    let item =
        once.min_by_key(|&item| (count_orbits(item), Reverse(index.options_of(item).len())))?;

    let mut by_root = BTreeMap::<u32, Vec<u32>>::new();
    for &option in index.options_of(item) {
        by_root.entry(orbits.root(option)).or_default().push(option);
    }
    Some(by_root.into_values().collect())
}

/// A breadth-first search of an option's orbit. Each option is given the one that it was reached from,
/// and the number of the generator between them.
fn routes_from(first: u32, generators: &[Permutation]) -> HashMap<u32, (u32, usize)> {
    let mut routes = HashMap::default();
    let mut open = VecDeque::from([first]);
    while let Some(from) = open.pop_front() {
        for (number, generator) in generators.iter().enumerate() {
            let to = generator.image(from);
            if let Entry::Vacant(entry) = routes.entry(to) {
                entry.insert((from, number));
                open.push_back(to);
            }
        }
    }
    routes
}

impl Leaf {
    /// A unit for each orbit, which forces the orbit's first option.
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
        let routes = self.routes.get_or_init(|| routes_from(first, generators));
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
