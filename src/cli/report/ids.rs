//! Writes an id beside a puzzle so that it reads back as text, whatever it looks like.

use quadrille::sudoku::Reader;

use super::jsonl;
use super::printable::Style;
use crate::cli::text::escape_controls;

/// The cells, the id, the remark on what was left out and the rules, with tabs between them.
pub fn line(cells: &str, id: Option<&str>, remark: Option<&str>, rules: Option<&str>) -> String {
    let remark = remark.map(|remark| format!("\t{}", escape_controls(remark))).unwrap_or_default();
    let rules = rules.map(|rules| format!("\trules={rules}")).unwrap_or_default();
    match id {
        None => format!("{cells}{remark}{rules}"),
        Some(id) if reads_back(cells, id) => {
            format!("{cells}\t{}{remark}{rules}", escape_controls(id))
        }
        Some(id) => format!("{cells}{remark}{rules}\tid={}", quoted(id)),
    }
}

/// Adds a sentence that ends with an id. After other words the id stands in brackets.
pub fn comment(out: &mut Vec<u8>, style: Style, words: &str, id: &str) {
    const SOME_CELLS: &str = "1...............";
    if style == Style::Plain && !reads_back(SOME_CELLS, id) {
        out.extend(format!("# {}\tid={}\n", escape_controls(words), quoted(id)).bytes());
    } else if words.is_empty() {
        style.say(out, id);
    } else {
        style.say(out, &format!("{words} ({id})"));
    }
}

fn quoted(id: &str) -> String {
    let mut quoted = Vec::new();
    jsonl::value(&mut quoted, id);
    String::from_utf8_lossy(&quoted).into_owned()
}

/// Whether all of an id comes back as the id, and no part of it is taken for anything else.
fn reads_back(cells: &str, id: &str) -> bool {
    /// Fewer than any word for a rule has.
    const FEW_LETTERS: usize = 3;
    /// Fewer than the cells of the smallest puzzle.
    const FEW_CHARACTERS: usize = 15;
    let is_short = id.len() <= FEW_CHARACTERS && id.bytes().all(|b| b.is_ascii_alphanumeric());
    let letters = id.bytes().filter(u8::is_ascii_alphabetic).count();
    if is_short && letters <= FEW_LETTERS && !id.starts_with(['r', 'R']) {
        return true;
    }
    let id = escape_controls(id);
    let line = format!("{cells}\t{id}");
    let Some(Ok(record)) = Reader::new(line.as_bytes()).next() else { return false };
    record.id() == Some(&id)
        && record.left_out().is_empty()
        && record.puzzle().is_ok_and(|puzzle| puzzle.rules().is_plain())
}
