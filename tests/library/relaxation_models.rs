//! Random problems whose linear relaxations are fractional, so that `simplex` needs its cuts, its rows
//! for colours or its symmetries. All are small enough for `Model::covers_by_backtracking`.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::cover_oracle::{Entry, Model, ModelOption};

pub const FAMILIES: [fn(&mut ChaCha8Rng) -> Model; 8] = [
    matching,
    vertex_cover,
    independent_set,
    facility_location,
    labelling,
    circulant,
    knapsacks,
    assignment,
];

fn plain(item: usize) -> Entry {
    Entry::plain(item)
}

fn coloured(item: usize, colour: u8) -> Entry {
    Entry { colour, ..plain(item) }
}

fn weighted(item: usize, weight: u32) -> Entry {
    Entry { weight, ..plain(item) }
}

fn option(entries: impl IntoIterator<Item = Entry>, cost: u64) -> ModelOption {
    let mut entries = Vec::from_iter(entries);
    entries.sort();
    ModelOption { entries, cost }
}

fn random_edges(rng: &mut ChaCha8Rng, vertices: usize, count: usize) -> Vec<[usize; 2]> {
    let mut edges = Vec::from_iter((0..vertices).flat_map(|b| (0..b).map(move |a| [a, b])));
    edges.shuffle(rng);
    edges.truncate(count);
    edges
}

/// The edges at a vertex, as items from `first` on.
fn edges_at(edges: &[[usize; 2]], vertex: usize, first: usize) -> impl Iterator<Item = Entry> {
    let incident = (0..edges.len()).filter(move |&edge| edges[edge].contains(&vertex));
    incident.map(move |edge| plain(first + edge))
}

/// Perfect matchings of a graph whose cheap edges form triangles.
pub fn matching(rng: &mut ChaCha8Rng) -> Model {
    let vertices = 2 * rng.random_range(4..8);
    let mut edges = random_edges(rng, vertices, 2 * vertices);
    edges.extend((0..vertices).flat_map(|b| (b / 3 * 3..b).map(move |a| [a, b])));
    let options = edges.into_iter().map(|[a, b]| {
        let least = if a / 3 == b / 3 { 0 } else { 10 };
        option([plain(a), plain(b)], least + rng.random_range(0..12))
    });
    Model { bounds: vec![(1, 1); vertices], items: vertices, options: options.collect() }
}

pub fn vertex_cover(rng: &mut ChaCha8Rng) -> Model {
    let vertices = rng.random_range(8..13);
    let edges = random_edges(rng, vertices, 5 * vertices / 2);
    let options = (0..vertices).map(|v| option(edges_at(&edges, v, 0), rng.random_range(5..9)));
    Model { bounds: vec![(1, 2); edges.len()], items: edges.len(), options: options.collect() }
}

/// Each vertex that stays out of the set has a cost.
pub fn independent_set(rng: &mut ChaCha8Rng) -> Model {
    let vertices = rng.random_range(9..15);
    let edges = random_edges(rng, vertices, 3 * vertices);
    let mut options = Vec::new();
    for vertex in 0..vertices {
        options.push(option(edges_at(&edges, vertex, vertices).chain([plain(vertex)]), 0));
        options.push(option([plain(vertex)], rng.random_range(5..12)));
    }
    Model { bounds: vec![(1, 1); vertices], items: vertices + edges.len(), options }
}

/// Each client is served by one of a few sites, whose colour says whether it is open.
pub fn facility_location(rng: &mut ChaCha8Rng) -> Model {
    let sites = rng.random_range(4..6);
    let primaries = sites + rng.random_range(5..8);
    let mut options = Vec::new();
    for site in 0..sites {
        options.push(option([plain(site), coloured(primaries + site, 1)], 0));
        let opening = rng.random_range(15..25);
        options.push(option([plain(site), coloured(primaries + site, 2)], opening));
    }
    for client in sites..primaries {
        for site in rand::seq::index::sample(rng, sites, 2) {
            let entries = [plain(client), coloured(primaries + site, 2)];
            options.push(option(entries, rng.random_range(0..6)));
        }
    }
    Model { bounds: vec![(1, 1); primaries], items: primaries + sites, options }
}

/// The vertices of a graph get colours, and each edge has a cost for most pairs of them.
pub fn labelling(rng: &mut ChaCha8Rng) -> Model {
    let vertices = rng.random_range(4..6);
    let edges = random_edges(rng, vertices, vertices + 1);
    let mut options = Vec::new();
    for (edge, &[a, b]) in edges.iter().enumerate() {
        for pair in 0..9 {
            let first = coloured(edges.len() + a, 1 + pair / 3);
            let second = coloured(edges.len() + b, 1 + pair % 3);
            if rng.random_bool(0.5) {
                options.push(option([plain(edge), first, second], rng.random_range(0..20)));
            }
        }
    }
    Model { bounds: vec![(1, 1); edges.len()], items: edges.len() + vertices, options }
}

/// All rotations of a few options on a circle of items. In some problems one option has a cost of its
/// own, so that the rotations keep the covers but not their costs.
pub fn circulant(rng: &mut ChaCha8Rng) -> Model {
    let items = rng.random_range(7..12);
    let mut options = Vec::new();
    for _ in 0..rng.random_range(2..4) {
        let size = rng.random_range(2..5);
        let base = rand::seq::index::sample(rng, items, size);
        let cost = size as u64 + rng.random_range(2..5);
        for turn in 0..items {
            options.push(option(base.iter().map(|item| plain((item + turn) % items)), cost));
        }
    }
    if rng.random_bool(0.3) {
        options[rng.random_range(0..items)].cost -= 1;
    }
    Model { bounds: vec![(1, rng.random_range(1..3)); items], items, options }
}

/// The cheapest set of options that meets a few demands. Some problems have weights of 28 bits.
pub fn knapsacks(rng: &mut ChaCha8Rng) -> Model {
    let items = rng.random_range(1..4);
    let heaviest = if rng.random_bool(0.3) { 1 << 28 } else { 30 };
    let mut options = Vec::new();
    for _ in 0..rng.random_range(8..13) {
        let entries = (0..items).map(|item| weighted(item, rng.random_range(1..heaviest)));
        options.push(option(Vec::from_iter(entries), rng.random_range(10..30)));
    }
    Model { bounds: vec![(2 * heaviest, rng.random_range(3..6) * heaviest); items], items, options }
}

/// Jobs go to three agents, each of which has little room.
pub fn assignment(rng: &mut ChaCha8Rng) -> Model {
    let jobs = rng.random_range(6..9);
    let mut options = Vec::new();
    for job in 0..jobs {
        for agent in jobs..jobs + 3 {
            let size = rng.random_range(5..25);
            let cost = u64::from(30 - size) + rng.random_range(0..10);
            options.push(option([plain(job), weighted(agent, size)], cost));
        }
    }
    let mut bounds = vec![(1, 1); jobs];
    bounds.extend([(0, 5 * jobs as u32); 3]);
    Model { bounds, items: jobs + 3, options }
}
