//! Makes puzzles from the text of their cells: the size, the alphabet and the rules.

use super::Format;
use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::{Alphabet, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, RulesBuilder, Variant};
use crate::text::quoted;

/// What is wrong, and at which cell if it is at one.
pub(super) struct Fault {
    pub cell: Option<usize>,
    pub cause: String,
}

impl<T: ToString> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self { cell: None, cause: cause.to_string() }
    }
}

/// What the caller has said about the input.
#[derive(Default)]
pub(super) struct Dialect {
    pub format: Option<Format>,
    pub column: Option<String>,
    pub alphabet: Option<Alphabet>,
    pub boxes: Option<(usize, usize)>,
    pub variants: Vec<Variant>,
    pub keeps_text: bool,
    /// Records mostly have the rules of the one before.
    last_rules: Option<(RulesBuilder, Rules)>,
}

impl Dialect {
    /// Whether 81 digits and dots are a standard puzzle.
    #[inline]
    pub fn is_standard(&self) -> bool {
        self.boxes.is_none() && self.variants.is_empty() && self.alphabet.is_none()
    }

    pub fn allows(&self, formats: &[Format]) -> bool {
        self.format.is_none_or(|format| formats.contains(&format))
    }

    /// The rules to which a record adds its own.
    pub fn plan(&self, side: usize, note: Option<&str>) -> Result<RulesBuilder, Fault> {
        let plan = Rules::builder(side);
        let plan =
            if let Some((rows, columns)) = self.boxes { plan.boxes(rows, columns) } else { plan };
        let plan = self.variants.iter().copied().fold(plan, RulesBuilder::variant);
        Ok(if let Some(note) = note { plan.note(note)? } else { plan })
    }

    pub fn rules(&mut self, plan: RulesBuilder) -> Result<Rules, Fault> {
        if let Some((_, rules)) = self.last_rules.as_ref().filter(|last| last.0 == plan) {
            return Ok(rules.clone());
        }
        Ok(self.last_rules.insert((plan.clone(), plan.build()?)).1.clone())
    }

    /// A puzzle from one text per cell. `are_spaced` if separators stood between them.
    pub fn puzzle(
        &mut self,
        cells: &[&[u8]],
        are_spaced: bool,
        plan: RulesBuilder,
    ) -> Result<Puzzle, Fault> {
        let rules = self.rules(plan)?;
        let alphabet = self.alphabet.map_or_else(|| infer(cells, rules.side(), are_spaced), Ok)?;
        Ok(Puzzle::under(&rules, grid(cells, rules.side(), alphabet)?))
    }

    /// A puzzle from each cell's candidates. One candidate is a given.
    pub fn marked(&mut self, cells: &[Digits], plan: RulesBuilder) -> Result<Puzzle, Fault> {
        let mut puzzle = Puzzle::empty(&self.rules(plan)?);
        for (cell, &set) in puzzle.givens().cells().zip(cells) {
            match digits::is_single(set) {
                true => puzzle.set(cell, Some(digits::least(set)))?,
                false => puzzle.mark(cell, &Vec::from_iter(digits::values(set)))?,
            }
        }
        Ok(puzzle)
    }
}

pub(super) fn grid(cells: &[&[u8]], side: usize, alphabet: Alphabet) -> Result<Grid, Fault> {
    let value = |(cell, text): (usize, &&[u8])| {
        alphabet.read(text, side).ok_or_else(|| {
            let (first, last) = (alphabet.symbol(1), alphabet.symbol(side as u8));
            let cause = format!(
                "{} is no cell of a {side}×{side} grid; use {first} to {last}, and . for a blank",
                quoted(text)
            );
            Fault { cell: Some(cell), cause }
        })
    };
    let values: Vec<u8> = cells.iter().enumerate().map(value).collect::<Result<_, _>>()?;
    Ok(Grid::new(side, &values).with_alphabet(alphabet))
}

/// The one alphabet that can read the cells.
fn infer(cells: &[&[u8]], side: usize, are_spaced: bool) -> Result<Alphabet, Fault> {
    let symbols = cells.iter().copied().flatten().filter(|&&symbol| !matches!(symbol, b'x' | b'X'));
    let has_letters = symbols.clone().any(u8::is_ascii_alphabetic);
    if side <= 9 {
        return Ok(Alphabet::Digits);
    } else if are_spaced && !has_letters {
        return Ok(Alphabet::Numbers);
    } else if symbols.clone().all(|&symbol| symbol == b'0' || is_blank_mark(symbol))
        && (side != 16 || !cells.contains(&&b"0"[..]) || !cells.contains(&&b"."[..]))
    {
        return Ok(Alphabet::Digits);
    }
    let zeros = symbols.clone().filter(|&&symbol| symbol == b'0').count();
    let has_dots = cells.contains(&&b"."[..]);
    let is_plausible = |alphabet: &Alphabet| match alphabet {
        Alphabet::Hex => (side == 16 || side == 36) && (zeros <= side || has_dots),
        // Nobody writes blanks in two ways, if the zeros can be values.
        _ => alphabet.for_side(side) == *alphabet && !(side == 16 && zeros > 0 && has_dots),
    };
    let all =
        [(Alphabet::Digits, "digits"), (Alphabet::Hex, "hex"), (Alphabet::Letters, "letters")];
    let unread = |alphabet: Alphabet| {
        cells.iter().filter(|text| alphabet.read(text, side).is_none()).count()
    };
    let fitting = Vec::from_iter(
        all.iter().filter(|(alphabet, _)| is_plausible(alphabet) && unread(*alphabet) == 0),
    );
    match fitting[..] {
        [only] => Ok(only.0),
        // The nearest will name the cell that it cannot read.
        [] => Ok(all
            .into_iter()
            .map(|entry| entry.0)
            .min_by_key(|&own| unread(own))
            .unwrap_or_default()),
        _ => {
            let names = Vec::from_iter(fitting.iter().map(|entry| entry.1)).join(" or ");
            Err(format!(
                "the values could be in more than one alphabet; say which with --alphabet {names}"
            )
            .into())
        }
    }
}
