//! Every choice that `auto` makes between the general engines: each share and each threshold.
//!
//! Every engine that applies takes part in a [race](crate::runtime::race). This module says who
//! applies, and what share of a round each gets on the evidence so far. While an engine could still win, its
//! share is never below [`LEAST_SHARE`], so wrong evidence costs a constant factor and no more.
//!
//! All of it follows from the problem, the limit on memory and counted work. The clock, the
//! processor and the number of threads have no say in which cover comes first.

use num_bigint::BigUint;

use super::engines::bitset::{self, BITSET};
use super::engines::dlx::DLX;
use super::engines::local::LOCAL;
use super::engines::memo::{FIXED_MEMO, FREE_MEMO};
use super::engines::parity::PARITY;
use super::engines::restart::RESTART;
use super::engines::sat::SAT;
use super::engines::simplex::SIMPLEX;
use super::engines::{Kind, Method};
use super::model::{Matrix, Size};
use super::symmetry::Effort;
use super::work::fillers::Gaps;
use crate::runtime::race::{CacheStanding, Contender, Entry, Shares};
use crate::runtime::{Halted, MIB, Meter, Settings};

// Who takes part.

/// The index of the tree search among the contenders of a count or a listing.
pub(super) const TREE: usize = 0;

/// A method that races against the tree search.
struct Rival {
    method: &'static Method,
    /// How likely it is to win, from 0 to 1. Its share is in proportion to this.
    promise: fn(&Evidence, Shape) -> f64,
}

/// The table of contenders. A row here enters a method in every race: to solve, check, list and
/// count, and for a first cover in a search for the cheapest. Earlier rows get memory first.
static RIVALS: &[Rival] = &[
    Rival { method: &RESTART, promise: promise_of_restart },
    Rival { method: &SAT, promise: promise_of_sat },
    Rival { method: &SIMPLEX, promise: promise_of_simplex },
    Rival { method: &PARITY, promise: promise_of_parity },
    Rival { method: &LOCAL, promise: promise_of_local },
    Rival { method: &FIXED_MEMO, promise: promise_of_memo },
    Rival { method: &FREE_MEMO, promise: promise_of_memo },
];

/// `bitset`'s tables past this size miss the cache so often that dancing links is faster.
const COMFORTABLE_TABLES: usize = 64 * MIB;

/// The most bytes of tables for which the tree search is `bitset`.
pub(super) fn most_table_bytes(settings: &Settings) -> usize {
    settings.memory().min(COMFORTABLE_TABLES)
}

/// The plain tree search. `bitset` and `dlx` walk much the same tree, so only one of them takes part.
pub(super) fn tree_search(size: Size, settings: &Settings) -> &'static Method {
    if (BITSET.table_bytes)(size) <= most_table_bytes(settings) { &BITSET } else { &DLX }
}

pub(super) fn rivals() -> impl Iterator<Item = &'static Method> {
    RIVALS.iter().map(|rival| rival.method)
}

/// The methods for a listing, in the order of their turns: the tree search, then its rivals.
pub(super) fn listers(matrix: &Matrix, settings: &Settings) -> Vec<&'static Method> {
    let mut methods = vec![tree_search(matrix.size(), settings)];
    methods.extend(rivals());
    methods
}

/// The methods for a count, in the order of their turns. `memo` is made for counting, so it comes
/// next after the tree search. A method that only finds covers cannot finish a count, and is left out.
pub(super) fn counters(matrix: &Matrix, settings: &Settings) -> Vec<&'static Method> {
    let mut methods = listers(matrix, settings);
    methods.retain(|method| !matches!(method.kind, Kind::Finder(_)));
    methods[1..].sort_by_key(|method| !method.is_memo());
    methods
}

// How promising each rival is.

/// The properties of the problem that the shares depend on.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    size: Size,
    multiples: Multiples,
}

/// How many of the primary items may be covered several times.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Multiples {
    None,
    /// Fewer than half, such as the pieces of a packing.
    Few,
    /// As in a design or a covering.
    Most,
}

impl Shape {
    pub fn of(matrix: &Matrix, size: Size) -> Self {
        let mut count = 0;
        if matrix.has_bounds() {
            count = (0..matrix.primaries).filter(|&item| matrix.bounds(item).most > 1).count();
        }
        let multiples = match count {
            0 => Multiples::None,
            _ if 2 * count < matrix.primaries => Multiples::Few,
            _ => Multiples::Most,
        };
        Self { size, multiples }
    }

    /// Whether it is like a design: a choice forces little, and covers are found by balancing counts.
    fn is_loose(self) -> bool {
        self.multiples == Multiples::Most && !is_sparse(self.size)
    }
}

/// What a contender has shown so far.
pub(super) struct Evidence {
    method: &'static Method,
    spent: u64,
    has_guessed: bool,
    /// The covers that it knows of.
    pub found: f64,
    /// Its guess at the part of its work that is done; 0 if it has no guess.
    pub fraction: f64,
    cache: Option<CacheStanding>,
}

impl Evidence {
    pub fn of(method: &'static Method, entry: &Entry<impl Contender>) -> Self {
        let standing = entry.standing();
        Self {
            method,
            spent: entry.account.spent,
            has_guessed: entry.has_guessed,
            found: standing.found_roughly(),
            fraction: standing.fraction,
            cache: standing.cache,
        }
    }

    /// The work that the contender expects to need in all.
    pub fn expected_work(&self) -> f64 {
        (self.spent as f64).max(1.0) / self.fraction
    }

    fn covers_per_work(&self) -> f64 {
        self.found / (self.spent as f64).max(1.0)
    }

    fn promise(&self, shape: Shape) -> f64 {
        match RIVALS.iter().find(|rival| rival.method == self.method) {
            Some(rival) => (rival.promise)(self, shape),
            None => 1.0,
        }
    }
}

/// The promise of an engine that seldom wins on a problem of this kind.
const LONG_SHOT: f64 = 1.0 / 16.0;
/// The share of an engine that can win, but is not made for the job at hand.
const OUTSIDER: f64 = 1.0 / 4.0;

/// Clauses propagate best where items have few options, as in a large Sudoku.
fn is_sparse(size: Size) -> bool {
    const SPARSE_ENTRIES_PER_ITEM: usize = 16;
    size.entries <= SPARSE_ENTRIES_PER_ITEM * size.items
}

fn promise_of_restart(_: &Evidence, shape: Shape) -> f64 {
    if shape.is_loose() { OUTSIDER } else { 1.0 }
}

fn promise_of_sat(_: &Evidence, Shape { size, multiples }: Shape) -> f64 {
    /// Clauses propagate poorly where items have more options than this, as in a packing.
    const DENSE_OPTIONS_PER_ITEM: usize = 12;
    if is_sparse(size) {
        1.0
    } else if multiples == Multiples::None && size.options <= DENSE_OPTIONS_PER_ITEM * size.items {
        OUTSIDER
    } else {
        LONG_SHOT
    }
}

fn promise_of_simplex(simplex: &Evidence, shape: Shape) -> f64 {
    /// With so few items to an option, as in matchings and rosters, the relaxation is nearly exact.
    const MATCHING_ITEMS_PER_OPTION: usize = 3;
    /// The promise of a relaxation that is far from exact.
    const LOOSE_RELAXATION: f64 = 1.0 / 3.0;
    let size = shape.size;
    if shape.is_loose() {
        // The relaxation is then a good guide to a cover.
        LOOSE_RELAXATION
    } else if simplex.has_guessed {
        // The relaxation refutes at the root, or seldom at all.
        LONG_SHOT
    } else if size.entries <= MATCHING_ITEMS_PER_OPTION * size.options {
        1.0
    } else {
        LOOSE_RELAXATION
    }
}

fn promise_of_parity(parity: &Evidence, Shape { size, .. }: Shape) -> f64 {
    /// A few primes take this much on a problem with a hundred items or so.
    const TRIAL_WORK_PER_ENTRY: u64 = 100;
    // It refutes few problems, but a search of one of those might never end.
    if parity.spent < TRIAL_WORK_PER_ENTRY * size.entries as u64 {
        OUTSIDER
    } else {
        LONG_SHOT / 2.0
    }
}

fn promise_of_local(local: &Evidence, shape: Shape) -> f64 {
    /// Where a local search succeeds at all, it mostly does so within this work.
    const TRIAL_WORK_PER_ENTRY: u64 = 4000;
    /// What it keeps of its promise if it has found no cover by then.
    const AFTER_FAILED_TRIAL: f64 = 1.0 / 2.0;
    // A local search makes no use of what a choice forces.
    let promise = match shape.multiples {
        Multiples::Most if shape.is_loose() => 1.0,
        Multiples::Most => OUTSIDER,
        Multiples::Few | Multiples::None => LONG_SHOT,
    };
    let is_on_trial = local.spent < TRIAL_WORK_PER_ENTRY * shape.size.entries as u64;
    if is_on_trial || local.found > 0.0 { promise } else { promise * AFTER_FAILED_TRIAL }
}

fn promise_of_memo(memo: &Evidence, Shape { size, .. }: Shape) -> f64 {
    /// A frontier of at most this many bits, and this part of all items, marks a board that it may suit.
    const NARROW_BITS: u32 = 64;
    const NARROW_PART: usize = 3;
    /// A cache that knows this part of all subproblems has its whole share.
    const GOOD_HIT_RATE: f64 = 0.25;
    /// The promise of a cache that has not been asked yet.
    const UNTRIED_CACHE: f64 = 1.0 / 2.0;
    let Some(cache) = memo.cache else { return UNTRIED_CACHE };
    let is_narrow = |bits: u32| bits <= NARROW_BITS && NARROW_PART * bits as usize <= size.items;
    if cache.widest_bits.is_some_and(is_narrow) {
        1.0
    } else {
        (cache.hit_rate / GOOD_HIT_RATE).clamp(LONG_SHOT, 1.0)
    }
}

// The shares of a count.

/// The least share of a round, where the most is 1.
const LEAST_SHARE: f64 = 1.0 / 256.0;
/// A rival is on *trial*, with a large share, until it has had this part of the work that the tree
/// search expects to need. So it wins soon if it is far better, and costs little if it is not.
const TRIAL_OF_COUNT: f64 = 1.0 / 64.0;
/// What a `memo` on trial keeps of its share however slowly it finds covers at first.
const SLOW_START: f64 = 1.0 / 8.0;
/// With this many covers, the rates at which engines find them say more than their guesses.
const TELLING_COVERS: f64 = 64.0;
/// The tree search keeps its whole share if it expects to need no more than this times the leader's work.
const WITHIN_REACH: f64 = 4.0;
/// With more covers than this, a count is no job for the engines that look for a few.
const FEW_COVERS: f64 = 16.0;

/// The leader is the contender that finds covers fastest, or the tree search until there are
/// enough covers to tell. The others get less, the slower they are.
pub(super) fn shares_of_count(contenders: &[Evidence], shape: Shape) -> Shares {
    let most_found = contenders.iter().map(|contender| contender.found).fold(0.0, f64::max);
    let are_rates_telling = most_found >= TELLING_COVERS;
    let leader = if are_rates_telling { fastest(contenders) } else { TREE };
    let best = &contenders[leader];
    let expected_work = contenders[TREE].expected_work();

    let share = |index: usize, contender: &Evidence| {
        let promise = contender.promise(shape);
        let is_on_trial = (contender.spent as f64) < TRIAL_OF_COUNT * expected_work;
        let speed = if are_rates_telling {
            contender.covers_per_work() / best.covers_per_work()
        } else {
            1.0
        };
        let by_speed = speed * speed;
        if index == leader {
            1.0
        } else if contender.method.is_memo() {
            // A cache speeds a count up as it fills, so a slow start says little.
            if best.method.is_memo() {
                if contender.method == &FIXED_MEMO { promise } else { promise * OUTSIDER }
            } else if is_on_trial {
                promise * by_speed.max(SLOW_START)
            } else if are_rates_telling {
                promise * by_speed
            } else {
                0.0
            }
        } else if index == TREE {
            // Covers may be scarce where the tree search is, so its guess at its work counts too.
            by_speed.max(WITHIN_REACH * best.spent as f64 / expected_work).min(1.0)
        } else if contender.method == &PARITY {
            if is_on_trial { promise } else { 0.0 }
        } else if most_found > FEW_COVERS || !is_on_trial {
            0.0
        } else if contender.method == &SIMPLEX && most_found == 0.0 {
            // It may yet show that there is no cover.
            promise
        } else {
            promise * OUTSIDER
        }
    };
    let mut of_entries = Vec::new();
    for (index, contender) in contenders.iter().enumerate() {
        let is_out = most_found > 0.0 && contender.method == &PARITY;
        of_entries.push(if is_out { 0.0 } else { share(index, contender).max(LEAST_SHARE) });
    }
    Shares { of_entries, leader }
}

/// The first of the contenders that find covers fastest.
fn fastest(contenders: &[Evidence]) -> usize {
    let mut fastest = 0;
    for (index, contender) in contenders.iter().enumerate() {
        if contender.covers_per_work() > contenders[fastest].covers_per_work() {
            fastest = index;
        }
    }
    fastest
}

/// Whether this share of a count shows a `memo` that may still take the lead.
pub(super) fn is_promising_memo(method: &Method, share: f64) -> bool {
    method.is_memo() && share >= SLOW_START
}

// The shares of a listing.

/// A rival in a listing is on trial until it has had this part of the tree search's expected work.
const TRIAL_OF_LISTING: f64 = 1.0 / 8.0;
/// A tree search that has done less than this part after this much work is not expected to finish.
const HOPELESS_FRACTION: f64 = 1e-3;
const SETTLING_WORK: u64 = 1_000_000;
/// A tree search that will not finish can only be lucky, and `restart` is that more often.
const HOPELESS_TREE: f64 = 1.0 / 6.0;
/// In a sparse problem `sat` is as lucky as `restart`, and learns as well.
const RESTART_BESIDE_CLAUSES: f64 = 1.0 / 16.0;
/// What the others keep of their shares there, once the tree search is not expected to finish.
const BESIDE_CLAUSES: f64 = 1.0 / 4.0;

/// The share of each contender in a listing. The first is the plain tree search.
pub(super) fn shares_of_listing(contenders: &[Evidence], shape: Shape) -> Vec<f64> {
    let has_cover = contenders.iter().any(|contender| contender.found > 0.0);
    let share = |contender: &Evidence| {
        if has_cover && contender.method == &PARITY {
            0.0
        } else {
            share_of_listing(contender, &contenders[TREE], shape)
        }
    };
    contenders.iter().map(share).collect()
}

fn share_of_listing(contender: &Evidence, tree: &Evidence, shape: Shape) -> f64 {
    let size = shape.size;
    let is_tree_hopeless = tree.spent > SETTLING_WORK && tree.fraction < HOPELESS_FRACTION;
    // `memo` can only show that there are no more covers.
    let mut weight = if contender.method.is_memo() { OUTSIDER } else { 1.0 };
    if is_sparse(size) && contender.method == &RESTART {
        weight = RESTART_BESIDE_CLAUSES;
    } else if is_sparse(size) && is_tree_hopeless && ![&SAT, &PARITY].contains(&contender.method) {
        // Clauses are helpless against an argument by parity, so that keeps its share.
        weight *= BESIDE_CLAUSES;
    }
    let is_on_trial = (contender.spent as f64) < weight * TRIAL_OF_LISTING * tree.expected_work();
    let share = if contender.method == tree.method {
        // Among several copies of each piece, the tree search is lucky as often as `restart` is.
        if is_tree_hopeless && shape.multiples != Multiples::Few {
            weight * HOPELESS_TREE
        } else {
            1.0
        }
    } else if is_on_trial {
        weight * contender.promise(shape)
    } else {
        weight * contender.promise(shape) * LONG_SHOT
    };
    share.max(LEAST_SHARE)
}

/// To pass no cover on twice, all must be kept. So once a rival has met covers of this many
/// options, it lists the rest alone.
pub(super) const OPTIONS_BEFORE_RIVAL_GOES_ALONE: u64 = 1 << 18;
/// The tree search lists fastest and on all threads, so it goes alone far sooner.
pub(super) const OPTIONS_BEFORE_TREE_GOES_ALONE: u64 = 1 << 12;
/// Covers may be large, and it takes a few to show that more will come.
pub(super) const COVERS_BEFORE_GOING_ALONE: u64 = 16;

/// The nodes that the tree search of an iterator has to itself before a race looks for the first
/// cover, beside those of one path.
pub(super) const NODES_BEFORE_LAZY_RACE: u64 = 1 << 12;

/// Links are tried before `bitset` on an easy question only if its tables take this many times as
/// long to set up.
pub(super) const LEAST_SAVING_OF_LINKS: u64 = 4;

// The shares of a search for the cheapest covers. `dlx` has far cheaper nodes and `simplex` far
// better bounds, and neither can tell early which matters more, so these shares are fixed.

pub(super) const SIMPLEX_SHARE_OF_CHEAPEST: f64 = 1.0;
pub(super) const PRICED_DLX_SHARE_OF_CHEAPEST: f64 = 0.625;
/// Without the relaxation's prices `dlx` seldom gets far.
pub(super) const UNPRICED_DLX_SHARE_OF_CHEAPEST: f64 = 0.125;
/// For all the engines that list, until there is a first cover.
pub(super) const FIRST_COVER_SHARE_OF_CHEAPEST: f64 = OUTSIDER;

/// Beside `dlx`, `simplex` and the local search each take part only if they fit in this part of the memory.
pub(super) const SIMPLEX_PART_OF_MEMORY: usize = 2;
pub(super) const POLISHING_PART_OF_MEMORY: usize = 8;
/// The engines that look for a first cover share this part of the memory.
pub(super) const FIRST_COVER_PART_OF_MEMORY: usize = 2;

/// The share of the local search, which has `spent` so much, and had spent `at_last_success` when it
/// last found a cheaper cover.
pub(super) fn polishing_share_of_cheapest(shape: Shape, spent: u64, at_last_success: u64) -> f64 {
    /// It has this much work to show that it can improve a cover.
    const TRIAL_WORK_PER_ENTRY: u64 = 500;
    /// Each success tends to take longer than the last, by up to this factor.
    const PATIENCE: u64 = 4;
    /// What it keeps of its promise once the next success is overdue.
    const WHEN_OVERDUE: f64 = 1.0 / 8.0;
    // Where items are covered once, hardly any few flips lead from one cover to another.
    let promise = if shape.multiples == Multiples::Most { 1.0 } else { LONG_SHOT };
    let trial = TRIAL_WORK_PER_ENTRY * shape.size.entries as u64;
    if spent < trial + PATIENCE * at_last_success { promise } else { promise * WHEN_OVERDUE }
}

// When a search starts over without the options that no cover has.

/// A search that outlasts this work is worth pruning, which may then take several times as much.
const WORK_PER_ENTRY_BEFORE_PRUNING: u64 = 40;
const PRUNING_WORK_PER_ENTRY: u64 = 300;
/// However small the problem, a search that ends within this is too short to gain.
const LEAST_WORK_BEFORE_PRUNING: u64 = 200_000;
/// It starts over if at least this part of the options can go.
const PRUNED_PART: usize = 8;

pub(super) fn work_before_pruning(matrix: &Matrix, settings: &Settings) -> u64 {
    let by_size = WORK_PER_ENTRY_BEFORE_PRUNING * matrix.entry_count() as u64;
    settings.shortened(by_size + LEAST_WORK_BEFORE_PRUNING)
}

/// Options that no cover has; none unless they are enough to be worth starting over for.
pub(super) fn options_to_prune(
    matrix: &Matrix,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<u32>, Halted> {
    if tree_search(matrix.size(), settings) != &BITSET {
        return Ok(Vec::new());
    }
    let work = PRUNING_WORK_PER_ENTRY * matrix.entry_count() as u64;
    let blocking = bitset::blocking_options(matrix, work, meter)?;
    Ok(if blocking.len() >= matrix.options() / PRUNED_PART { blocking } else { Vec::new() })
}

// When a search starts over with fillers for the secondary items that stay empty.

/// Whether a search has met a cover yet.
#[derive(Clone, Copy)]
pub(super) enum Covers {
    NoneYet,
    Found,
}

impl Covers {
    pub fn of(found: &BigUint) -> Self {
        if *found == BigUint::ZERO { Self::NoneYet } else { Self::Found }
    }
}

/// Fillers prune the holes that a cover cannot afford, but each is one more choice on the way to it.
pub(super) fn are_fillers_worthwhile(gaps: &Gaps, covers: Covers) -> bool {
    /// Where covers are hard to find, it is enough that no more than this part of the items stays empty.
    const EMPTY_PART: u64 = 4;
    /// Where they are not, a cover must have this many pieces for each filler.
    const PIECES_PER_FILLER: u64 = 3;
    let fillers = u64::from(gaps.empty.most);
    match covers {
        Covers::NoneYet => fillers * EMPTY_PART <= gaps.optional_items as u64,
        Covers::Found => fillers * PIECES_PER_FILLER <= gaps.pieces,
    }
}

// When a count looks for symmetry, and starts over with it.

/// Where the first refinement shows that there is no symmetry, a look takes 20 to 40 per entry.
const WORK_PER_ENTRY_BEFORE_SYMMETRY: u64 = 600;
/// A look at this many entries takes less time than the first round, so it need not wait.
const ENTRIES_OF_SMALL_LOOK: usize = 1024;
/// The next look comes when the work so far has grown by this factor.
pub(super) const GROWTH_BETWEEN_LOOKS: u64 = 4;
/// A look that finds nothing has this part of the work so far, and as much as any small problem needs.
const PART_IN_VAIN: u64 = 32;
const WORK_OF_SMALL_LOOK: u64 = 200_000;
/// A look that does find symmetry has this many times the work so far if the tree search leads, and
/// this part of it if the tree search is behind.
const MULTIPLE_WHEN_LEADING: u64 = 2;
const PART_BEHIND_MEMO: u64 = 16;
/// The work that a leading tree search has to itself when it starts over, to show its new rate.
pub(super) const START_AFTER_SYMMETRY: u64 = 2_000_000;
/// The units must seem to take less than this part of the work that is left.
const PART_WORTH_STARTING_OVER: f64 = 0.75;

/// How the tree search stands in a count. Only the tree search gains by symmetry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TreePosition {
    Leading,
    Behind,
}

pub(super) fn work_before_symmetry(size: Size) -> u64 {
    let entries = (size.entries + size.items).saturating_sub(ENTRIES_OF_SMALL_LOOK);
    WORK_PER_ENTRY_BEFORE_SYMMETRY * entries as u64
}

pub(super) fn effort_for_symmetry(spent: u64, tree: TreePosition) -> Effort {
    let until_first_generator = spent / PART_IN_VAIN + WORK_OF_SMALL_LOOK;
    let if_found = match tree {
        TreePosition::Leading => MULTIPLE_WHEN_LEADING * spent,
        TreePosition::Behind => spent / PART_BEHIND_MEMO,
    };
    Effort { until_first_generator, most: until_first_generator + if_found }
}

/// Compares the part of the whole tree that a new start has with the part that is left.
pub(super) fn is_worth_starting_over(new_part: f64, part_left: f64) -> bool {
    new_part < PART_WORTH_STARTING_OVER * part_left
}

// How covers are sorted into classes.

/// Under a group up to this order, the engines meet all covers about as soon as an orderly search meets
/// one of each class, and they can use threads.
pub(super) const LARGEST_SIEVED_ORDER: u64 = 16;
/// Under a group up to this order, an orderly search saves too little to have a share of a count from
/// the start.
pub(super) const LARGEST_SMALL_ORDER: u64 = 128;
/// Up to this order, Burnside's lemma can afford a table of all the group's elements.
pub(super) const LARGEST_MEDIUM_ORDER: u64 = 1_000_000;
/// The orderly search has no turn in a count that is shorter than this.
pub(super) const WORK_BEFORE_ORDERLY_SEARCH: u64 = 1 << 21;
/// The orderly search has this part of the lemma's work where the group has a table of its elements.
pub(super) const ORDERLY_PART_BESIDE_TABLE: u64 = 2;
/// The lemma is slow without a table, so the orderly search then has this many times its work.
pub(super) const ORDERLY_MULTIPLE_WITHOUT_TABLE: u64 = 8;

// The shares of a proof.

/// The share of each method in the race for a proof.
pub(super) struct ProofShares {
    pub tree: f64,
    pub sat: f64,
    pub simplex: f64,
    pub parity: f64,
}

/// Only prices prune by cost. The others must meet every cover, and win only where those are few.
pub(super) const SHARES_OF_PROVING_OPTIMUM: ProofShares =
    ProofShares { tree: 0.125, sat: 0.125, simplex: 1.0, parity: 0.0 };

/// An argument by prices or by parity is mostly found soon or never. Parity can only show that there
/// is no cover.
pub(super) fn shares_of_proving_count(covers: usize) -> ProofShares {
    ProofShares { tree: 1.0, sat: 1.0, simplex: 0.5, parity: if covers == 0 { 0.25 } else { 0.0 } }
}
