//! What the name of a column or a key says about its value.

use compact_str::{CompactString, format_compact};

use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::Variant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// With its rank, 0 being the likeliest.
    Puzzle(u8),
    Solution,
    Id,
    /// A note, names of rules, or prose.
    Rules,
    /// It may name rules, or be about something else.
    Kind,
    Switch(Variant),
    Regions,
    Cages,
    BoxRows,
    BoxColumns,
    /// A rule that no key can give yet.
    OtherRule,
    Drawings,
    /// An earlier run's list of what it left out.
    LeftOut,
    /// It may list cells, but not as a rule.
    Commentary,
    Other,
}

const PUZZLES: &[&str] = &[
    "puzzle",
    "puzzles",
    "quizzes",
    "quiz",
    "question",
    "sudoku",
    "givens",
    "problem",
    "mission",
    "grid",
    "board",
    "unsolved",
    "input",
    "marks",
    "initialboard",
    "initialgrid",
    "initial",
    "puzzlestring",
    "startinggrid",
    "inputs",
    "questions",
];
const SOLUTIONS: &[&str] = &[
    "output",
    "outputs",
    "target",
    "targets",
    "label",
    "labels",
    "y",
    "result",
    "expected",
    "groundtruth",
    "gold",
    "reference",
    "correct",
    "truth",
    "complete",
    "completed",
    "completion",
    "response",
    "full",
    "filled",
    "final",
    "sol",
    "soln",
    "finalboard",
    "finalgrid",
    "fullgrid",
    "fullboard",
];
/// Among them are the keys that quadrille writes.
const COMMENTARIES: &[&str] = &[
    "differences",
    "spare",
    "conflict",
    "repairs",
    "candidates",
    "add",
    "counts",
    "steps",
    "reason",
    "moves",
    "hints",
    "hint",
    "trace",
    "path",
    "history",
    "empty",
    "emptycells",
    "blanks",
    "holes",
    "mask",
    "clues",
    "shape",
    "size",
    "actions",
    "explanation",
    "reasoning",
    "meta",
    "metadata",
    "locked",
    "fixed",
];
/// The starts of words that name rules.
const RULE_WORDS: &[&str] = &[
    "killer",
    "cage",
    "jigsaw",
    "irregular",
    "diagonal",
    "thermo",
    "arrow",
    "kropki",
    "sandwich",
    "renban",
    "whisper",
    "palindrom",
    "knight",
    "antiknight",
    "antiking",
    "windoku",
    "hyper",
    "consecutive",
    "nonconsecutive",
    "skyscraper",
    "futoshiki",
    "inequalit",
    "greaterthan",
    "samurai",
    "kenken",
    "calcudoku",
    "disjoint",
    "quadruple",
    "sudokux",
    "xsudoku",
    "littlekiller",
    "extraregion",
    "oddeven",
    "evenodd",
    "squiggly",
];

pub(crate) fn role(name: &str) -> Role {
    let simple = simple_name(name);
    let name_is = |names: &[&str]| names.contains(&&*simple);
    let has = |part: &str| simple.contains(part);
    if let Some(rank) = PUZZLES.iter().position(|known| *known == simple) {
        return Role::Puzzle(rank as u8);
    } else if let Ok(variant) = name.parse().or_else(|_| simple.trim_start_matches("is").parse())
        && simple != "x"
    {
        return Role::Switch(variant);
    }
    match &*simple {
        "id" | "puzzleid" => Role::Id,
        "rules" | "rule" | "ruleset" | "variant" | "variants" | "kind" | "constraints"
        | "constraint" | "extrarules" => Role::Rules,
        "type" | "puzzletype" | "sudokutype" | "gametype" | "mode" | "category" => Role::Kind,
        "regions" | "region" | "regionmap" | "regionids" | "boxes" | "blocks" | "areas"
        | "zones" | "groups" | "layout" | "jigsaw" => Role::Regions,
        "cages" | "cage" | "killer" | "killercage" | "killercages" => Role::Cages,
        "boxheight" | "boxrows" | "boxh" | "blockheight" | "blockrows" => Role::BoxRows,
        "boxwidth" | "boxcols" | "boxcolumns" | "boxw" | "blockwidth" | "blockcols" => {
            Role::BoxColumns
        }
        "visualelements" | "drawings" | "overlays" | "underlays" => Role::Drawings,
        "leftout" => Role::LeftOut,
        "dots" | "xv" | "sums" | "lines" | "odd" | "even" | "parity" => Role::OtherRule,
        _ if name_is(SOLUTIONS)
            || has("solution")
            || has("answer")
            || (has("solved") && !has("unsolved")) =>
        {
            Role::Solution
        }
        _ if name_is(COMMENTARIES) || has("symmetr") || has("givencell") => Role::Commentary,
        _ if rule_word(name.as_bytes()).is_some() => Role::OtherRule,
        _ => Role::Other,
    }
}

/// Whether the name of a solution could also be that of a guess or a remark.
pub(crate) fn is_vague(name: &str) -> bool {
    SOLUTIONS.contains(&&*simple_name(name))
}

/// The first word of the text that names a rule.
pub(crate) fn rule_word(text: &[u8]) -> Option<&'static str> {
    let words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() >= 4);
    words.into_iter().find_map(|word| {
        RULE_WORDS.iter().copied().find(|known| {
            word.get(..known.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(known.as_bytes()))
        })
    })
}

/// How many cells the text names in the manner of `r1c1`.
pub(crate) fn cell_names(text: &[u8]) -> usize {
    let is_cell = |word: &&[u8]| {
        (4..=6).contains(&word.len()) && str::from_utf8(word).ok().and_then(Cell::named).is_some()
    };
    text.split(|byte| !byte.is_ascii_alphanumeric()).filter(is_cell).count()
}

/// Whether a value lists cells, by name or as pairs of numbers.
pub(crate) fn lists_cells(text: &[u8]) -> bool {
    let is_pair = |inside: &[u8]| {
        let mut numbers = inside.split(|byte| b", ".contains(byte)).filter(|word| !word.is_empty());
        numbers.clone().count() == 2
            && numbers.all(|word| word.len() <= 2 && word.iter().all(u8::is_ascii_digit))
    };
    match text {
        [b'[' | b'{' | b'(', ..] => {
            let pairs = text.split(|byte| b"[]()".contains(byte)).filter(|inside| is_pair(inside));
            cell_names(text) >= 2
                || pairs.count() >= 2
                || memchr::memmem::find(text, b"\"cells\"").is_some()
        }
        [b'r' | b'R', b'0'..=b'9', ..] => cell_names(text) >= 2 && !text.contains(&b'='),
        _ => false,
    }
}

/// The name of a field that has none.
pub(crate) fn unnamed(place: usize) -> CompactString {
    format_compact!("field{}", place + 1)
}

/// Whether a title or a remark names a rule or lists cells, so that it may be meant as one.
#[inline]
pub(crate) fn may_give_rules(text: &[u8]) -> bool {
    // Most remarks are numbers, and every such word has one of these letters.
    text.iter().any(|byte| matches!(byte | 0x20, b'g'..=b'z'))
        && (rule_word(text).is_some() || cell_names(text) >= 2)
}
