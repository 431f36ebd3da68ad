//! The flags that say what to read, and under which rules.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use quadrille::sudoku::{Alphabet, Drawing, Format, RulesError, Variant};

/// What to read.
#[derive(Args)]
pub struct InputArgs {
    /// A file, - for standard input, or a puzzle typed in place [default: standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,

    /// The format of the input [default: detected]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub from: Option<InputFormat>,

    /// With --from matrix: the last N columns are secondary items
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub secondary: Option<usize>,

    /// The column or key that holds the puzzle, by name or by number from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub column: Option<String>,

    /// Keys, columns or rules to take for no rule; drawings, prose and remarks each name all of a kind
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Input")]
    pub ignore: Vec<String>,

    /// Of an exact cover, look only at solutions that have all these options: by their numbers from 1, as
    /// in 3,17, or by their items, as in 'a b; c d'
    #[arg(long, value_name = "OPTIONS", value_parser = option_list, help_heading = "Input")]
    pub force: Vec<String>,

    /// Of an exact cover, look only at solutions that have none of these options
    #[arg(long, value_name = "OPTIONS", value_parser = option_list, help_heading = "Input")]
    pub forbid: Vec<String>,

    /// Of an exact cover, look only at solutions that the group in this file fixes. It has a permutation of
    /// the items on each line, such as (a b c)(d e)
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub fixed_by: Option<PathBuf>,

    #[command(flatten)]
    pub rules: RuleArgs,

    /// Whether each record keeps the bytes that it was read from.
    #[arg(skip)]
    pub keeps_text: bool,
}

/// Refuses an empty list. The options themselves can be looked up only once the problem is read.
fn option_list(text: &str) -> Result<String, &'static str> {
    if text.split([',', ';']).all(|part| part.trim().is_empty()) {
        return Err("expected options by their numbers, such as 3,17, or by their items");
    }
    Ok(text.to_owned())
}

/// What kind of Sudoku it is.
#[derive(Args)]
pub struct RuleArgs {
    /// Rules to add: latin, diagonal, main-diagonal, anti-diagonal, windoku, disjoint, anti-knight,
    /// anti-king, non-consecutive, anti-consecutive, negative-ratio, negative-xv, anti-taxicab,
    /// global-entropy, global-mod, dutch-flatmates, no-lines, region-same-values, any-rank-ties, no-rank-ties; for generate also killer, jigsaw, thermo, arrow, kropki, sandwich, kenken and futoshiki
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Rules")]
    pub variant: Vec<VariantName>,

    /// The rows and columns of a box [default: the squarest that is at least as wide as tall]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape, help_heading = "Rules")]
    pub boxes: Option<(usize, usize)>,

    /// How values are written [default: inferred]
    #[arg(long, value_name = "NAME", help_heading = "Rules")]
    pub alphabet: Option<AlphabetName>,
}

/// A named rule, or a kind of layout that `generate` makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariantName {
    Rule(Variant),
    Killer,
    Jigsaw,
    Drawn(Drawing),
}

impl FromStr for VariantName {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        match &*text.trim().to_ascii_lowercase() {
            "killer" => Ok(Self::Killer),
            "jigsaw" => Ok(Self::Jigsaw),
            name => name.parse().map(Self::Drawn).or_else(|_| text.parse().map(Self::Rule)),
        }
    }
}

impl RuleArgs {
    pub fn named_rules(&self) -> impl Iterator<Item = Variant> {
        self.variant.iter().filter_map(|name| match *name {
            VariantName::Rule(variant) => Some(variant),
            VariantName::Killer | VariantName::Jigsaw | VariantName::Drawn(_) => None,
        })
    }

    pub fn are_all_default(&self) -> bool {
        self.variant.is_empty() && self.boxes.is_none() && self.alphabet.is_none()
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AlphabetName {
    /// 1 to 9, then A for 10
    Digits,
    /// 0 for 1, up to F for 16
    #[value(alias = "hexadecimal")]
    Hex,
    /// A for 1
    Letters,
    /// 1, 10, 16, with separators
    Numbers,
}

impl From<AlphabetName> for Alphabet {
    fn from(name: AlphabetName) -> Self {
        match name {
            AlphabetName::Digits => Self::Digits,
            AlphabetName::Hex => Self::Hex,
            AlphabetName::Letters => Self::Letters,
            AlphabetName::Numbers => Self::Numbers,
        }
    }
}

fn box_shape(text: &str) -> Result<(usize, usize), &'static str> {
    let length = |text: &str| text.parse().ok().filter(|length| (1..=36).contains(length));
    let shape = || {
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        Some((length(rows)?, length(columns)?))
    };
    shape().ok_or("expected rows and columns, such as 2x3")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    /// Sudoku, one per line
    Line,
    /// Sudoku, a row per line
    Grid,
    /// Sudoku as pencil marks
    Marks,
    /// Sudoku in a table, with any usual separator
    #[value(alias = "tsv")]
    Csv,
    /// Sudoku in JSON, or an array from a program
    Json,
    /// Sudoku in JSON Lines
    Jsonl,
    /// Sudoku as the JSON or a link of f-puzzles
    Fpuzzles,
    /// Sudoku as the text of Interactive Sudoku Solver, all of whose lines are one puzzle
    Iss,
    /// A 9x9 killer in either compact form
    Killer,
    /// A Samurai as a picture, or as five 9x9 grids with the middle one third or last
    Samurai,
    /// An exact cover in Knuth's format or a dialect of it
    Dlx,
    /// An exact cover as rows of 0 and 1
    Matrix,
    /// OR-Library set partitioning
    Orlib,
    /// OR-Library set covering by rows, as in its files scp41 and so on
    Scp,
    /// OR-Library set covering by columns, as in its files rail507 and so on
    Rail,
    /// A board, and pieces to pack into it
    Tiles,
}

impl InputFormat {
    /// The reader's family of forms, or `None` for the format of an exact cover.
    pub fn of_sudoku(self) -> Option<Format> {
        Format::from_name(self.to_possible_value()?.get_name())
    }
}
