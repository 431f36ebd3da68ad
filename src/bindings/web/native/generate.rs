//! New puzzles.

use std::ops::ControlFlow;

use quadrille::Budget;
use quadrille::sudoku::{Generator, Rating, Solver};
use serde::Deserialize;
use serde_json::json;

use crate::draft::{Draft, plain_rules};
use crate::{Failure, reply};

/// What to generate.
#[derive(Deserialize)]
pub struct Order {
    /// `givens` for the present rules; or else `plain`, `killer`, `jigsaw` or the name of a drawing.
    kind: String,
    /// That of a new board.
    size: String,
    /// The ends of the range of ratings. Either may be empty.
    least: String,
    most: String,
    seed: u64,
}

/// Replies with a draft, or with none if the budget runs out.
pub fn generate(present: &Draft, order: &Order, budget: Budget) -> Result<(), Failure> {
    let mut made = None;
    Solver::new().budget(budget).generate(&generator(present, order)?, 1, |puzzle| {
        made = Some(Draft::of(&puzzle));
        ControlFlow::Continue(())
    })?;
    reply(json!({ "draft": made }));
    Ok(())
}

fn generator(present: &Draft, order: &Order) -> Result<Generator, Failure> {
    let rules = if order.kind == "givens" {
        present.puzzle()?.rules().clone()
    } else {
        plain_rules(&order.size)?.build()?
    };
    let plain = Generator::new(&rules, order.seed);
    let generator = match order.kind.as_str() {
        "givens" | "plain" => plain,
        "killer" => plain.killer(),
        "jigsaw" => plain.jigsaw(),
        drawing => plain.draw(drawing.parse()?),
    };
    if order.least.is_empty() && order.most.is_empty() {
        return Ok(generator);
    }
    let least = if order.least.is_empty() { Rating::ZERO } else { order.least.parse()? };
    let most = if order.most.is_empty() { Rating::BEYOND } else { order.most.parse()? };
    Ok(generator.add_rating_band(least..=most))
}
