//! No cut removes a cover. The public API shows only the cheapest covers, so it cannot test this.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::cover::engines::simplex::basis::Round;
use crate::cover::engines::simplex::dual::Step;
use crate::cover::engines::simplex::{Aim, Relaxation};
use crate::cover::model::{Bounds, Matrix, PLAIN};
use crate::runtime::Budget;

const PRIMARIES: usize = 7;
const OPTIONS: usize = 16;
const ALLOWANCE: u64 = 1 << 30;

/// Every third matrix has weights, which are huge in some, and every other has colours.
fn random_matrix(rng: &mut ChaCha8Rng, case: u32) -> Matrix {
    let heaviest = [1, 1, 9, 1, 1, 1 << 28][case as usize % 6];
    let mut matrix = Matrix::new(PRIMARIES, 2);
    for item in 0..PRIMARIES {
        let least = rng.random_range(0..=heaviest);
        let most = least.max(heaviest) + rng.random_range(0..=heaviest);
        matrix.set_bounds(item, Bounds { least, most });
    }
    let mut items = Vec::from_iter(0..PRIMARIES as u32);
    for _ in 0..OPTIONS {
        items.shuffle(rng);
        for &item in &items[..rng.random_range(2..4)] {
            matrix.push_weighted(item, rng.random_range(1..=heaviest));
        }
        if case % 4 < 2 && rng.random_bool(0.6) {
            matrix.push(PRIMARIES as u32 + rng.random_range(0..2), rng.random_range(0..4));
        }
        matrix.end_option(rng.random_range(0..30));
    }
    matrix
}

/// Each cover is a set of bits.
fn covers(matrix: &Matrix) -> Vec<u32> {
    let mut partial = vec![(0, [0; PRIMARIES], [None; 2])];
    for option in 0..OPTIONS {
        for index in 0..partial.len() {
            let (set, mut uses, mut colours) = partial[index];
            let mut fits = true;
            for ((item, weight), (_, colour)) in
                matrix.weights_of(option).zip(matrix.entries_of(option))
            {
                let item = item as usize;
                if item < PRIMARIES {
                    uses[item] += weight;
                    fits &= uses[item] <= matrix.bounds(item).most;
                } else if let Some(before) = colours[item - PRIMARIES].replace(colour) {
                    fits &= before == colour && colour != PLAIN;
                }
            }
            if fits {
                partial.push((set | 1 << option, uses, colours));
            }
        }
    }
    partial
        .retain(|(_, uses, _)| (0..PRIMARIES).all(|item| uses[item] >= matrix.bounds(item).least));
    partial.into_iter().map(|(set, ..)| set).collect()
}

/// The cuts of each method.
fn all_cuts(
    simplex: &mut Simplex,
    position: &mut Propagator,
    meter: &mut Meter,
) -> Result<[Vec<Violated>; 5], Halted> {
    let point = Point::new(simplex, position, meter)?;
    Ok([
        colours::separate(&simplex.program, &point, meter)?,
        zero_half::separate(&simplex.program, &point, ALLOWANCE, meter)?,
        knapsack::separate(&simplex.program, &point, ALLOWANCE, meter)?,
        cliques::separate(simplex, &point, position, ALLOWANCE, meter)?,
        gomory::separate(simplex, &point, ALLOWANCE, meter)?,
    ])
}

#[test]
fn every_cover_of_a_node_meets_its_cuts() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let meter = &mut Meter::start(&Budget::new());
    let mut checked = [0; 5];
    for case in 0..1500 {
        let matrix = random_matrix(&mut rng, case);
        let mut covers = covers(&matrix);
        let relaxation =
            Arc::new(Relaxation::new(&matrix, Aim::LeastCost, 1 << 30, meter).unwrap());
        let mut position = Propagator::new(&relaxation.tables);
        let mut basis = None;
        for round in 0..6 {
            if covers.is_empty() {
                break;
            }
            assert!(position.propagate().is_ok());
            let mut simplex = Simplex::new(&relaxation, &position, basis.as_ref(), meter).unwrap();
            // Some programs stay unsolved, which must do no harm.
            for _ in 0..if case % 5 == 0 { 4 } else { 100 } {
                if simplex.step(meter).unwrap() != Step::Improved {
                    break;
                }
            }
            let found = all_cuts(&mut simplex, &mut position, meter).unwrap();
            for (method, cuts) in found.iter().enumerate() {
                for Violated { cut, .. } in cuts {
                    for cover in &covers {
                        let terms = cut.terms.iter().filter(|(option, _)| cover >> option & 1 == 1);
                        let sum: i64 = terms.map(|&(_, coefficient)| i64::from(coefficient)).sum();
                        assert!(sum <= cut.most, "{method} {cut:?} {cover:b} {matrix:?}");
                    }
                    checked[method] += 1;
                }
            }
            let cuts = deepest(found.into_iter().flatten().collect(), 30);
            basis = Some(simplex.basis().with_cuts(cuts, Round::Tightening));
            let option = rng.random_range(0..OPTIONS as u32);
            if round % 2 == 1 && position.is_live(option) {
                let is_taken = covers[0] >> option & 1;
                covers.retain(|cover| cover >> option & 1 == is_taken);
                match is_taken {
                    0 => position.exclude(option),
                    _ => position.take(option),
                }
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 200), "{checked:?}");
}
