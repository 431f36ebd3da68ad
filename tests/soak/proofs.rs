//! Proofs about random covers and puzzles, by a random method, each checked by VeriPB. A case is an accepted proof.

use quadrille::{Budget, ProofFiles, ProofMethod};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::judge::verdict_name;
use crate::proof_checker::{check_count, check_optimum};
use crate::tally::Tally;
use crate::{covers, variants};

/// A puzzle with more solutions takes the time of dozens.
const MOST_SOLUTIONS: usize = 300;

pub fn round(rng: &mut ChaCha8Rng, tally: &mut Tally) {
    let folder = tempfile::tempdir().unwrap();
    let files = &ProofFiles::named(folder.path().join("proof"));
    let method = *ProofMethod::ALL.choose(rng).unwrap();
    let shortening = *[1, 1 << 10, 1 << 20].choose(rng).unwrap();
    let budget = Budget::new().shorten_turns(shortening);
    let (case, count, checked) = if rng.random_ratio(1, 4) {
        let case = variants::Sources::new(rng).case(rng);
        let Some((puzzle, expected)) = case.filter(|case| case.1.len() <= MOST_SOLUTIONS) else {
            return;
        };
        let prover = puzzle.prover().method(method).budget(budget);
        let checked = check_count(&prover, &expected, |grid| grid.values().to_vec(), files);
        (puzzle.to_string(), expected.len(), checked)
    } else {
        let Some((model, expected)) = covers::case(rng) else { return };
        let problem = model.problem();
        let prover = problem.prover().method(method).budget(budget);
        let costs = Vec::from_iter(expected.iter().map(|set| model.cost(set)));
        let checked = match *[0, 0, 1, -1].choose(rng).unwrap() {
            0 => check_count(&prover, &expected, |cover| cover.options().to_vec(), files),
            sign => check_optimum(&prover, sign, &costs, files),
        };
        (format!("{model:?}"), expected.len(), checked)
    };
    match checked {
        Ok(Some(writer)) => {
            tally.case(verdict_name(count));
            tally.compared(writer, 1);
        }
        Ok(None) => tally.note("without an argument by parity", 1),
        Err(fault) => tally.disagree(format!("{method} on {case}: {fault}")),
    }
}
