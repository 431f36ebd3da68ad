//! Writes an id after a puzzle so that it reads back as text, whatever it looks like.

use quadrille::sudoku::Reader;

use super::jsonl;
use crate::cli::text::escape_controls;

/// Fewer characters than the cells of the smallest puzzle.
const SHORT: usize = 16;

/// The cells, the id and the note on the rules, with tabs between them.
pub fn line(cells: &str, id: Option<&str>, rules: Option<String>) -> String {
    let note = rules.map(|rules| format!("\trules={rules}")).unwrap_or_default();
    let Some(id) = id else { return format!("{cells}{note}") };
    let plain = format!("{cells}\t{}{note}", escape_controls(id));
    let is_a_word = id.len() < SHORT && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_a_word || reads_back(&plain, &escape_controls(id)) {
        return plain;
    }
    let mut quoted = Vec::new();
    jsonl::value(&mut quoted, id);
    format!("{cells}{note}\tid={}", String::from_utf8_lossy(&quoted))
}

/// If all of the id comes back as the id, no part of it was taken for anything else.
fn reads_back(line: &str, id: &str) -> bool {
    let first = Reader::new(line.as_bytes()).next().and_then(Result::ok);
    first.is_some_and(|record| record.id() == Some(id) && record.puzzle().is_ok())
}
