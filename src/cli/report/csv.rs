//! `--to csv`: one row per record, or per solution of a listing.

use super::{Reply, Subject};
use crate::cli::page::Page;
use crate::cli::text::tame;

pub const HEADER: &[u8] = b"source,line,id,puzzle,verdict,count,exact,solutions,reason,cost\n";

pub fn write<S: Subject>(page: &mut Page<'_>, subject: &S, reply: &Reply<'_, S::Solution>) {
    let solutions: Vec<_> = reply.solutions().map(|solution| subject.text(solution)).collect();
    let fields = [
        Some(page.source.to_owned()),
        Some(subject.line().to_string()),
        subject.id().map(str::to_owned),
        subject.puzzle(),
        Some(reply.kind.name().to_owned()),
        reply.count.map(|count| count.lower_bound().to_string()),
        reply.count.map(|count| count.exact().is_some().to_string()),
        Some(solutions.join(";")),
        reply.full_reason(subject),
        reply.solutions[0].and_then(|solution| subject.cost(solution)).map(|cost| cost.to_string()),
    ];
    row(&mut page.sheet.text, fields.iter().map(|field| field.as_deref().unwrap_or_default()));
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
