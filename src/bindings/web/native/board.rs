//! Puzzles in the form that the page edits, and on their way in and out.

use std::collections::BTreeMap;

use quadrille::sudoku::{
    Cell, Doubt, Puzzle, Reader, Record, Rules, Solver, Variant, WriteError, fpuzzles_link,
    iss_link,
};
use quadrille::tiling::AnyFormat;
use quadrille::{Budget, Remedy, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Failure, reply};

/// Nobody pages through more by hand.
const MOST_RECORDS: usize = 1000;

/// The key of f-puzzles' JSON under which the library reads a rule string.
const RULES_KEY: &str = "quadrille";

const UNUSUAL_BOARD: &str = "the page shows only a square from 4×4 up, with the values from 1 to its side and no extra \
    cells; the command line and Python take this puzzle";

/// A puzzle in parts. Cells are in reading order, or go by their place in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    side: usize,
    givens: Vec<u8>,
    /// The cells that pencil marks restrict, each with the values that it allows.
    marks: BTreeMap<String, Vec<u8>>,
    regions: Vec<Option<u16>>,
    /// Each rule as its part of a rule string.
    rules: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// Prose or drawings that came with it and may be rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
}

impl Draft {
    pub fn of(puzzle: &Puzzle) -> Self {
        let givens = puzzle.givens();
        let rules = puzzle.rules();
        let mut marks = BTreeMap::new();
        for (index, cell) in givens.cells().enumerate() {
            let allowed = Vec::from_iter(puzzle.allowed(cell));
            let allowed_without_marks = if givens.get(cell).is_some() { 1 } else { givens.side() };
            if allowed.len() < allowed_without_marks {
                marks.insert(index.to_string(), allowed);
            }
        }
        let region_of = |cell| rules.region(cell).map(|region| region as u16);
        Self {
            side: givens.side(),
            givens: givens.values().to_vec(),
            marks,
            regions: givens.cells().map(region_of).collect(),
            rules: rules.iter().map(ToString::to_string).collect(),
            title: None,
            doubt: None,
        }
    }

    /// The puzzle for a count, a rating or an analysis, which any doubt makes unknown.
    pub fn certain_puzzle(&self) -> Result<Puzzle, Failure> {
        match &self.doubt {
            Some(doubt) => Err(format!("the answer is not known; {}", doubt.reason(None)).into()),
            None => self.puzzle(),
        }
    }

    /// No regions at all stand for the usual boxes.
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let mut builder = Rules::builder(self.side);
        // Choosing `latin` removes the regions that the board had.
        let is_latin = self.rules.contains(&Variant::Latin.to_string());
        if !self.regions.is_empty() && !is_latin {
            builder = builder.jigsaw(self.regions.iter().copied());
        }
        for rule in &self.rules {
            builder = builder.note(rule)?;
        }
        if !builder.geometry().is_usual() {
            return Err(UNUSUAL_BOARD.into());
        }
        let mut puzzle = Puzzle::new(&builder.build()?, &self.givens)?;
        for (index, allowed) in &self.marks {
            let index: usize = index.parse()?;
            puzzle.mark(Cell::new(index / self.side, index % self.side), allowed)?;
        }
        Ok(puzzle)
    }

    /// The draft in characters that an address can hold. It must be in its normal form.
    ///
    /// The rules go as a rule string, since the keys of f-puzzles cannot tell all of them apart.
    fn packed(&self) -> Result<String, Failure> {
        let without_rules = Self { rules: Vec::new(), ..self.clone() }.puzzle()?;
        let mut object: Value = serde_json::from_str(&match &self.doubt {
            Some(doubt) => doubt.to_json(&without_rules),
            None => without_rules.to_json(),
        })?;
        let mut rules = Vec::from_iter(object[RULES_KEY].as_str().map(String::from));
        rules.extend_from_slice(&self.rules);
        if !rules.is_empty() {
            object[RULES_KEY] = rules.join(",").into();
        }
        if let Some(title) = &self.title {
            object["title"] = title.as_str().into();
        }
        let link = fpuzzles_link(&object.to_string());
        Ok(link.split_once("?load=").unwrap_or_default().1.into())
    }
}

/// Replies with the records of a file, or with its format if it is an exact cover.
pub fn read(file: &[u8], name: &str, ignore: &[String]) -> Result<(), Failure> {
    if let Some(format) = AnyFormat::from_file_name(name).or(AnyFormat::detect(file)?.0) {
        reply(json!({ "kind": "cover", "format": format.name() }));
        return Ok(());
    }
    let mut records = Reader::new(file).look_ahead();
    for name in ignore {
        records = records.ignore(name);
    }
    let entries = records.by_ref().take(MOST_RECORDS).map(|record| match record {
        Ok(record) => entry(&record),
        Err(error) => json!({ "fault": error.to_string() }),
    });
    let entries = Vec::from_iter(entries);
    reply(json!({ "kind": "sudoku", "entries": entries, "hasMore": records.next().is_some() }));
    Ok(())
}

fn entry(record: &Record) -> Value {
    match record.puzzle() {
        Ok(puzzle) if !puzzle.givens().geometry().is_usual() => json!({ "fault": UNUSUAL_BOARD }),
        Ok(puzzle) => {
            let title = record.id().map(String::from);
            let draft = Draft { title, doubt: record.doubt().cloned(), ..Draft::of(puzzle) };
            let mut warnings = Vec::from_iter(record.warnings().iter().map(ToString::to_string));
            warnings.extend(record.misstatement(&Verdict::Unknown).map(|fault| fault.to_string()));
            json!({ "draft": draft, "title": record.id(), "warnings": warnings })
        }
        Err(error) => json!({ "fault": error.reworded(in_the_pages_words).to_string() }),
    }
}

/// The page has a field for what to ignore, and no other setting of the reader. It rewords the
/// advice on formats itself, in `page/transfer/import.ts`.
fn in_the_pages_words(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Ignore(Some(name)) => format!("{name} under \"Rules to leave out\""),
        Remedy::Ignore(None) => "\"Rules to leave out\"".into(),
        Remedy::Format(_) => remedy.to_string(),
        _ => format!("{remedy} on the command line"),
    }
}

/// Replies with what the page shows of a draft, and with the draft in its one normal form.
pub fn draw(draft: &Draft) -> Result<(), Failure> {
    let puzzle = draft.puzzle()?;
    let rules = puzzle.rules();
    let side = draft.side;
    let listed = rules.iter().map(|rule| {
        let cells = Vec::from_iter(rule.cells().iter().map(|cell| cell.row * side + cell.column));
        json!({ "text": rule, "name": rule.name(), "cells": cells })
    });
    let regions =
        |rules: &Rules| Vec::from_iter(puzzle.givens().cells().map(|cell| rules.region(cell)));
    let normal =
        Draft { title: draft.title.clone(), doubt: draft.doubt.clone(), ..Draft::of(&puzzle) };
    reply(json!({
        "draft": normal,
        // The page writes in the pencil marks, or the true candidates in their place.
        "svg": Puzzle::new(rules, &draft.givens)?.to_svg(None),
        "rules": Vec::from_iter(listed),
        "hasUsualBoxes": regions(rules) == regions(&Rules::builder(side).build()?),
        "packed": normal.packed()?,
    }));
    Ok(())
}

/// Replies with each form of a puzzle, or why it has none such.
pub fn export(draft: &Draft, budget: Budget) -> Result<(), Failure> {
    let puzzle = draft.puzzle()?;
    let mut line = puzzle.to_string();
    let mut refusal = None;
    if let Some(doubt) = &draft.doubt {
        line = doubt.to_line(&puzzle);
        if !doubt.lets_stand(&Solver::new().budget(budget).check(&puzzle)?.value) {
            refusal = Some(format!("this would be another puzzle; {}", doubt.reason(None)));
        }
    }
    let form = |name: &str, text: Result<String, WriteError>| match (&refusal, text) {
        (Some(refusal), _) => json!({ "name": name, "fault": refusal }),
        (None, Err(error)) => json!({ "name": name, "fault": error.to_string() }),
        (None, Ok(text)) => json!({ "name": name, "text": text }),
    };
    reply(json!([
        json!({ "name": "line", "text": line }),
        form("fpuzzles", puzzle.to_fpuzzles().map(|json| fpuzzles_link(&json))),
        form("iss", puzzle.to_iss().map(|text| iss_link(&text))),
        form("json", puzzle.to_fpuzzles()),
        form("svg", Ok(puzzle.to_svg(None))),
    ]));
    Ok(())
}
