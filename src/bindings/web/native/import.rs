//! Reads a file into drafts.

use quadrille::sudoku::{Format, Reader, Record};
use quadrille::tiling::AnyFormat;
use quadrille::{ReadError, Remedy, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{About, Draft, Symbols};
use crate::{Failure, reply};

/// Nobody pages through more by hand.
const MOST_RECORDS: usize = 1000;

/// The fields of the dialog for imports. Any may be missing.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// That of the file.
    name: String,
    format: String,
    column: String,
    alphabet: Option<Symbols>,
    ignore: Vec<String>,
}

/// Replies with the records of a file, or with its format if it is an exact cover.
pub fn read(file: &[u8], settings: &Settings) -> Result<(), Failure> {
    let mut reader = Reader::new(file).look_ahead();
    if let Some(format) = Format::from_name(&settings.format) {
        reader = reader.format(format);
    } else if let Some(format) = cover_format(file, settings)? {
        reply(json!({ "kind": "cover", "format": format.name() }));
        return Ok(());
    }
    if !settings.column.is_empty() {
        reader = reader.column(&settings.column);
    }
    if let Some(symbols) = settings.alphabet {
        reader = reader.alphabet(symbols.into());
    }
    for name in &settings.ignore {
        reader = reader.ignore(name);
    }
    let entries = reader.by_ref().take(MOST_RECORDS).map(|record| match record {
        Ok(record) => entry(&record),
        Err(error) => json!({ "fault": explained(&error) }),
    });
    let entries = Vec::from_iter(entries);
    reply(json!({ "kind": "sudoku", "entries": entries, "hasMore": reader.next().is_some() }));
    Ok(())
}

fn cover_format(file: &[u8], settings: &Settings) -> Result<Option<AnyFormat>, Failure> {
    let named = settings.format.parse().ok().or(AnyFormat::from_file_name(&settings.name));
    let (detected, _) = AnyFormat::detect(file)?;
    Ok(named.or(detected))
}

fn entry(record: &Record) -> Value {
    let puzzle = match record.puzzle() {
        Ok(puzzle) => puzzle,
        Err(error) => return json!({ "fault": error.reworded(in_the_pages_words).to_string() }),
    };
    let mut draft = Draft::of(puzzle);
    draft.doubt = record.doubt().cloned();
    draft.about = about(record);
    let mut warnings = record.warnings().to_vec();
    if let Some(misstatement) = record.misstatement(&Verdict::Unknown) {
        warnings.push(misstatement.to_string());
    }
    json!({ "draft": draft, "warnings": warnings })
}

fn about(record: &Record) -> About {
    let mut left_out = record.left_out().to_vec();
    if let Some(doubt) = record.doubt() {
        left_out.retain(|name| !doubt.descriptions().contains(name));
    }
    About {
        title: record.id().unwrap_or_default().into(),
        author: record.author().unwrap_or_default().into(),
        prose: record.prose().unwrap_or_default().into(),
        left_out,
    }
}

/// The message of an error, in the words of the page.
pub fn explained(error: &ReadError) -> String {
    match error {
        ReadError::Parse(error) => error.reworded(in_the_pages_words).to_string(),
        _ => error.to_string(),
    }
}

/// Names the field of the dialog that takes a setting.
fn in_the_pages_words(remedy: &Remedy) -> String {
    let field = match remedy {
        Remedy::Column => "Column or key",
        Remedy::Alphabet(_) => "Symbols",
        Remedy::Format(_) => "Format",
        Remedy::Ignore(_) => "Rules to leave out",
        Remedy::Boxes => return "its boxes in a line above it, such as # rules=box:3x3".into(),
        _ => return "a line such as # rules=diagonal at the top".into(),
    };
    let values = remedy.values();
    if values.is_empty() {
        return format!("Import's \"{field}\"");
    }
    format!("{} under Import's \"{field}\"", values.join(" or "))
}
