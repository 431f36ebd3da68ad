//! `--to csv`: one row per record, or per solution of a listing.
//!
//! A row has the record's identity, the result, its rules, and then its other fields. The header has
//! to come first, so only those fields that the first record has get columns of their own.

use super::page::Page;
use super::{Identity, Reply, Subject};
use crate::cli::text::escape_controls;

pub const KEYS: &[&str] = &["verdict", "count", "exact", "solutions", "reason", "cost"];

pub fn header(keys: &[&str], columns: &[String]) -> Vec<u8> {
    let own = [&["source", "line", "id", "puzzle"], keys, &["rules", "fields"]].concat();
    let is_taken = |name: &str| own.iter().any(|key| key.eq_ignore_ascii_case(name));
    let columns = columns
        .iter()
        .map(|name| if is_taken(name) { format!("input_{name}") } else { name.clone() });
    let mut header = Vec::new();
    line(&mut header, own.iter().map(|&key| key.into()).chain(columns));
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
    let (mut placed, mut others) = (vec![None; page.columns.len()], Vec::new());
    for (name, value) in subject.record().iter().flat_map(|record| record.fields()) {
        match (0..placed.len()).find(|&at| page.columns[at] == name && placed[at].is_none()) {
            Some(at) => placed[at] = Some(value.to_owned()),
            None => others.push(format!("{name}={value}")),
        }
    }
    let (id, puzzle) = (subject.id().unwrap_or_default(), subject.puzzle().unwrap_or_default());
    let identity = [page.source.to_owned(), subject.line().to_string(), id.to_owned(), puzzle];
    let rest = [subject.rules(), Some(others.join("; "))]
        .into_iter()
        .chain(placed)
        .map(Option::unwrap_or_default);
    line(&mut page.sheet.text, identity.into_iter().chain(values).chain(rest));
}

/// Writes fields so that a spreadsheet takes none for a formula.
pub fn line(out: &mut Vec<u8>, fields: impl IntoIterator<Item = String>) {
    for (index, field) in fields.into_iter().enumerate() {
        let field = escape_controls(&field);
        let comma = if index == 0 { "" } else { "," };
        let guard = if field.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let text = match field.contains([',', '"', ';']) {
            true => format!("{comma}\"{guard}{}\"", field.replace('"', "\"\"")),
            false => format!("{comma}{guard}{field}"),
        };
        out.extend_from_slice(text.as_bytes());
    }
    out.push(b'\n');
}
