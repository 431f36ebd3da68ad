//! A test without allocation that nearly all ids, titles, ratings and dates pass.
//!
//! It only saves time: a text that passes has no findings, and one that fails is examined in full.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::{prose, text};
use crate::sudoku::formats::read::syntax::words::{FIRST_HALVES, RULE_WORDS};

/// The first letters of a word in lower case, one in each byte.
type Start = u32;
const LETTERS_IN_A_START: usize = 4;

/// The starts of all the words on which a finding can rest.
static STARTS: LazyLock<HashSet<Start>> = LazyLock::new(|| {
    let lists = [prose::PREDICATES, prose::ANNOUNCEMENTS, text::SUMS, text::SIDES, FIRST_HALVES];
    let words = lists.into_iter().flat_map(|list| list.split(' '));
    let words = words.chain(RULE_WORDS.map(|(word, _)| word));
    let mut starts = HashSet::from_iter(words.map(|word| start(word.as_bytes())));
    // These two matter only together.
    starts.retain(|&known| known != start(b"x") && known != start(b"sudoku"));
    starts
});

fn start(word: &[u8]) -> Start {
    let letters = word.iter().take(LETTERS_IN_A_START);
    letters.fold(0, |start, letter| start << 8 | Start::from(letter.to_ascii_lowercase()))
}

#[inline]
pub(crate) fn is_plainly_harmless(text: &[u8]) -> bool {
    let is_numeric = |byte: &u8| matches!(byte, b'-'..=b'9');
    text.iter().all(is_numeric)
        || text.iter().all(u8::is_ascii_hexdigit)
        || has_only_harmless_words(text)
}

fn has_only_harmless_words(text: &[u8]) -> bool {
    let mut signs = 0;
    let mut has_x = false;
    let mut has_sudoku = false;
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let mut length = 1;
        match byte {
            b'<' | b'>' | b'(' | b'[' | 0x1a | 0x80.. => return false,
            b'=' | b':' => signs += 1,
            b'a'..=b'z' | b'A'..=b'Z' => {
                length = word_length(&text[at..]);
                let word = &text[at..at + length];
                let starts_a_token = at == 0 || !text[at - 1].is_ascii_alphanumeric();
                if starts_a_token && may_name_a_cell(&text[at..]) {
                    return false;
                }
                has_x |= word.eq_ignore_ascii_case(b"x");
                has_sudoku |= start(word) == start(b"sudoku");
                let is_long_for_sudoku = start(word) == start(b"sudoku") && length > 6;
                if is_long_for_sudoku || (length > 2 && STARTS.contains(&start(word))) {
                    return false;
                }
            }
            _ => {}
        }
        at += length;
    }
    // Three signs may give the sums of cages.
    signs < 3 && !(has_x && has_sudoku)
}

/// The letters with which a text starts, up to where `camelCase` parts them.
fn word_length(text: &[u8]) -> usize {
    let goes_on = |pair: &&[u8]| {
        pair[1].is_ascii_lowercase()
            || (pair[1].is_ascii_uppercase() && pair[0].is_ascii_uppercase())
    };
    1 + text.windows(2).take_while(goes_on).count()
}

/// Whether a text starts like `r1c1`, or with a whole token like `A1`.
fn may_name_a_cell(text: &[u8]) -> bool {
    match text {
        [b'r' | b'R', b'0'..=b'9', ..] => true,
        [_, b'1'..=b'9', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_alphanumeric),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::sudoku::formats::read::judge::Place;

    #[test]
    fn what_passes_has_no_findings() {
        let lists =
            [prose::PREDICATES, prose::ANNOUNCEMENTS, text::SUMS, text::SIDES, FIRST_HALVES];
        let mut rare = Vec::from_iter(lists.into_iter().flat_map(|list| list.split(' ')));
        rare.extend(RULE_WORDS.map(|(word, _)| word));
        let common =
            "digits cells King Sudoku X dot square than out easy 1 23 a=2 b:3 c=4 A1 b2 r1c2 < ( )";
        let common = Vec::from_iter(common.split(' '));
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut passed = 0;
        for _ in 0..50_000 {
            let mut words = String::new();
            for _ in 0..random.random_range(1..7) {
                let list = if random.random_ratio(1, 8) { &rare } else { &common };
                words += list.choose(&mut random).unwrap();
                words += ["", " ", " ", "-", ": ", "=", ","].choose(&mut random).unwrap();
            }
            if is_plainly_harmless(words.as_bytes()) {
                passed += 1;
                assert_eq!(text::examine(words.as_bytes(), Place::Remark), [], "{words}");
            }
        }
        assert!(passed > 5000, "{passed}");
    }
}
