//! Tells rules in words from other words.

use crate::sudoku::formats::read::syntax::words::{
    RULE_WORDS, is_small_number, lower_case_words, tokens,
};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::Rules;

/// What rules speak of.
const SUBJECTS: &str = "digit digits cell cells numbers value values square squares row rows \
    column columns box boxes region regions line lines dot dots circle circles neighbour \
    neighbours neighbor neighbors edge edges corner corners";
/// What rules say about digits, cells and lines.
pub(super) const PREDICATES: &str = "must cannot may never differ differs different difference distinct sum \
    sums add adds adjacent orthogonal orthogonally repeat repeats odd even increase increases \
    increasing decrease decreases decreasing rise rises ascending descending equal same touch \
    touches contain contains hold holds greater less larger smaller higher lower apart shaded grey gray \
    marked coloured colored highlighted twice double prime ratio product once";
/// These predicates make a rule with any small number for a subject.
const PROHIBITIONS: &str = "must cannot never touch touches adjacent";
/// Each of these announces rules by itself.
pub(super) const ANNOUNCEMENTS: &str = "rule rules ruleset constraint constraints variant variants";

/// All the words that a statement of the normal rules needs.
const NORMAL_WORDS: &str = "a all an and appear appears applies apply are as basic be blank \
    blanks by can cell cells classic classical complete completely contain containing contains \
    default digit digits each empty enjoy enter every exactly fill filled following from fun given \
    givens good grid has have hold holds in into is it its just luck must nine no none normal \
    number numbers of once one only or ordinary original per place \
    plain puzzle regular represents rule rules ruleset constraint constraints variant variants so \
    solve square squares standard such sudoku that the this through to traditional unique usual \
    vanilla where with";
/// What a prompt adds about the answer that it wants.
const PROMPT_WORDS: &str = "answer below characters final format guessing logic output please \
    provide reply respond return solution solved step string task think use using you your";
const LINES: &str = "row rows column columns";
const BOXES: &str = "box boxes block blocks region regions subgrid subgrids sub";
/// Phrases of the normal rules whose words would be suspect anywhere else.
const NORMAL_PHRASES: [&str; 11] = [
    "no additional",
    "no extra",
    "no other",
    "no special",
    "without repeats",
    "without repetition",
    "without repeating",
    "no repeats",
    "no digit repeats",
    "cannot repeat",
    "not repeat",
];
/// Normal words that are not normal in these phrases.
const NEGATIONS: [&str; 6] =
    ["no box", "no row", "no column", "no region", "no normal", "no sudoku"];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether a text seems to say what digits must do.
pub(super) fn states_a_rule(text: &[u8]) -> bool {
    let words = words_about_the_puzzle(text);
    let has_one_of = |list: &str| words.iter().any(|word| is_among(list, word));
    has_one_of(ANNOUNCEMENTS)
        || (has_one_of(SUBJECTS) && has_one_of(PREDICATES))
        || (has_one_of(PROHIBITIONS) && tokens(text).any(is_small_number))
}

/// The words of a text, but for those of links and those that describe how a file is laid out.
fn words_about_the_puzzle(text: &[u8]) -> Vec<String> {
    let parts = text.split(u8::is_ascii_whitespace).filter(|part| !part.starts_with(b"http"));
    let mut words = Vec::from_iter(parts.flat_map(lower_case_words));
    let joined = words.join(" ");
    let layout_phrases = ["puzzle per line", "sudoku per line", "one puzzle"];
    if layout_phrases.iter().any(|phrase| joined.contains(phrase)) {
        words.retain(|word| word != "line");
    }
    if words.iter().any(|word| is_among("blank blanks", word)) {
        words.retain(|word| !is_among("dot dots marked", word));
    }
    words
}

/// Whether prose says no more than that rows, columns and boxes hold each value.
pub(super) fn states_normal_rules(text: &str, rules: &Rules) -> bool {
    let mut text = text.to_lowercase();
    for phrase in NORMAL_PHRASES {
        text = text.replace(phrase, " ");
    }
    // Any other `x` may be that of Sudoku X.
    for digit in '0'..='9' {
        text = text.replace(&format!("{digit}x"), &format!("{digit} "));
        text = text.replace(&format!("{digit} x {digit}"), &format!("{digit} {digit}"));
    }
    if NEGATIONS.iter().any(|phrase| text.contains(phrase)) {
        return false;
    }
    let words =
        Vec::from_iter(text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
    let has_one_of = |list: &str| words.iter().any(|word| is_among(list, word));
    let is_normal = |word: &&str| {
        [NORMAL_WORDS, PROMPT_WORDS, LINES, BOXES].iter().any(|list| is_among(list, word))
    };
    let speaks_of_houses = has_one_of(LINES) || has_one_of(BOXES);
    // Rows and columns alone are the rules of a Latin square.
    let has_regions = rules.region(Cell::new(0, 0)).is_some();
    let names_every_house = has_one_of(LINES) && (has_one_of(BOXES) == has_regions);
    words.iter().all(is_normal)
        && (!speaks_of_houses || names_every_house)
        && has_normal_numbers(&text, rules)
}

/// Whether the only numbers in a text are the ends of the values and the sides of a box.
fn has_normal_numbers(text: &str, rules: &Rules) -> bool {
    let (rows, columns) = rules.box_shape().unwrap_or((1, 1));
    let stands_for_a_blank = text.contains("empty") || text.contains("blank");
    let is_normal = |number: &str| match number.parse::<usize>() {
        Ok(0) => stands_for_a_blank,
        Ok(number) => [1, rules.side(), rows, columns].contains(&number),
        Err(_) => number.is_empty(),
    };
    text.split(|c: char| !c.is_ascii_digit()).all(is_normal) && !text.contains(['<', '>'])
}

/// Whether the rules have what one of the [`RULE_WORDS`] names.
pub(super) fn is_enforced(word: &str, rules: &Rules) -> bool {
    let has_regions = rules.region(Cell::new(0, 0)).is_some();
    let has = |name: &str| match name {
        "" => false,
        "jigsaw" => has_regions && rules.box_shape().is_none(),
        "latin" => !has_regions,
        _ => rules.iter().any(|rule| rule.name().contains(name)),
    };
    // A greater-than Sudoku has boxes, unlike a futoshiki.
    if word == "greaterthan" && !has_regions {
        return false;
    }
    RULE_WORDS.iter().any(|(known, names)| *known == word && names.split(' ').any(has))
}
