//! What the judge makes of one piece of text that no form has read.

use compact_str::CompactString;

use super::prose;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::Rules;
use crate::text::quoted;

/// The name that stands for all text without a key: titles, remarks and comments.
pub(crate) const REMARKS: &str = "remarks";
/// The name of a doubt about which lines make up a puzzle.
pub(crate) const LAYOUT: &str = "layout";
/// What a player has filled in is left out under this name.
pub(crate) const ENTRIES: &str = "a player's entries";
pub(crate) const SHADING: &str = "shading";
pub(crate) const LABELS: &str = "labels";

/// The names under which drawings are left out, without letter case or punctuation.
const DRAWINGS: [&str; 11] = [
    "line",
    "circle",
    "rectangle",
    "text",
    "cage",
    SHADING,
    LABELS,
    "visualelements",
    "drawings",
    "overlays",
    "underlays",
];

/// Something in a record that is not known to be harmless.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    /// The name by which a caller can have it ignored.
    pub key: CompactString,
    /// What messages call it.
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    /// One rule of a rule string. It is enforced.
    Rule(String),
    /// The rows and the columns of a box, as far as they are given.
    Boxes {
        rows: Option<usize>,
        columns: Option<usize>,
    },
    /// A kind of puzzle, such as `killer`. It is refused unless the record has such rules.
    Requires(&'static str),
    /// Words that name rules. They are prose unless the record has such rules.
    Mentions(Vec<&'static str>),
    /// Rules in words. They are left out, unless they are the normal ones.
    Prose(String),
    /// Something that may be a rule, and is left out as prose is.
    Suspect,
    Drawing,
    /// A rule that cannot be enforced. The record is refused with the name of the key.
    Unsupported,
    /// Text or marks that give rules and cannot be read. The record is refused.
    Clue,
    /// A frame that draws no boxes, with whether a line stands after each cell but the last of its
    /// row. The record is refused unless it has just those regions.
    Outline(Vec<bool>),
    /// Something that is left out, but is no rule.
    NoRule,
}

impl Finding {
    pub fn of_key(key: &str, kind: Kind) -> Self {
        Self { key: key.into(), name: key.to_owned(), kind }
    }

    pub fn of_remark(text: &[u8], kind: Kind) -> Self {
        let name = format!("the remark {}", quoted(text.trim_ascii()));
        Self { key: REMARKS.into(), name, kind }
    }

    pub fn of_layout(name: &str) -> Self {
        Self { key: LAYOUT.into(), name: name.to_owned(), kind: Kind::Suspect }
    }

    /// What an earlier run has left out under this name.
    pub fn left_out_before(name: &str) -> Self {
        let kind = match name {
            ENTRIES => Kind::NoRule,
            _ if is_drawing(name) => Kind::Drawing,
            _ => Kind::Suspect,
        };
        Self::of_key(name, kind)
    }

    /// A copy that only casts doubt, for a record that it may or may not be about.
    pub fn weakened(&self) -> Self {
        match self.kind {
            Kind::Mentions(_) | Kind::Prose(_) | Kind::Drawing | Kind::NoRule => self.clone(),
            _ => Self { kind: Kind::Suspect, ..self.clone() },
        }
    }

    /// The name that it shares with others of its kind: `drawings`, `prose`, or that of its rule.
    pub fn class(&self) -> &str {
        match &self.kind {
            Kind::Rule(rule) => rule.split(':').next().unwrap_or_default(),
            Kind::Drawing => "drawings",
            Kind::Prose(_) | Kind::Mentions(_) | Kind::Suspect => "prose",
            _ => &self.key,
        }
    }

    /// Whether the caller has said that it is no rule.
    pub fn is_ignored(&self, dialect: &Dialect) -> bool {
        [self.class(), &self.key, &self.name].into_iter().any(|name| dialect.ignores(name))
    }

    /// Whether it only says what these rules say already.
    pub fn is_met_by(&self, rules: &Rules) -> bool {
        match &self.kind {
            Kind::Requires(word) => prose::is_enforced(word, rules),
            Kind::Mentions(words) => words.iter().all(|word| prose::is_enforced(word, rules)),
            Kind::Prose(text) => prose::states_normal_rules(text, rules),
            Kind::Outline(walls) => {
                let cells = Cell::all(rules.side()).filter(|cell| cell.column + 1 < rules.side());
                let next = |cell: Cell| Cell::new(cell.row, cell.column + 1);
                let ends = cells.map(|cell| rules.region(cell) != rules.region(next(cell)));
                rules.box_shape().is_none() && ends.eq(walls.iter().copied())
            }
            &Kind::Boxes { rows, columns } => rules.box_shape().is_some_and(|(height, width)| {
                rows.is_none_or(|rows| rows == height)
                    && columns.is_none_or(|columns| columns == width)
            }),
            _ => false,
        }
    }
}

pub(crate) fn is_drawing(name: &str) -> bool {
    let simple = name.to_ascii_lowercase().replace(['_', '-', ' '], "");
    DRAWINGS.contains(&&*simple)
}
