//! `--to csv`: one row per record, or per solution of a listing.
//!
//! A row has the record's identity, the result, its rules, and then its other fields. The header has
//! to come first, so only those fields that the first record has get columns of their own.

use std::borrow::Cow;

use super::page::Page;
use super::reply::Reply;
use super::subject::{Identity, Subject};
use crate::cli::text::escape_controls;

/// Past this, rows can be far larger than their records, and a page cannot hold them all.
const MANY_COLUMNS: usize = 256;

pub const KEYS: &[&str] = &["verdict", "count", "exact", "solutions", "reason", "cost"];

pub fn header(keys: &[&str], columns: &[String]) -> Vec<u8> {
    let own = [&["source", "line", "id", "puzzle"], keys, &["rules", "fields"]].concat();
    let is_taken = |name: &str| own.iter().any(|key| key.eq_ignore_ascii_case(name));
    let columns = columns
        .iter()
        .map(|name| if is_taken(name) { format!("input_{name}") } else { name.clone() });
    let mut header = Vec::new();
    line(&mut header, own.iter().map(|&key| key.to_owned()).chain(columns));
    header
}

pub fn write<S: Subject>(page: &mut Page<'_>, subject: &S, reply: &Reply<'_, S::Solution>) {
    let solutions: Vec<_> = reply.solutions().map(|solution| subject.text(solution)).collect();
    let values = [
        Some(reply.kind.name().to_owned()),
        reply.count.map(|count| count.lower_bound().to_string()),
        reply.count.map(|count| count.exact().is_some().to_string()),
        Some(solutions.join(";")),
        reply.full_reason(subject),
        reply.solutions[0].and_then(|solution| subject.cost(solution)).map(|cost| cost.to_string()),
    ];
    row(page, subject, values.map(Option::unwrap_or_default));
}

pub fn row(page: &mut Page<'_>, subject: &impl Identity, values: impl IntoIterator<Item = String>) {
    let (placed, mut others) =
        page.columns.arrange(subject.record().into_iter().flat_map(|record| record.fields()));
    others.extend(subject.caveat());
    let (id, puzzle) = (subject.id().unwrap_or_default(), subject.puzzle().unwrap_or_default());
    let identity = [page.source.to_owned(), subject.line().to_string(), id.to_owned(), puzzle];
    let rest = [subject.rules().unwrap_or_default(), others.join("; ")];
    let own = identity.into_iter().chain(values).chain(rest).map(Cow::from);
    line(&mut page.sheet.text, own.chain(placed.into_iter().map(Cow::from)));
    if page.columns.names.len() > MANY_COLUMNS {
        _ = page.spill();
    }
}

/// Writes fields so that a spreadsheet takes none for a formula.
pub fn line(out: &mut Vec<u8>, fields: impl IntoIterator<Item = impl AsRef<str>>) {
    // A field with the comment mark is quoted, and some spreadsheets split at semicolons.
    let mut writer =
        ::csv::WriterBuilder::new().comment(Some(b';')).buffer_capacity(512).from_writer(out);
    let inert = |text: &str| {
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        [guard, text].concat()
    };
    let fields = fields.into_iter().map(|field| inert(&escape_controls(field.as_ref())));
    writer.write_record(fields).expect("a vector takes any write");
}
