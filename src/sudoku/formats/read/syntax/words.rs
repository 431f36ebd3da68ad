//! The words and cell names by which text speaks of rules.

use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::Cell;

/// The starts of words that name rules, each with parts of the names that we give those rules.
pub(crate) const RULE_WORDS: [(&str, &str); 52] = [
    ("antiking", "anti-king"),
    ("antiknight", "anti-knight"),
    ("antiqueen", ""),
    ("argyle", "region"),
    ("arrow", "arrow"),
    ("asterisk", "region"),
    ("cage", "cage root rellik equality"),
    ("calcudoku", "product subtraction quotient"),
    ("centerdot", "region"),
    ("centredot", "region"),
    ("clones", "clone same-values"),
    ("consecutive", "consecutive difference"),
    ("diagonal", "diagonal little-killer"),
    ("disjoint", "disjoint"),
    ("entropic", "entrop"),
    ("evenodd", "odd even"),
    ("extraregion", "region"),
    ("fortress", "maximum minimum greater"),
    ("futoshiki", "greater"),
    ("girandola", "region"),
    ("greaterthan", "greater"),
    ("hyper", "windoku region"),
    ("inequalit", "greater"),
    ("irregular", "jigsaw"),
    ("jigsaw", "jigsaw"),
    ("kenken", "product subtraction quotient"),
    ("killer", "cage killer"),
    ("kingsmove", "anti-king"),
    ("knight", "anti-knight"),
    ("kropki", "difference ratio"),
    ("latinsquare", "latin"),
    ("littlekiller", "little-killer"),
    ("lockout", "lockout"),
    ("magicsquare", "sum"),
    ("miracle", "anti-king"),
    ("nabner", "nabner"),
    ("nonconsecutive", "consecutive"),
    ("oddeven", "odd even"),
    ("palindrom", "palindrome"),
    ("quadruple", "quadruple"),
    ("renban", "renban"),
    ("samurai", "samurai"),
    ("sandwich", "sandwich"),
    ("skyscraper", "skyscraper"),
    ("squiggly", "jigsaw"),
    ("sudokux", "diagonal"),
    ("thermo", "thermo"),
    ("toroidal", ""),
    ("whisper", "whisper"),
    ("windoku", "windoku region"),
    ("xsudoku", "diagonal"),
    ("zipper", "zipper"),
];

/// The words that make a rule word together with the next, as in `anti-king`.
pub(crate) const FIRST_HALVES: &str =
    "anti center centre even extra greater kings latin little magic non odd sudoku x";

/// The runs of letters in a text, parted also where `camelCase` parts them.
pub(crate) fn lower_case_words(text: &[u8]) -> Vec<String> {
    let is_one_word = |left: &u8, right: &u8| {
        left.is_ascii_alphabetic()
            && right.is_ascii_alphabetic()
            && !(left.is_ascii_lowercase() && right.is_ascii_uppercase())
    };
    let words = text.chunk_by(is_one_word).filter(|run| run[0].is_ascii_alphabetic());
    words.map(|word| tidy::text(word).to_ascii_lowercase().into()).collect()
}

/// The rule word with which a word in lower case starts.
#[inline]
pub(crate) fn as_rule_word(word: &[u8]) -> Option<&'static str> {
    // The list is sorted, and no entry starts with another.
    let later = RULE_WORDS.partition_point(|(known, _)| known.as_bytes() <= word);
    let (known, _) = RULE_WORDS[later.checked_sub(1)?];
    word.starts_with(known.as_bytes()).then_some(known)
}

/// The rule word that two words make together, as `anti` and `king` do.
fn as_rule_word_in_halves(first: &str, second: &str) -> Option<&'static str> {
    if !FIRST_HALVES.split(' ').any(|half| half == first) {
        return None;
    }
    let joined = format!("{first}{second}");
    let known = as_rule_word(joined.as_bytes())?;
    matches!(&joined[known.len()..], "" | "s").then_some(known)
}

/// The words of a text that name rules.
pub(crate) fn rule_words(text: &[u8]) -> Vec<&'static str> {
    let words = lower_case_words(text);
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let pair = words.get(at + 1).and_then(|next| as_rule_word_in_halves(word, next));
        // Clues may have a diagonal symmetry in any puzzle.
        let is_a_symmetry = || words.iter().any(|word| word.starts_with("symmetr"));
        match as_rule_word(word.as_bytes()).or(pair) {
            Some("diagonal") if is_a_symmetry() => {}
            Some(known) if !found.contains(&known) => found.push(known),
            _ => {}
        }
    }
    found
}

/// The runs of letters and digits in a text.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|token| !token.is_empty())
}

/// Whether a token names a cell in the manner of `r1c1`.
pub(crate) fn is_cell_name(token: &[u8]) -> bool {
    (4..=6).contains(&token.len()) && str::from_utf8(token).ok().and_then(Cell::named).is_some()
}

pub(crate) fn cell_names(text: &[u8]) -> usize {
    tokens(text).filter(|token| is_cell_name(token)).count()
}

/// How many tokens name a cell in the manner of `A1`.
pub(crate) fn square_names(text: &[u8]) -> usize {
    tokens(text).filter(|token| matches!(token, [b'A'..=b'I' | b'a'..=b'i', b'1'..=b'9'])).count()
}

pub(crate) fn is_small_number(token: &[u8]) -> bool {
    (1..=3).contains(&token.len()) && token.iter().all(u8::is_ascii_digit)
}

/// How many pairs of small numbers stand in brackets, as in `(0, 2)`.
pub(crate) fn coordinates(text: &[u8]) -> usize {
    let is_pair = |inside: &&[u8]| {
        let mut numbers = inside.split(|byte| b", ".contains(byte)).filter(|word| !word.is_empty());
        numbers.clone().count() == 2 && numbers.all(is_small_number)
    };
    let after_openers = text.split(|byte| b"[(".contains(byte)).skip(1);
    let insides = after_openers.filter_map(|rest| rest.split(|byte| b"])".contains(byte)).next());
    insides.filter(is_pair).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_word_is_found() {
        for (word, _) in RULE_WORDS {
            assert_eq!(as_rule_word(format!("{word}s").as_bytes()), Some(word));
        }
    }
}
