//! `--to csv`: one row per record, or per solution of a listing.
//!
//! A row has the record's identity, the result, its rules, and then its other fields. The header has
//! to come first, so only those fields that the first record has get columns of their own.

use super::page::Page;
use super::printable::{Identity, Printable};
use super::reply::Reply;
use crate::cli::text::escape_controls;

/// Past this, rows can be far larger than their records, and a page cannot hold them all.
const MANY_COLUMNS: usize = 256;

pub const KEYS: &[&str] = &["verdict", "count", "exact", "solutions", "reason", "cost"];

pub fn header(keys: &[&str], columns: &[String]) -> Vec<u8> {
    let fixed = [&["source", "line", "id", "puzzle"], keys, &["rules", "fields"]].concat();
    let is_taken = |name: &str| fixed.iter().any(|key| key.eq_ignore_ascii_case(name));
    let columns = columns
        .iter()
        .map(|name| if is_taken(name) { format!("input_{name}") } else { name.clone() });
    let mut header = Vec::new();
    line(&mut header, fixed.iter().map(|&key| key.to_owned()).chain(columns));
    header
}

pub fn write<S: Printable>(page: &mut Page<'_>, subject: &S, reply: &Reply<'_, S::Solution>) {
    let solutions: Vec<_> = reply.solutions().map(|solution| subject.text(solution)).collect();
    let cost = reply.solutions[0].and_then(|solution| subject.cost(solution));
    let values = [
        Some(reply.kind.name().to_owned()),
        reply.count.map(|count| count.lower_bound().to_string()),
        reply.count.map(|count| count.exact().is_some().to_string()),
        Some(solutions.join(";")),
        reply.full_reason(subject),
        cost.map(|cost| cost.to_string()),
    ];
    row(page, subject, values.map(Option::unwrap_or_default));
}

/// Writes `values` between the fields that every row has.
pub fn row(page: &mut Page<'_>, subject: &impl Identity, values: impl IntoIterator<Item = String>) {
    let result = values.into_iter().map(|value| inert(&value));
    let (placed, mut others) = page.columns.arrange(subject.fields());
    if let Some(caveat) = subject.caveat() {
        others.push(caveat);
    }
    let id = subject.id().unwrap_or_default();
    let puzzle = subject.puzzle().unwrap_or_default();
    let before = [page.source, &subject.line().to_string(), id, &puzzle].map(inert);
    let after = [subject.rules().unwrap_or_default(), others.join("; ")].map(|text| inert(&text));
    let fields = before.into_iter().chain(result).chain(after).chain(placed.into_iter().map(inert));
    record(&mut page.buffer.text, fields);
    if page.columns.names.len() > MANY_COLUMNS {
        _ = page.spill();
    }
}

/// Writes a line of texts.
pub fn line(out: &mut Vec<u8>, texts: impl IntoIterator<Item = impl AsRef<str>>) {
    record(out, texts.into_iter().map(|text| inert(text.as_ref())));
}

/// A text as a field that no spreadsheet takes for a formula, and no terminal obeys.
fn inert(text: &str) -> String {
    let text = escape_controls(text);
    let bare = text.trim();
    let may_be_formula = bare.starts_with(['=', '+', '-', '@']) && !is_plain_number(bare);
    let guard = if may_be_formula { "'" } else { "" };
    [guard, &*text].concat()
}

fn is_plain_number(text: &str) -> bool {
    // Rust also parses `-inf` and `-nan`, which a spreadsheet takes for formulas.
    let has_only_numerals = text.chars().all(|c| c.is_ascii_digit() || "+-.eE".contains(c));
    has_only_numerals && text.parse::<f64>().is_ok()
}

fn record(out: &mut Vec<u8>, fields: impl Iterator<Item = String>) {
    // A field with the comment mark is quoted, and some spreadsheets split at semicolons.
    let mut writer =
        ::csv::WriterBuilder::new().comment(Some(b';')).buffer_capacity(512).from_writer(out);
    writer.write_record(fields).expect("a vector takes any write");
}
