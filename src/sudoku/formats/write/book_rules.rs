//! The rules of a book's puzzles, in words for those who solve them.

use crate::sudoku::rules::Rules;

/// By the names that rule strings use.
const SENTENCES: [(&str, &str); 28] = [
    ("main-diagonal", "No number repeats on a marked diagonal."),
    ("anti-diagonal", "No number repeats on a marked diagonal."),
    ("windoku", "No number repeats in a shaded window."),
    ("region", "No number repeats in a shaded region."),
    ("disjoint", "Cells that have the same place in their boxes hold different numbers."),
    ("anti-knight", "Cells that are a knight's move apart hold different numbers."),
    ("anti-king", "Cells that touch at a corner hold different numbers."),
    ("non-consecutive", "Cells that share an edge without a dot do not hold consecutive numbers."),
    ("anti-consecutive", "Cells that share an edge do not hold consecutive numbers."),
    ("samurai", "Samurai: each of the five overlapping 9×9 grids is a Sudoku."),
    ("odd", "A grey circle holds an odd number."),
    ("even", "A grey square holds an even number."),
    ("cage", "Killer: the numbers in a dashed cage differ, and add up to its total."),
    ("sum", "The numbers in a cage with + add up to its total, and may repeat."),
    ("product", "The numbers in a cage with × multiply to its total, and may repeat."),
    ("subtraction", "The two numbers in a cage with − differ by its total."),
    ("quotient", "In a cage with ÷, the greater number divided by the other is its total."),
    ("thermo", "The numbers on a thermometer rise from its bulb."),
    ("arrow", "The numbers on an arrow add up to the number in its circle, and may repeat."),
    ("difference", "A white dot joins numbers that differ by 1, or by the number on it."),
    (
        "ratio",
        "A black dot joins numbers of which one is twice the other, or as many times as it says.",
    ),
    ("x", "An X joins numbers that add up to 10."),
    ("v", "A V joins numbers that add up to 5."),
    ("greater", "A sign between two cells points at the smaller number."),
    (
        "sandwich",
        "Sandwich: a total outside the grid is the sum of the numbers between the least and the greatest of its row or column.",
    ),
    ("renban", "The numbers on a renban line are consecutive, in any order."),
    ("palindrome", "A palindrome line reads the same from both ends."),
    (
        "skyscraper",
        "Skyscrapers: a clue outside the grid counts the numbers that are greater than all before them, as seen from there.",
    ),
];

/// A sentence for each kind of rule that some puzzles have. There is none if all are plain.
pub(super) fn sentences<'a>(all_rules: impl Iterator<Item = &'a Rules> + Clone) -> Vec<String> {
    if all_rules.clone().all(Rules::is_plain) {
        return Vec::new();
    }
    let mut sentences = vec![String::from(
        "Fill the grid so that no number repeats in a row, in a column, or in an area with a bold border.",
    )];
    for rule in all_rules.flat_map(Rules::iter) {
        let sentence = match SENTENCES.iter().find(|&&(name, _)| name == rule.name()) {
            Some(&(_, sentence)) => sentence.into(),
            None => format!("A further rule applies where it is drawn or named: {}.", rule.name()),
        };
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences
}
