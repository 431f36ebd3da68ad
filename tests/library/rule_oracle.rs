//! Random houses, cages and rules for the whole grid, and a search that knows only their definitions.

use quadrille::sudoku::{Cell, Rules, RulesBuilder, Variant};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

type Place = (usize, usize);

/// Says whether the values so far, with 0 for a blank, can still keep a rule.
pub type Check = Box<dyn Fn(&dyn Fn(Place) -> usize) -> bool>;

fn places(side: usize) -> impl Iterator<Item = Place> + Clone {
    (0..side * side).map(move |index| (index / side, index % side))
}

/// Cells that are `related` must not be in `conflict`.
fn pairs(
    side: usize,
    related: impl Fn(Place, Place) -> bool,
    conflict: fn(usize, usize) -> bool,
) -> Check {
    let all = places(side).flat_map(|a| places(side).map(move |b| (a, b)));
    let pairs = Vec::from_iter(all.filter(|&(a, b)| a < b && related(a, b)));
    Box::new(move |at| pairs.iter().all(|&(a, b)| at(a) * at(b) == 0 || !conflict(at(a), at(b))))
}

fn differ(side: usize, related: impl Fn(Place, Place) -> bool) -> Check {
    pairs(side, related, |a, b| a == b)
}

/// Adds rule number `kind` to the plan, and its definition to the checks.
fn add_rule(
    kind: usize,
    side: usize,
    plan: RulesBuilder,
    checks: &mut Vec<Check>,
    rng: &mut ChaCha8Rng,
) -> RulesBuilder {
    let steps = |a: Place, b: Place| (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    let all = Vec::from_iter(places(side));
    let size = rng.random_range(1..=side);
    let some = Vec::from_iter(all.sample(rng, size).copied());
    let cells = some.iter().map(|&(row, column)| Cell::new(row, column));
    let first = some[0];
    let among = differ(side, |a, b| some.contains(&a) && some.contains(&b));
    let (plan, check): (_, Check) = match kind {
        0 => (plan.variant(Variant::MainDiagonal), differ(side, |a, b| a.0 == a.1 && b.0 == b.1)),
        1 => (
            plan.variant(Variant::AntiDiagonal),
            differ(side, |a, b| a.0 + a.1 == side - 1 && b.0 + b.1 == side - 1),
        ),
        2 => (
            plan.variant(Variant::AntiKnight),
            differ(side, |a, b| steps(a, b).0 * steps(a, b).1 == 2),
        ),
        3 => (plan.variant(Variant::AntiKing), differ(side, |a, b| steps(a, b) == (1, 1))),
        4 => (
            plan.variant(Variant::NonConsecutive),
            pairs(side, |a, b| steps(a, b).0 + steps(a, b).1 == 1, |a, b| a.abs_diff(b) == 1),
        ),
        5 => (
            plan.odd(Cell::new(first.0, first.1)),
            Box::new(move |at| at(first) == 0 || at(first) % 2 == 1),
        ),
        6 => (plan.even(Cell::new(first.0, first.1)), Box::new(move |at| at(first) % 2 == 0)),
        7 => (plan.extra_region(cells), among),
        8 => (plan.cage(cells, None), among),
        9 if side == 4 => (
            plan.variant(Variant::Windoku),
            differ(4, |a, b| [a.0, a.1, b.0, b.1].iter().all(|line| (1..3).contains(line))),
        ),
        _ => {
            let sum = size * (side + 1) / 2 + rng.random_range(0..2);
            let some = some.clone();
            checks.push(among);
            (
                plan.cage(cells, Some(sum as u32)),
                Box::new(move |at| {
                    some.iter().any(|&p| at(p) == 0)
                        || some.iter().map(|&p| at(p)).sum::<usize>() == sum
                }),
            )
        }
    };
    checks.push(check);
    plan
}

/// Random rules of every kind, and the checks that define them.
pub fn random_rules(rng: &mut ChaCha8Rng, side: usize) -> (Rules, Vec<Check>) {
    let mut checks = vec![differ(side, |a, b| a.0 == b.0 || a.1 == b.1)];
    let mut plan = Rules::builder(side);
    match rng.random_range(0..5) {
        0 => plan = plan.variant(Variant::Latin),
        kind if kind == 1 || side == 5 => {
            // Rows that are wound on by one cell.
            let label = |(row, column): Place| (row * side + column + 1) / side % side;
            plan = plan.jigsaw(places(side).map(|place| Some(label(place) as u16)));
            checks.push(differ(side, |a, b| label(a) == label(b)));
        }
        kind => {
            let (high, wide) = if kind == 2 { (side / 2, 2) } else { (2, side / 2) };
            plan = plan.boxes(high, wide);
            checks.push(differ(side, |a, b| (a.0 / high, a.1 / wide) == (b.0 / high, b.1 / wide)));
            if kind == 4 {
                plan = plan.variant(Variant::Disjoint);
                checks.push(differ(side, |a, b| {
                    (a.0 % high, a.1 % wide) == (b.0 % high, b.1 % wide)
                }));
            }
        }
    }
    for _ in 0..rng.random_range(0..4) {
        plan = add_rule(rng.random_range(0..13), side, plan, &mut checks, rng);
    }
    (plan.build().unwrap(), checks)
}

/// Adds to `found` every way to fill the blanks that passes the checks, in ascending order.
pub fn brute_force(values: &mut Vec<u8>, side: usize, checks: &[Check], found: &mut Vec<Vec<u8>>) {
    let value_at = |(row, column): Place| usize::from(values[row * side + column]);
    if !checks.iter().all(|check| check(&value_at)) {
        return;
    }
    let Some(cell) = values.iter().position(|&value| value == 0) else {
        found.push(values.clone());
        return;
    };
    for value in 1..=side as u8 {
        values[cell] = value;
        brute_force(values, side, checks, found);
    }
    values[cell] = 0;
}
