//! A picture tells every rule: by a drawing, or in words under the grid.

use quadrille::sudoku::{Cell, Puzzle};

fn under(rule_string: &str) -> Puzzle {
    format!("................ rules={rule_string}").parse().unwrap()
}

/// All the text of a picture, run together.
fn words(puzzle: &Puzzle) -> String {
    let svg = puzzle.to_svg(None);
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    texts.map(|(_, text)| text).collect()
}

#[test]
fn a_rule_that_its_drawing_does_not_tell_is_spelt_out() {
    let rule_strings = [
        // One would hide the other.
        "quadruple:1:r1c1+r1c2+r2c1+r2c2,quadruple:2:r1c1+r1c2+r2c1+r2c2",
        "cage:3:r1c1+r1c2,cage:4:r1c1+r2c1",
        "difference:1:r1c1+r1c2,ratio:2:r1c1+r1c2",
        "odd:r1c1,even:r1c1",
        "thermo:r1c1+r1c2,renban:r1c2+r1c1",
        "little-killer:4:r1c2-r2c1,skyscraper:2:r1c3-r4c3",
        // They would look alike, or like one.
        "whisper:2:r1c1+r1c2,whisper:3:r3c1+r3c2",
        "lockout:1:r1c1+r1c2+r1c3,lockout:2:r3c1+r3c2+r3c3",
        "renban:r1c1+r1c2,renban:r1c2+r1c3",
        "counting-circles:r1c1,counting-circles:r3c3+r4c1",
        // The cells or their order cannot be seen.
        "renban:r1c1+r1c3",
        "cage:5:r1c1+r4c4",
        "sum:5:r1c1+r1c2+r1c1",
        "lunchbox:2:r1c1+r1c3+r1c2",
        "arrow:2:r1c2+r1c1+r2c1",
        "clone:r1c1+r1c2+r3c4+r3c3",
        "all-pairs:1x2:r1c1+r1c2",
        "jigsaw:AABBAABB........",
    ];
    for rule_string in rule_strings {
        let words = words(&under(rule_string));
        assert!(rule_string.split(',').all(|part| words.contains(part)), "{rule_string}: {words}");
    }
}

#[test]
fn ordinary_drawings_need_no_words() {
    let rule_string =
        "thermo:r1c1-r1c3,thermo:r1c1+r1c2+r2c2,cage:7:r3c1+r4c1,difference:1:r3c1+r4c1";
    assert_eq!(words(&under(rule_string)), "7");
}

#[test]
fn a_long_caption_is_wrapped_and_not_cut() {
    let words = words(&under("pairs:1x2+1x3+1x4+2x1+2x3+3x1+3x4+4x1+4x3:r1c1+r1c2"));
    assert_eq!(words, "pairs 1-2 1-3 1-4 2-1 2-3 3-1 3-4 4-1 4-3");
}

#[test]
fn a_cell_without_a_candidate_does_not_look_open() {
    let open = under("plain");
    let mut blocked = open.clone();
    blocked.mark(Cell::new(0, 0), &[]).unwrap();
    assert_ne!(blocked.to_svg(None), open.to_svg(None));
}

#[test]
fn marks_on_one_edge_stand_apart() {
    for cells in ["r1c1+r1c2", "r2c1+r1c1"] {
        let svg =
            under(&format!("difference:1:{cells},ratio:2:{cells},greater:{cells}")).to_svg(None);
        let circles = svg.lines().filter(|line| line.starts_with("<circle"));
        let centres = circles.filter_map(|circle| Some(circle.split_once(" r=")?.0));
        assert_eq!(std::collections::BTreeSet::from_iter(centres).len(), 3, "{svg}");
    }
}
