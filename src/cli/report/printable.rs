//! What the output forms need to know about a record, of either kind of problem.

use quadrille::cover::Decimal;
use quadrille::sudoku::{Puzzle, Record};

use crate::cli::flags;
use crate::cli::text::escape_controls;

/// How grids and sentences are marked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// For a file or a pipe: sentences are comments, so that the grids can be read back.
    Plain,
    /// For a terminal under `NO_COLOR`: brackets set cells apart.
    Marked,
    Coloured,
}

impl Style {
    pub fn of(is_terminal: bool) -> Self {
        let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if !is_terminal {
            Self::Plain
        } else if no_colour || is_dumb {
            Self::Marked
        } else {
            Self::Coloured
        }
    }

    /// A puzzle in a frame, which shows the cages unless it has to read back.
    pub fn frame(self, puzzle: &Puzzle) -> String {
        if self == Self::Plain { puzzle.draw() } else { puzzle.draw_with_cages() }
    }

    /// Adds a sentence on a line of its own.
    pub fn say(self, out: &mut Vec<u8>, sentence: &str) {
        let prefix = if self == Self::Plain { "# " } else { "" };
        // No name or id in a comment may read back as a rule string.
        let sentence = escape_controls(sentence).replace("rules=", "rules =");
        out.extend(format!("{prefix}{sentence}\n").bytes());
    }
}

/// What tells one record from another.
pub trait Identity {
    /// The line on which the record starts.
    fn line(&self) -> u64;

    fn record(&self) -> Option<&Record> {
        None
    }

    fn sudoku(&self) -> Option<&Puzzle> {
        self.record()?.puzzle().ok()
    }

    fn id(&self) -> Option<&str> {
        self.record()?.id()
    }

    /// The names and values of the record's other columns or keys.
    fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.record().into_iter().flat_map(Record::fields)
    }

    /// What the record says that the answer takes no account of.
    #[inline]
    fn left_out(&self) -> &[String] {
        self.record().map_or(&[], Record::left_out)
    }

    /// What was [left out](Self::left_out) as a remark, if anything was.
    #[inline]
    fn caveat(&self) -> Option<String> {
        let names = self.left_out();
        if names.is_empty() {
            return None;
        }
        Some(format!("left out: {}", flags::in_remark(&names.join(", "))))
    }

    /// The problem as one line, if it fits on one.
    fn puzzle(&self) -> Option<String> {
        self.sudoku().map(Puzzle::to_line)
    }

    /// Its rule string, unless the rules are plain.
    fn rules(&self) -> Option<String> {
        self.sudoku()?.rule_string()
    }
}

pub type OptionsOf<S> = fn(&S) -> &[usize];

/// How the solutions of a record are shown. Searching for them is the business of the library's `Jobs`.
pub trait Printable: Identity {
    type Solution;

    /// The options of a solution, if that is a cover.
    const OPTIONS: Option<OptionsOf<Self::Solution>> = None;

    /// Appends a solution as one line, without its end.
    fn write(&self, solution: &Self::Solution, out: &mut Vec<u8>);

    /// The cost of a solution, if it is to be shown.
    fn cost(&self, _: &Self::Solution) -> Option<Decimal> {
        None
    }

    /// Shows a solution to people, marking where it differs from `other`.
    fn draw(
        &self,
        solution: &Self::Solution,
        other: Option<&Self::Solution>,
        style: Style,
    ) -> String;

    /// As much of a solution as follows without a search.
    fn deduced(&self) -> Option<Self::Solution> {
        None
    }

    /// An SVG picture, if the problem has one.
    fn picture(&self, _: Option<&Self::Solution>) -> Option<String> {
        None
    }

    /// The names of the places where two solutions differ.
    fn differences(&self, first: &Self::Solution, second: &Self::Solution) -> Vec<String>;

    /// A plain reason why there is no solution, if there is one.
    fn why_none(&self) -> Option<String> {
        None
    }

    /// Appends a solution as one or more tab-separated fields.
    #[inline]
    fn write_fields(&self, solution: &Self::Solution, out: &mut Vec<u8>) {
        self.write(solution, out);
    }

    fn text(&self, solution: &Self::Solution) -> String {
        let mut line = Vec::new();
        self.write(solution, &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }
}
