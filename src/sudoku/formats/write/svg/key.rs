//! What tells one kind of figure from another in a picture: its colour, its tag and its caption.

use crate::sudoku::rules::{Figure, Rules, Shape};
use crate::text::canvas::Colour;

/// Lines that setters have no colour for take these in turn.
const RELATION_COLOURS: [u32; 4] = [0xd9a066, 0x7fb8a4, 0xc98fb5, 0x8fa3d9];

/// Text for the legend, with the colour of the line that it explains.
#[derive(PartialEq)]
pub(super) struct Caption {
    pub text: String,
    pub colour: Option<Colour>,
}

/// The colour that setters give a line.
pub(super) fn colour(kind: &Figure, rules: &Rules) -> Option<Colour> {
    use Figure::*;
    let digits = match *kind {
        Palindrome => 0xbdbdbd,
        Renban => 0xf0a0f0,
        // German whispers are green, and Dutch ones orange.
        Whisper(gap) if usize::from(gap) >= rules.side().div_ceil(2) => 0x7be07b,
        Whisper(_) => 0xffb066,
        RegionSum => 0x7fd0ff,
        Entropic => 0xffcfa8,
        Modular(_) => 0x66c9c0,
        Nabner => 0xead36b,
        Zipper => 0xc4b0f0,
        SumLine(_) | SumLoop(_) => 0xa8c0a0,
        Sequence => 0xb8c8d8,
        Pairs(_) | AllPairs(_) | Regex(_) | Nfa(..) => {
            RELATION_COLOURS[relation_number(kind, rules)? % RELATION_COLOURS.len()]
        }
        _ => return None,
    };
    Some(Colour::Hex(digits))
}

/// The place of a kind among the puzzle's different lists of pairs, regular expressions and automata.
fn relation_number(kind: &Figure, rules: &Rules) -> Option<usize> {
    use Figure::*;
    let mut relations: Vec<&Figure> = rules.plan().figures().map(|(kind, _)| kind).collect();
    relations.retain(|kind| matches!(kind, Pairs(_) | AllPairs(_) | Regex(_) | Nfa(..)));
    relations.dedup();
    relations.iter().position(|&relation| relation == kind)
}

/// What to say under the grid, where the drawing alone might be taken for something else.
pub(super) fn caption(kind: &Figure, rules: &Rules) -> Option<Caption> {
    use Figure::*;
    let name = kind.name();
    let text = match *kind {
        Thermo | Arrow(_) | Difference(_) | Ratio(_) | X | V | Greater | Quadruple(_)
        | LittleKiller(_) | Minimum | Maximum | Product(_) | Subtraction(_) | Quotient(_) => {
            return None;
        }
        Sum(_, ref factors) if factors.iter().all(|&factor| factor == 1) => return None,
        Nfa(..) => format!("{name} {}", relation_number(kind, rules)? + 1),
        Chaos(_) => "chaos: the lower grid has the regions".into(),
        Doppelganger => "doppelganger: below, what rows, columns and boxes lack".into(),
        Connected(ref values, size) => {
            let listed: String = values.iter().map(|value| format!(" {value}")).collect();
            let size = size.map(|size| format!(", {size} cells")).unwrap_or_default();
            format!("{name}{listed}{size}")
        }
        Whisper(number) | Modular(number) | Lockout(number) => format!("{name} {number}"),
        SumLine(sum) | SumLoop(sum) => format!("sum-line {sum}"),
        Regex(ref pattern) => format!("regex {}", pattern.escape_debug()),
        Pairs(ref pairs) | AllPairs(ref pairs) => {
            let listed: String = pairs.iter().map(|(a, b)| format!(" {a}-{b}")).collect();
            format!("{name}{listed}")
        }
        _ if tag(kind).is_empty() => name.into(),
        _ if kind.shape() == Shape::Sight && !has_several_kinds_of_sight(rules) => name.into(),
        _ => format!("{}: {name}", tag(kind)),
    };
    Some(Caption { text, colour: colour(kind, rules) })
}

/// The sign that tells a figure's label from the sum of a killer cage, or from another clue outside
/// the grid. It is empty if the figure needs none.
pub(super) fn tag(kind: &Figure) -> &'static str {
    use Figure::*;
    match kind {
        AtLeast(_) => "≥",
        Exactly(_) => "=",
        LookAndSay(_) | Sandwich(_) => "S",
        Lunchbox(_) => "L",
        Rellik(_) => "≠",
        Equality => "E",
        XSum(_) => "X",
        Skyscraper(_) => "K",
        HiddenSkyscraper(_) => "H",
        NumberedRoom(_) => "N",
        Rank(_) => "#",
        OneOf(_) => "∈",
        RowIndex => "R",
        ColumnIndex => "C",
        BoxIndex => "B",
        _ => "",
    }
}

/// Whether the clues that look along a row or a column are of more than one kind, and so need tags.
pub(super) fn has_several_kinds_of_sight(rules: &Rules) -> bool {
    let kinds = rules.plan().figures().map(|(kind, _)| kind);
    let mut sights = kinds.filter(|kind| kind.shape() == Shape::Sight);
    let Some(first) = sights.next() else { return false };
    sights.any(|sight| sight.name() != first.name())
}
