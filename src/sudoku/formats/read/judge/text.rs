//! Judges free text: a title, a remark, a comment, or the value of an unknown key.

use compact_str::CompactString;
use memchr::memmem;

use super::finding::{Finding, Kind};
use super::quick::is_plainly_harmless;
use super::{names, prose};
use crate::sudoku::formats::read::syntax::cells::holds_cells;
use crate::sudoku::formats::read::syntax::words::{
    cell_names, coordinates, is_cell_name, is_small_number, lower_case_words, rule_words,
    square_names, tokens,
};
use crate::sudoku::formats::read::tidy;

pub(crate) const RULES_MARK: &[u8] = b"rules=";
/// Our own writers put this before the names of what they could not write.
const LEFT_OUT_MARK: &[u8] = b"left out: ";
/// The words that announce rules when a colon or an equals sign follows.
const LABELS: [&[u8]; 3] = [b"rule", b"variant", b"constraint"];

/// What a number may be called that is a clue.
pub(super) const SUMS: &str = "sum sums product";
/// What a list of numbers outside the grid may be called.
pub(super) const SIDES: &str = "row rows column columns top bottom left right clues";

/// Where a text stands, which says how far it is taken at its word.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// Beside a puzzle, or on a line of its own.
    Remark,
    /// After a comment mark. It never makes a record invalid, except by a faulty rule string.
    Comment,
    /// Under a key that says what it is, such as `title` or `steps`. Only a label of rules counts.
    Described,
}

pub(crate) fn findings(text: &[u8], place: Place) -> Vec<Finding> {
    if is_plainly_harmless(text) { Vec::new() } else { examine(text, place) }
}

/// Judges a line of its own. There, numbers alone may be clues outside a grid.
pub(crate) fn findings_of_line(text: &[u8]) -> Vec<Finding> {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    // These may be the signs of a futoshiki, above or below its grid.
    if words.clone().all(|word| word == b"v" || word == b"^") && !text.trim_ascii().is_empty() {
        return vec![Finding::of_remark(text, Kind::Clue)];
    }
    // Two numbers side by side give a size, but two set apart stand over columns.
    let are_set_apart = text.trim_ascii().windows(2).any(|pair| pair == b"  " || pair[0] == b'\t');
    if words.clone().all(is_small_number) && (are_set_apart || words.count() >= 3) {
        return vec![Finding::of_remark(text, Kind::Suspect)];
    }
    findings(text, Place::Remark)
}

pub(super) fn examine(text: &[u8], place: Place) -> Vec<Finding> {
    let mut findings = Vec::new();
    let text = if place == Place::Comment { without_quoted_id(text) } else { text };
    let text = tidy::plain(text);
    let text = text.trim_ascii();
    // The rules after a puzzle that is commented out belong to that puzzle.
    if place == Place::Comment && is_commented_out_puzzle(text) {
        return findings;
    }
    let (text, names_left_out) = split_left_out(text);
    findings.extend(names_left_out.iter().map(|name| Finding::left_out_before(name)));
    if place == Place::Described {
        if find_label(&text).is_some() {
            findings.push(Finding::of_remark(&text, Kind::Suspect));
        }
        return findings;
    }
    let (words, rule_strings) = split_rule_strings(&text);
    for rule_string in rule_strings {
        findings.extend(names::of_rule_string(&rule_string));
    }
    if words.trim_ascii().is_empty() {
        return findings;
    }
    if let Some(rules) = labelled_rules(words) {
        findings.extend(rules);
    } else if let Some(kind) = kind(words, place) {
        findings.push(Finding::of_remark(words, kind));
    }
    findings
}

fn is_commented_out_puzzle(comment: &[u8]) -> bool {
    let (words, _) = split_rule_strings(comment);
    holds_cells(words)
}

/// Splits off an id in quotes, which ends a line after a tab.
pub(crate) fn split_quoted_id(text: &[u8]) -> (&[u8], Option<CompactString>) {
    const MARK: &[u8] = b"\tid=";
    if let Some(at) = memmem::rfind(text, b"\tid=\"")
        && let Ok(id) = serde_json::from_slice::<String>(&text[at + MARK.len()..])
    {
        return (&text[..at], Some(id.into()));
    }
    (text, None)
}

pub(crate) fn without_quoted_id(text: &[u8]) -> &[u8] {
    let (before, _) = split_quoted_id(text);
    before
}

/// The text without the mark of what was left out, and the names in that mark.
pub(crate) fn split_left_out(text: &[u8]) -> (Vec<u8>, Vec<String>) {
    let Some(start) = memmem::find(text, LEFT_OUT_MARK) else { return (text.to_vec(), Vec::new()) };
    let rest = &text[start + LEFT_OUT_MARK.len()..];
    let length = rest.iter().position(|byte| b")\t".contains(byte)).unwrap_or(rest.len());
    let names = tidy::text(&rest[..length]).split(", ").map(String::from).collect();
    let before = text[..start].strip_suffix(b"(").unwrap_or(&text[..start]);
    let after = rest[length..].strip_prefix(b")").unwrap_or(&rest[length..]);
    ([before, after].concat(), names)
}

/// Where the first `rules=` starts that is no part of a longer word or of a link.
pub(crate) fn rule_string_start(text: &[u8]) -> Option<usize> {
    let starts_a_word = |&at: &usize| at == 0 || b" \t;,:#|\"'`".contains(&text[at - 1]);
    memmem::find_iter(text, RULES_MARK).find(starts_a_word)
}

/// The text before the first rule string, and each rule string.
fn split_rule_strings(text: &[u8]) -> (&[u8], Vec<String>) {
    let Some(start) = rule_string_start(text) else { return (text, Vec::new()) };
    let strings = tidy::text(&text[start..]);
    let trimmed = |string: &str| string.trim_matches([' ', '\t', ',', ';', '"']).to_owned();
    (&text[..start], strings.split("rules=").skip(1).map(trimmed).collect())
}

/// Where a label such as `Rules:` starts, and where what it announces starts.
fn find_label(text: &[u8]) -> Option<(usize, usize)> {
    let text = text.to_ascii_lowercase();
    let after_label = |start: usize| {
        let word = text[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let padding =
            text[start + word..].iter().take_while(|byte| b" \"'*".contains(byte)).count();
        let sign = start + word + padding;
        matches!(text.get(sign), Some(b':' | b'=')).then_some((start, sign + 1))
    };
    let starts_a_word = |&at: &usize| at == 0 || !text[at - 1].is_ascii_alphabetic();
    let starts = LABELS.iter().flat_map(|label| memmem::find_iter(&text, label));
    starts.filter(starts_a_word).filter_map(after_label).min()
}

/// The rules of a text such as `Rules: anti-knight`, if it has nothing else.
fn labelled_rules(text: &[u8]) -> Option<Vec<Finding>> {
    let (start, value) = find_label(text)?;
    if text[..start].iter().any(u8::is_ascii_alphanumeric) {
        return None;
    }
    let value = tidy::text(&text[value..]);
    let value = value.trim_matches([' ', '\t', '"', '\'', '*', ',', ';', '.']);
    let rules = names::of_list(value);
    let as_remark = |rule: Finding| Finding::of_remark(text, rule.kind);
    let are_known = rules.iter().all(|rule| matches!(rule.kind, Kind::Rule(_)));
    are_known.then(|| rules.into_iter().map(as_remark).collect())
}

fn kind(text: &[u8], place: Place) -> Option<Kind> {
    let mentions = rule_words(text);
    if gives_clues(text, !mentions.is_empty()) {
        Some(if place == Place::Comment { Kind::Suspect } else { Kind::Clue })
    } else if prose::states_a_rule(text) {
        Some(Kind::Prose(tidy::text(text).into()))
    } else if has_sums(text) || (place == Place::Remark && names_cells(text)) {
        Some(Kind::Suspect)
    } else {
        (!mentions.is_empty()).then_some(Kind::Mentions(mentions))
    }
}

/// One token such as `A1` may be an id.
fn names_cells(text: &[u8]) -> bool {
    cell_names(text) > 0 || square_names(text) >= 2
}

/// Whether a text gives cells with signs or numbers, or a list of numbers for a rule.
fn gives_clues(text: &[u8], names_a_rule: bool) -> bool {
    // The steps of a solution place and remove values with these.
    let mut text = tidy::text(text).into_string();
    for step in ["<>", "=>", "->", "<-"] {
        text = text.replace(step, "=");
    }
    let text = text.as_bytes();
    let cells = cell_names(text) + square_names(text);
    let numbers = tokens(text).filter(|token| is_small_number(token)).count();
    let placements = text.split(u8::is_ascii_whitespace).filter(|word| is_placement(word)).count();
    let has_sign = text.iter().skip(1).any(|byte| b"<>".contains(byte));
    let has_value = has_sign || names_a_rule || numbers > 0;
    (cells >= 2 && has_value && (placements == 0 || has_sign))
        || coordinates(text) >= 2
        || has_cage_sums(text)
        || (names_a_rule && longest_run_of_numbers(text) >= 3)
}

/// Whether a text is like `a=7 b=12 c=3`. Statistics such as `n=23 d=4 t=12` have other labels.
fn has_cage_sums(text: &[u8]) -> bool {
    let is_a_sum = |word: &&[u8]| matches!(word, [_, b'=' | b':', b'0'..=b'9', ..]);
    let sums = text.split(|byte| b" \t\n,;".contains(byte)).filter(is_a_sum);
    let labels = Vec::from_iter(sums.map(|sum| sum[0].to_ascii_lowercase()));
    labels.len() >= 3 && labels.iter().any(|label| labels.contains(&label.wrapping_add(1)))
}

/// Whether a word is like `r1c1=5`.
fn is_placement(word: &[u8]) -> bool {
    let mut sides = word.split(|&byte| byte == b'=');
    let is_cell = sides.next().is_some_and(is_cell_name);
    is_cell && sides.next().is_some_and(|value| value.first().is_some_and(u8::is_ascii_digit))
}

/// Whether a text has a number for each line of a grid, or calls a number a sum.
fn has_sums(text: &[u8]) -> bool {
    let words = lower_case_words(text);
    let has_one_of =
        |list: &str| list.split(' ').any(|known| words.iter().any(|word| word == known));
    match longest_run_of_numbers(text) {
        4.. if has_one_of(SIDES) => true,
        2.. if has_one_of("row column") => true,
        0 => false,
        _ => has_one_of(SUMS),
    }
}

/// The most small numbers in a row. A dot or a dash may stand for a line without a clue.
fn longest_run_of_numbers(text: &[u8]) -> usize {
    let words = text.split(|byte| b" \t,;:=[]()".contains(byte));
    let mut longest = 0;
    let mut run = 0;
    for word in words.filter(|word| !matches!(word, [] | [b'.' | b'-' | b'_'])) {
        run = if is_small_number(word) { run + 1 } else { 0 };
        longest = longest.max(run);
    }
    longest
}
