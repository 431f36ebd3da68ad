//! What the page shows of a draft.

use quadrille::sudoku::{Geometry, Puzzle, Rule, Rules, Variant, fpuzzles_link};
use serde_json::{Value, json};

use crate::draft::{Draft, plain_rules};
use crate::{Failure, reply};

/// The key of f-puzzles' JSON under which the library reads a rule string.
const RULES_KEY: &str = "quadrille";

/// Replies with the draft of an empty board.
pub fn blank(size: &str) -> Result<(), Failure> {
    reply(json!(Draft::of(&Puzzle::empty(&plain_rules(size)?.build()?))));
    Ok(())
}

/// Replies with the picture and the parts of a draft, and with the draft in its one normal form.
pub fn draw(draft: &Draft) -> Result<(), Failure> {
    let puzzle = draft.puzzle()?;
    let rules = puzzle.rules();
    let geometry = rules.geometry();
    let mut normal = Draft::of(&puzzle);
    normal.about = draft.about.clone();
    normal.doubt = draft.doubt.clone();
    // The page writes in the pencil marks, or the true candidates in their place.
    let unmarked = draft.position.without_marks().under(rules)?;
    reply(json!({
        "draft": normal,
        "svg": unmarked.with_alphabet(draft.alphabet.into()).to_svg(None),
        "cells": Vec::from_iter(geometry.cells()),
        "symbols": Vec::from_iter(geometry.values().map(|value| puzzle.givens().symbol(value))),
        "rules": Vec::from_iter(rules.iter().map(|rule| listed(rule, geometry))),
        "hasUsualBoxes": has_usual_boxes(rules)?,
        "packed": packed(&normal, &puzzle)?,
    }));
    Ok(())
}

fn listed(rule: &Rule, geometry: &Geometry) -> Value {
    let cells = Vec::from_iter(rule.cells().iter().filter_map(|&cell| geometry.index(cell)));
    json!({ "text": rule, "name": rule.name(), "cells": cells })
}

fn has_usual_boxes(rules: &Rules) -> Result<bool, Failure> {
    let geometry = rules.geometry();
    // The rows of some boards are too long to be without repeats.
    let usual = Rules::on(geometry.clone()).variant(Variant::NoLines).build()?;
    Ok(geometry.cells().all(|cell| rules.region(cell) == usual.region(cell)))
}

/// The puzzle and its doubt in characters that an address can hold. The draft must be in its normal form.
fn packed(draft: &Draft, puzzle: &Puzzle) -> Result<String, Failure> {
    let to_json = |puzzle: &Puzzle| match &draft.doubt {
        Some(doubt) => doubt.to_json(puzzle),
        None => puzzle.to_json(),
    };
    let json = if puzzle.rules().geometry().is_usual() && !draft.rules.is_empty() {
        // The keys of f-puzzles cannot tell all rules apart, so the rules go as a rule string.
        let mut without_rules = draft.clone();
        without_rules.rules.clear();
        let mut object: Value = serde_json::from_str(&to_json(&without_rules.puzzle()?))?;
        object[RULES_KEY] = draft.rules.join(",").into();
        object.to_string()
    } else {
        to_json(puzzle)
    };
    let link = fpuzzles_link(&json);
    let (_, payload) = link.split_once("?load=").unwrap_or_default();
    Ok(payload.into())
}
