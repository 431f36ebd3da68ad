//! What left-out rules do to an answer.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::runtime::Verdict;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// A message names no more than this.
const MOST_NAMED: usize = 20;

/// Prose or drawings of a record that may be rules, and that its puzzle lacks.
///
/// What is true of the puzzle as it was read need not be true of the record. A count, a sample, a
/// rating or an analysis is unknown, and a verdict is too unless it [stands](Self::lets_stand).
///
/// ```
/// use quadrille::sudoku::Reader;
///
/// let text = r#"{"puzzle": "1234............", "rules": "Digits on a line rise from its bulb."}"#;
/// let record = Reader::new(text.as_bytes()).next().unwrap()?;
/// let doubt = record.doubt().unwrap();
/// assert!(!doubt.lets_stand(&record.puzzle().unwrap().check()));
/// assert_eq!(doubt.names(), ["rules"]);
///
/// let record = Reader::new(text.as_bytes()).ignore("rules").next().unwrap()?;
/// assert!(record.doubt().is_none());
/// # Ok::<(), quadrille::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doubt {
    names: Vec<String>,
    descriptions: Vec<String>,
    has_drawings: bool,
    /// The values of the solution that the record states.
    solution: Option<Vec<u8>>,
}

impl Doubt {
    pub(super) fn new(solution: Option<Grid>) -> Self {
        let solution = solution.map(|grid| grid.values().to_vec());
        Self { names: Vec::new(), descriptions: Vec::new(), has_drawings: false, solution }
    }

    pub(super) fn add_prose(&mut self, name: &str, description: &str) {
        push_if_new(&mut self.names, name);
        push_if_new(&mut self.descriptions, description);
    }

    pub(super) fn add_drawing(&mut self, name: &str, description: &str) {
        self.add_prose(name, description);
        self.has_drawings = true;
    }

    /// The names by which a reader can be told to [ignore](super::Reader::ignore) all of it.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What messages call its parts. They are among what its record has [left out](super::Record::left_out).
    pub fn descriptions(&self) -> &[String] {
        &self.descriptions
    }

    /// Whether the verdict of the puzzle as it was read is that of the record.
    ///
    /// It is if the puzzle is unique, and either only prose was left out or the record states that
    /// very solution. Most files describe in prose the rules that they encode.
    pub fn lets_stand(&self, verdict: &Verdict<Grid>) -> bool {
        let Verdict::Unique(only) = verdict else { return false };
        !self.has_drawings || self.solution.as_deref() == Some(only.values())
    }

    /// Why an answer is unknown. `result` is what holds for the puzzle as it was read, if anything
    /// is known, such as `multiple` or `600 solutions`.
    pub fn reason(&self, result: Option<&str>) -> String {
        let left_out = format!("left out, and perhaps a rule: {}", self.descriptions.join(", "));
        match result {
            Some(result) => format!("{result} under the rules that were read; {left_out}"),
            None => left_out,
        }
    }

    /// A remark to write beside the puzzle, so that it reads back with the same doubt.
    pub fn to_remark(&self) -> String {
        let names = self.names.iter().map(|name| name.replace([')', '\t', '\n', '\r', '='], " "));
        format!("(left out: {})", Vec::from_iter(names).join(", "))
    }

    /// A puzzle as [one line](Puzzle#impl-Display-for-Puzzle) that reads back with this doubt.
    pub fn to_line(&self, puzzle: &Puzzle) -> String {
        let line = puzzle.to_string();
        let (cells, rules) = line.split_at(line.find("\trules=").unwrap_or(line.len()));
        format!("{cells}\t{}{rules}", self.to_remark())
    }

    /// A puzzle as [JSON](Puzzle::to_json) that quadrille reads back with this doubt. Other
    /// programs do not know its key for that.
    pub fn to_json(&self, puzzle: &Puzzle) -> String {
        let mut object = puzzle.fpuzzles_object();
        object["left_out"] = self.names.clone().into();
        if let Some(solution) = &self.solution
            && let Ok(solved) = Puzzle::new(puzzle.rules(), solution)
        {
            object["solution"] = solution_in_json(solved.givens());
        }
        object.to_string()
    }
}

/// A stated solution as the value of the key `solution`.
pub(super) fn solution_in_json(solution: &Grid) -> Value {
    if solution.is_usual() { solution.values().into() } else { solution.to_string().into() }
}

fn push_if_new(list: &mut Vec<String>, text: &str) {
    if list.len() < MOST_NAMED && !list.iter().any(|known| known == text) {
        list.push(text.to_owned());
    }
}
