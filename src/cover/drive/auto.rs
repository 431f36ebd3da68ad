//! Every choice that `auto` makes between the general engines.
//!
//! It makes few. Every engine that applies takes part, and the [scheduler](super::schedule) gives
//! each its turns. This module says who applies, and what share of a round each gets on the evidence
//! so far. No share is ever below [`FLOOR`], so wrong evidence costs a constant factor and no more.
//!
//! All of it follows from the problem, the limit on memory and counted work. The clock, the
//! processor and the number of threads have no say in which cover comes first.

use super::roster::admitted;
use crate::cover::engines::memo::Branching;
use crate::cover::engines::{Method, Walker, bitset};
use crate::cover::model::{Matrix, Size};
use crate::cover::symmetry::Effort;
use crate::runtime::{Halted, Job, MIB, Meter, Settings};

/// `bitset`'s tables past this size miss the cache so often that dancing links is faster.
const COMFORTABLE_TABLES: usize = 64 * MIB;

const MEMOS: [Method; 2] = [Method::Memo(Branching::Fixed), Method::Memo(Branching::Free)];
const RESTART: Method = Method::Walk(Walker::Restart);
pub(super) const SAT: Method = Method::Walk(Walker::Sat);
const SIMPLEX: Method = Method::Walk(Walker::Simplex);

/// The plain tree search. `bitset` and `dlx` walk much the same tree, so only one of them takes part.
pub(super) fn tree(size: Size, settings: &Settings) -> Walker {
    let fits = Walker::Bitset.table_bytes(size) <= settings.memory().min(COMFORTABLE_TABLES);
    if fits { Walker::Bitset } else { Walker::Dlx }
}

/// The engines for a listing, in the order in which they get memory.
pub(super) fn listers(
    matrix: &Matrix,
    settings: &Settings,
) -> impl Iterator<Item = Method> + use<> {
    let tree = Method::Walk(tree(matrix.size(), settings));
    let sat = (!matrix.has_bounds()).then_some(SAT);
    [tree, RESTART].into_iter().chain(sat).chain([SIMPLEX]).chain(MEMOS)
}

/// The same for a count.
pub(super) fn counters(
    matrix: &Matrix,
    settings: &Settings,
) -> impl Iterator<Item = Method> + use<> {
    let tree = Method::Walk(tree(matrix.size(), settings));
    let sat = (!matrix.has_bounds()).then_some(SAT);
    [tree].into_iter().chain(MEMOS).chain([RESTART, SIMPLEX]).chain(sat)
}

/// A bound on what a job holds on one thread, beside caches.
pub(super) fn bytes(job: Job, size: Size, settings: &Settings) -> usize {
    let dlx = Method::Walk(Walker::Dlx);
    let rivals = [dlx, RESTART, SAT, SIMPLEX].into_iter().chain(MEMOS);
    let rivals = if job == Job::Estimate { 0 } else { admitted(rivals, size, settings).1 };
    // Bounds on a size may choose `dlx` where the size itself would not.
    let tables =
        Method::Walk(Walker::Bitset).bytes(size).min(settings.memory().min(COMFORTABLE_TABLES));
    tables.max(dlx.bytes(size)).saturating_add(rivals)
}

/// A search that outlasts this work is worth pruning, which may then take several times as much.
const WORK_PER_ENTRY_BEFORE_PRUNING: u64 = 40;
const PRUNING_WORK_PER_ENTRY: u64 = 300;
/// However small the problem, a search that ends within this is too short to gain.
const LEAST_WORK_BEFORE_PRUNING: u64 = 200_000;
/// It starts over if at least this part of the options can go.
const PRUNED_PART: usize = 8;

pub(super) fn work_before_pruning(matrix: &Matrix) -> u64 {
    WORK_PER_ENTRY_BEFORE_PRUNING * matrix.entry_count() as u64 + LEAST_WORK_BEFORE_PRUNING
}

/// Options that no cover has; none unless they are enough to be worth starting over for.
pub(super) fn options_to_prune(
    matrix: &Matrix,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<u32>, Halted> {
    if tree(matrix.size(), settings) != Walker::Bitset {
        return Ok(Vec::new());
    }
    let work = PRUNING_WORK_PER_ENTRY * matrix.entry_count() as u64;
    let blocking = bitset::blocking_options(matrix, work, meter)?;
    Ok(if blocking.len() >= matrix.options() / PRUNED_PART { blocking } else { Vec::new() })
}

/// Where the first refinement shows that there is no symmetry, a look takes 20 to 40 per entry.
const WORK_PER_ENTRY_BEFORE_SYMMETRY: u64 = 600;
/// A look at this many takes less time than the first round, so it need not wait.
const ENTRIES_OF_SMALL_LOOK: usize = 1024;
pub(super) const GROWTH_BETWEEN_LOOKS: u64 = 4;
/// A look that finds nothing has this part of the work so far, and as much as any small problem needs.
const PART_IN_VAIN: u64 = 32;
const WORK_OF_SMALL_LOOK: u64 = 200_000;
/// A look that does find symmetry has this part, unless the tree search leads and so will gain.
const PART_BEHIND_MEMO: u64 = 16;
/// The work that a leading tree search has to itself when it starts over, to show its new rate.
pub(super) const START_AFTER_SYMMETRY: u64 = 2_000_000;
/// The units must seem to take less than this part of the work that is left.
const PART_WORTH_STARTING_OVER: f64 = 0.75;

pub(super) fn work_before_symmetry(size: Size) -> u64 {
    WORK_PER_ENTRY_BEFORE_SYMMETRY
        * (size.entries + size.items).saturating_sub(ENTRIES_OF_SMALL_LOOK) as u64
}

pub(super) fn effort_for_symmetry(spent: u64, is_tree_leading: bool) -> Effort {
    let in_vain = spent / PART_IN_VAIN + WORK_OF_SMALL_LOOK;
    Effort {
        in_vain,
        most: in_vain + if is_tree_leading { 2 * spent } else { spent / PART_BEHIND_MEMO },
    }
}

/// Both are parts of the whole tree.
pub(super) fn is_worth_starting_over(new: f64, left: f64) -> bool {
    new < PART_WORTH_STARTING_OVER * left
}

/// What an engine has shown so far.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub method: Method,
    pub spent: u64,
    pub has_guessed: bool,
    /// The covers that it knows of.
    pub found: f64,
    /// Its own guess at the part of its work that is done; 0 if it has none.
    pub fraction: f64,
    pub hit_rate: Option<f64>,
    pub widest_bits: Option<u32>,
}

impl Standing {
    /// Its guess at all its work.
    pub fn expected(self) -> f64 {
        (self.spent as f64).max(1.0) / self.fraction
    }
}

/// The least share of a round, where the most is 1.
const FLOOR: f64 = 1.0 / 256.0;
/// A rival is on *trial*, with a large share, until it has had this part of the work that the
/// leader expects to need. So it wins soon if it is far better, and costs little if it is not.
const TRIAL_OF_COUNT: f64 = 1.0 / 64.0;
const TRIAL_OF_LISTING: f64 = 1.0 / 8.0;
/// A tree search that has done less than this part after this much work is not expected to finish.
const HOPELESS_FRACTION: f64 = 1e-3;
const SETTLING_WORK: u64 = 1_000_000;
/// What a `memo` on trial keeps of its share however slowly it finds covers at first.
pub(super) const SLOW_START: f64 = 1.0 / 8.0;
/// With this many covers, the rates at which engines find them say more than their own guesses.
const TELLING_COVERS: f64 = 64.0;
/// The tree search keeps its whole share if it expects to need no more than this times the leader's work.
const WITHIN_REACH: f64 = 4.0;
/// With more covers than this, a count is no job for the engines that look for a few.
const FEW_COVERS: f64 = 16.0;
/// A frontier of at most this many bits, and this part of all items, marks a board that `memo` may suit.
const NARROW_BITS: u32 = 64;
const NARROW_PART: usize = 3;
/// Clauses propagate best where items have few options, as in a large Sudoku, and poorly where they
/// have many, as in a packing.
const SPARSE_ENTRIES_PER_ITEM: usize = 16;
const DENSE_OPTIONS_PER_ITEM: usize = 12;
/// In a sparse problem `sat` is as lucky as `restart`, and learns as well.
const RESTART_BESIDE_CLAUSES: f64 = 1.0 / 16.0;
/// What the others keep of their shares there, once the tree search is not expected to finish.
const BESIDE_CLAUSES: f64 = 1.0 / 4.0;
/// With so few items to an option, as in matchings and rosters, the relaxation is nearly exact.
const MATCHING_ITEMS_PER_OPTION: usize = 3;
/// A cache that knows this part of all subproblems has its whole share.
const GOOD_HIT_RATE: f64 = 0.25;
/// The promise of an engine that seldom wins on a problem of this kind.
const LONG_SHOT: f64 = 1.0 / 16.0;
/// The share of an engine that can win, but is not made for the job at hand.
const OUTSIDER: f64 = 1.0 / 4.0;
/// The promise of a relaxation that is far from exact, until it has to guess.
const LOOSE_RELAXATION: f64 = 1.0 / 3.0;
/// The promise of a cache that has not been asked yet.
const UNTRIED_CACHE: f64 = 1.0 / 2.0;
/// A tree search that will not finish can only be lucky, and `restart` is that more often.
const LOST_TREE: f64 = 1.0 / 6.0;

fn is_sparse(size: Size) -> bool {
    size.entries <= SPARSE_ENTRIES_PER_ITEM * size.items
}

/// How likely an engine is to win, from its kind and from what its cache has seen.
fn promise(own: Standing, size: Size) -> f64 {
    let is_narrow = |bits: u32| bits <= NARROW_BITS && NARROW_PART * bits as usize <= size.items;
    match own.method {
        Method::Walk(Walker::Dlx | Walker::Bitset | Walker::Restart) => 1.0,
        Method::Walk(Walker::Sat) if is_sparse(size) => 1.0,
        Method::Walk(Walker::Sat) if size.options <= DENSE_OPTIONS_PER_ITEM * size.items => {
            OUTSIDER
        }
        // The relaxation refutes at the root, or seldom at all.
        Method::Walk(Walker::Simplex) if !own.has_guessed => {
            if size.entries <= MATCHING_ITEMS_PER_OPTION * size.options {
                1.0
            } else {
                LOOSE_RELAXATION
            }
        }
        Method::Walk(Walker::Sat | Walker::Simplex) => LONG_SHOT,
        Method::Memo(_) if own.widest_bits.is_some_and(is_narrow) => 1.0,
        Method::Memo(_) => {
            own.hit_rate.map_or(UNTRIED_CACHE, |rate| (rate / GOOD_HIT_RATE).clamp(LONG_SHOT, 1.0))
        }
    }
}

/// The engine that seems nearest to the end of a count, and each one's share.
pub(super) fn shares_of_count(standings: &[Standing], size: Size) -> (usize, Vec<f64>) {
    let most_found = standings.iter().fold(0.0f64, |most, own| most.max(own.found));
    let is_telling = most_found >= TELLING_COVERS;
    let rate = |own: &Standing| own.found / (own.spent as f64).max(1.0);
    let fastest = (0..standings.len())
        .rev()
        .max_by(|&a, &b| rate(&standings[a]).total_cmp(&rate(&standings[b])));
    let leader = fastest.filter(|_| is_telling).unwrap_or(0);
    let best = standings[leader];
    let expected = standings[0].expected();
    let share = |(index, &own): (usize, &Standing)| {
        let is_on_trial = (own.spent as f64) < TRIAL_OF_COUNT * expected;
        let speed = if is_telling { rate(&own) / rate(&best) } else { 1.0 };
        match (own.method, best.method) {
            _ if index == leader => 1.0,
            // A cache speeds a count up as it fills, so a slow start says little.
            (Method::Memo(_), Method::Memo(_)) => {
                promise(own, size) * if own.method == MEMOS[0] { 1.0 } else { OUTSIDER }
            }
            (Method::Memo(_), _) if is_on_trial => {
                promise(own, size) * (speed * speed).max(SLOW_START)
            }
            (Method::Memo(_), _) => speed * speed * f64::from(is_telling) * promise(own, size),
            // Covers may be scarce where it is, so its own guess counts too.
            _ if index == 0 => {
                (speed * speed).max(WITHIN_REACH * best.spent as f64 / expected).min(1.0)
            }
            _ if is_telling || most_found > FEW_COVERS => 0.0,
            _ if is_on_trial && own.method == SIMPLEX && most_found == 0.0 => promise(own, size),
            _ if is_on_trial => promise(own, size) * OUTSIDER,
            _ => 0.0,
        }
        .max(FLOOR)
    };
    (leader, standings.iter().enumerate().map(share).collect())
}

/// An engine's share of a listing, given how the plain tree search stands.
pub(super) fn share_of_listing(own: Standing, tree: Standing, size: Size) -> f64 {
    // `memo` can only show that there are no more covers.
    let weight = if matches!(own.method, Method::Memo(_)) { OUTSIDER } else { 1.0 };
    let is_lost = tree.spent > SETTLING_WORK && tree.fraction < HOPELESS_FRACTION;
    let weight = match own.method {
        _ if !is_sparse(size) => weight,
        SAT => weight,
        RESTART => RESTART_BESIDE_CLAUSES,
        _ if is_lost => weight * BESIDE_CLAUSES,
        _ => weight,
    };
    let share = if own.method == tree.method {
        if is_lost { weight * LOST_TREE } else { 1.0 }
    } else if (own.spent as f64) < weight * TRIAL_OF_LISTING * tree.expected() {
        weight * promise(own, size)
    } else {
        weight * promise(own, size) * LONG_SHOT
    };
    share.max(FLOOR)
}

pub(super) struct CostShares {
    pub simplex: f64,
    pub dlx: f64,
    /// Of all the engines that list, until there is a first cover.
    pub finders: f64,
}

/// `dlx` has far cheaper nodes and `simplex` far better bounds, and neither can tell early which
/// matters more. Without the relaxation's prices `dlx` seldom gets far.
pub(super) fn shares_of_cheapest(has_prices: bool) -> CostShares {
    const PRICED_DLX: f64 = 0.625;
    const UNPRICED_DLX: f64 = 0.125;
    let dlx = if has_prices { PRICED_DLX } else { UNPRICED_DLX };
    CostShares { simplex: 1.0, dlx, finders: OUTSIDER }
}
