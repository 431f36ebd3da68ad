//! `--to csv`: one row per record, or per solution of a listing.

use super::{Reply, Subject};
use crate::cli::page::Page;
use crate::cli::text::tame;

pub const HEADER: &[u8] = b"source,line,id,puzzle,verdict,count,exact,solutions,reason,cost\n";

pub fn write<S: Subject>(page: &mut Page<'_>, subject: &S, reply: &Reply<'_, S::Solution>) {
    let solutions: Vec<_> = reply.solutions().map(|solution| subject.text(solution)).collect();
    let fields = [
        Some(reply.kind.name().to_owned()),
        reply.count.map(|count| count.lower_bound().to_string()),
        reply.count.map(|count| count.exact().is_some().to_string()),
        Some(solutions.join(";")),
        reply.full_reason(subject),
        reply.solutions[0].and_then(|solution| subject.cost(solution)).map(|cost| cost.to_string()),
    ];
    let fields = identity(page, subject).into_iter().chain(fields.map(Option::unwrap_or_default));
    row(&mut page.sheet.text, Vec::from_iter(fields).iter().map(String::as_str));
}

/// The fields that every row starts with.
pub fn identity(page: &Page<'_>, subject: &impl Subject) -> [String; 4] {
    let (id, puzzle) = (subject.id().unwrap_or_default(), subject.puzzle().unwrap_or_default());
    [page.source.to_owned(), subject.line().to_string(), id.to_owned(), puzzle]
}

/// Writes fields so that a spreadsheet takes none for a formula.
pub fn row<'a>(out: &mut Vec<u8>, fields: impl IntoIterator<Item = &'a str>) {
    for (index, field) in fields.into_iter().enumerate() {
        let field = tame(field);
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
