//! Proofs for VeriPB, as two texts.

use quadrille::cover::Problem;
use quadrille::sudoku::Puzzle;
use quadrille::{Budget, ProofTexts};
use serde_json::json;

use crate::{Failure, reply};

/// Each text is copied several times on its way to a download, and the library's memory ends at 4 GiB.
const MEMORY: usize = 256 << 20;

pub fn of_puzzle(puzzle: &Puzzle, budget: Budget) -> Result<(), Failure> {
    let mut texts = ProofTexts::default();
    let verdict = puzzle.prover().budget(budget).memory(MEMORY).check(&mut texts)?.value;
    reply_with(&count_claim(usize::from(verdict.is_unique())), texts);
    Ok(())
}

/// Proves the least cost if options have costs, and else the number of covers.
pub fn of_cover(problem: &Problem, budget: Budget) -> Result<(), Failure> {
    let mut texts = ProofTexts::default();
    let prover = problem.prover().budget(budget).memory(MEMORY);
    let claim = if problem.options().any(|option| option.cost() != 0) {
        match prover.cheapest(&mut texts)?.value.solution() {
            Some(cover) => format!("the least cost is {}", cover.decimal_cost()),
            None => count_claim(0),
        }
    } else {
        count_claim(prover.count(&mut texts)?.value.unwrap_or_default().len())
    };
    reply_with(&claim, texts);
    Ok(())
}

fn count_claim(count: usize) -> String {
    match count {
        0 => "there is no solution".into(),
        1 => "there is no solution but the one that the formula lists".into(),
        _ => format!("there are no solutions but the {count} that the formula lists"),
    }
}

/// Without a complete proof, nothing is claimed.
fn reply_with(claim: &str, ProofTexts { formula, proof }: ProofTexts) {
    if proof.is_empty() {
        reply(json!({ "proved": null }));
    } else {
        reply(json!({ "proved": { "claim": claim, "formula": formula, "proof": proof } }));
    }
}
