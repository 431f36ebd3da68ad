//! Random problems on which parity, the local search and fillers come into play.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::cover_oracle::{Entry, Model, ModelOption};

pub const FAMILIES: [fn(&mut ChaCha8Rng) -> Model; 4] =
    [residues, charges, multiplicities, packing];

fn option_of(items: impl IntoIterator<Item = usize>, rng: &mut ChaCha8Rng) -> ModelOption {
    let entries = items.into_iter().map(Entry::plain).collect();
    ModelOption { entries, cost: rng.random_range(0..20) }
}

/// The model with each option several times. If every option has an item that is covered at most once,
/// that multiplies a search's work without changing whether there is a cover.
pub fn with_copies(model: &Model, copies: usize) -> Model {
    let copy =
        |option: &ModelOption| ModelOption { entries: option.entries.clone(), cost: option.cost };
    let options = (0..copies).flat_map(|_| model.options.iter().map(copy)).collect();
    Model { bounds: model.bounds.clone(), items: model.items, options }
}

/// Each item has a hidden residue, and those of each option add up to 0. Now and then one option
/// breaks the rule, and so spoils the argument.
pub fn residues(rng: &mut ChaCha8Rng) -> Model {
    let modulus = *[2, 3, 4, 5, 8, 9].choose(rng).unwrap();
    let items = rng.random_range(14..20);
    let mut residues = Vec::from_iter((0..items).map(|_| rng.random_range(0..modulus)));
    residues[..2].fill(0);
    let mut options = Vec::new();
    for _ in 0..rng.random_range(3..6) * items * modulus {
        let size = rng.random_range(2..5);
        let chosen = (0..items).sample(rng, size);
        if chosen.iter().map(|&item| residues[item]).sum::<usize>() % modulus == 0 {
            options.push(option_of(chosen, rng));
        }
    }
    if rng.random_ratio(1, 4) {
        options.push(option_of((0..items).sample(rng, 3), rng));
    }
    Model { bounds: vec![(1, 1); items], items, options }
}

fn charges(rng: &mut ChaCha8Rng) -> Model {
    let (model, _) = charges_on(2 * rng.random_range(4..9), rng);
    model
}

/// The edges of a random cubic graph have one of two colours, and each vertex wants an even or an odd
/// number of the first. Also tells whether there is a cover: each edge counts twice, so the number of odd
/// vertices must be even, unless an option leaves out an edge or a vertex may go without.
pub fn charges_on(vertices: usize, rng: &mut ChaCha8Rng) -> (Model, bool) {
    let half = vertices / 2;
    let mut chords = Vec::from_iter((0..vertices).map(|vertex| vertex % half));
    chords.shuffle(rng);
    let mut options = Vec::new();
    let mut total_charge = 0;
    for (vertex, chord) in chords.into_iter().enumerate() {
        let edges = [vertex, (vertex + 1) % vertices, vertices + chord];
        let charge = rng.random_range(0..2);
        total_charge += charge;
        for bits in (0..8u8).filter(|bits| bits.count_ones() % 2 == charge) {
            let mut option = option_of([vertex], rng);
            for (place, edge) in edges.into_iter().enumerate() {
                let colour = 1 + (bits >> place & 1);
                option.entries.push(Entry { item: vertices + edge, colour, weight: 1 });
            }
            options.push(option);
        }
    }
    let mut bounds = vec![(1, 1); vertices];
    let has_loophole = rng.random_ratio(1, 3);
    if has_loophole && rng.random() {
        options[0].entries.truncate(3);
    } else if has_loophole {
        bounds[1] = (0, 1);
    }
    (Model { bounds, items: 2 * vertices + half, options }, has_loophole || total_charge % 2 == 0)
}

/// A few items that are covered several times, some by weight, around a planted cover.
pub fn multiplicities(rng: &mut ChaCha8Rng) -> Model {
    let primaries = rng.random_range(5..9);
    let mut bounds = vec![(0, 0); primaries];
    let mut options = Vec::new();
    for _ in 0..rng.random_range(14..22) {
        let mut option = option_of((0..primaries).sample(rng, 3), rng);
        option.entries[0].weight = *[1, 1, 1, 2, 3].choose(rng).unwrap();
        if rng.random() {
            for entry in &option.entries {
                let sum = bounds[entry.item].0 + entry.weight;
                bounds[entry.item] = (sum, sum + rng.random_range(0..2));
            }
        }
        if rng.random_ratio(1, 4) {
            let colour = rng.random_range(0..3);
            option.entries.push(Entry {
                item: primaries + rng.random_range(0..2),
                colour,
                weight: 1,
            });
        }
        options.push(option);
    }
    Model { bounds, items: primaries + 2, options }
}

/// Pieces that nearly fill a board, most of whose cells may stay empty.
pub fn packing(rng: &mut ChaCha8Rng) -> Model {
    let pieces = rng.random_range(2..5);
    let sizes = Vec::from_iter((0..pieces).map(|_| rng.random_range(2..4)));
    let mut bounds = Vec::new();
    let mut area = 0;
    for size in &sizes {
        let copies = rng.random_range(1..3);
        area += size * copies as usize;
        bounds.push((copies, copies + u32::from(rng.random_ratio(1, 5))));
    }
    let cells = area + rng.random_range(0..3);
    bounds.extend(vec![(1, 1); rng.random_range(0..4)]);
    let items = pieces + cells;
    let mut options = Vec::new();
    for (piece, &size) in sizes.iter().enumerate() {
        for _ in 0..rng.random_range(8..14) {
            let size = size + usize::from(rng.random_ratio(1, 10));
            let mut covered = (pieces..items).sample(rng, size);
            if !rng.random_ratio(1, 30) {
                covered.push(piece);
            }
            options.push(option_of(covered, rng));
        }
    }
    Model { bounds, items, options }
}
