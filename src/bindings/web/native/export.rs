//! A draft in the forms that other programs read.

use quadrille::Budget;
use quadrille::sudoku::{Alphabet, Puzzle, Solver, fpuzzles_link, iss_link};
use serde_json::{Value, json};

use crate::draft::{About, Draft, Symbols};
use crate::{Failure, reply};

/// Replies with a puzzle in one form, and with what that form drops.
pub fn export(draft: &Draft, form: &str, budget: Budget) -> Result<(), Failure> {
    let puzzle = draft.puzzle()?;
    if let Some(doubt) = &draft.doubt
        && form != "line"
        && !doubt.lets_stand(&Solver::new().budget(budget).check(&puzzle)?.value)
    {
        return Err(format!("this would be another puzzle; {}", doubt.reason(None)).into());
    }
    let text = match form {
        "line" => line(&puzzle, draft),
        "fpuzzles" => fpuzzles_link(&fpuzzles_json(&puzzle, &draft.about)?),
        "json" => fpuzzles_json(&puzzle, &draft.about)?,
        "iss" => iss_link(&puzzle.to_iss()?),
        "svg" => puzzle.to_svg(None),
        _ => return Err(format!("there is no form {form}").into()),
    };
    reply(json!({ "text": text, "dropped": dropped(draft, &puzzle, form) }));
    Ok(())
}

fn line(puzzle: &Puzzle, draft: &Draft) -> String {
    let mut written = puzzle.clone();
    if !line_has_symbols(puzzle) {
        written = written.with_alphabet(Alphabet::Digits);
    }
    match &draft.doubt {
        Some(doubt) => doubt.to_line(&written),
        None => written.to_string(),
    }
}

/// Up to 9×9 a reader takes any line for digits, and past that a line with pencil marks is JSON.
fn line_has_symbols(puzzle: &Puzzle) -> bool {
    puzzle.givens().side() > 9 && !puzzle.has_marks()
}

fn fpuzzles_json(puzzle: &Puzzle, about: &About) -> Result<String, Failure> {
    let mut object: Value = serde_json::from_str(&puzzle.to_fpuzzles()?)?;
    let words = [("title", &about.title), ("author", &about.author), ("ruleset", &about.prose)];
    for (key, text) in words {
        if !text.is_empty() {
            object[key] = text.as_str().into();
        }
    }
    Ok(object.to_string())
}

/// What the draft has, and this form lacks.
fn dropped(draft: &Draft, puzzle: &Puzzle, form: &str) -> Vec<&'static str> {
    let About { title, author, prose, left_out } = &draft.about;
    let has_words = matches!(form, "fpuzzles" | "json");

    let has_symbols = form == "svg" || (form == "line" && line_has_symbols(puzzle));
    let lacks_doubt = draft.doubt.is_some() && form != "line";
    let parts = [
        ("the title", !has_words && !title.is_empty()),
        ("the author", !has_words && !author.is_empty()),
        ("the rules in words", !has_words && !prose.is_empty()),
        ("the choice of symbols", !has_symbols && draft.alphabet != Symbols::Digits),
        ("any drawings and stated solution of its file", draft.doubt.is_some()),
        ("the warning of what was left out", lacks_doubt || !left_out.is_empty()),
    ];
    parts.into_iter().filter(|&(_, is_dropped)| is_dropped).map(|(part, _)| part).collect()
}
