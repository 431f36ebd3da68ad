//! Makes puzzles from the text of their cells: the size, the alphabet and the rules.

use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::{Alphabet, Cell, Geometry, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, RulesBuilder, Variant};
use crate::text::{Message, ParseError, Remedy, quoted};
use std::convert::identity;

/// A record is held whole, so this bounds the memory that an input without an end can take.
pub(crate) const LONGEST_RECORD_MIB: usize = 1;

/// A family of forms, to settle what the text alone does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One puzzle per line.
    Line,
    /// A row per line.
    Grid,
    /// Lists of candidates, as a grid or as a line of 729 characters.
    Marks,
    /// A table, or grids from a spreadsheet.
    Csv,
    /// JSON, JSON Lines, f-puzzles, or an array from a program.
    Json,
    /// The text of Interactive Sudoku Solver, whose lines are one puzzle. Under [`Line`](Self::Line),
    /// each is one.
    Iss,
    /// A Samurai as a picture, or as five 9×9 in a row, of which the middle one comes third or last.
    Samurai,
}

impl Format {
    /// The family that has the form with this name: `line`, `killer`, `grid`, `marks`, `csv`, `tsv`,
    /// `json`, `jsonl`, `fpuzzles`, `iss` or `samurai`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "line" | "killer" => Some(Self::Line),
            "grid" => Some(Self::Grid),
            "marks" => Some(Self::Marks),
            "csv" | "tsv" => Some(Self::Csv),
            "json" | "jsonl" | "fpuzzles" => Some(Self::Json),
            "iss" => Some(Self::Iss),
            "samurai" => Some(Self::Samurai),
            _ => None,
        }
    }
}

/// What is wrong, and at which cell if it is at one.
pub(crate) struct Fault {
    pub cell: Option<usize>,
    pub cause: Message,
}

impl Fault {
    pub fn at(cell: usize, cause: String) -> Self {
        Self { cell: Some(cell), cause: cause.into() }
    }

    /// The fault as an error of a whole line.
    pub fn on_line(self, line: u64) -> ParseError {
        ParseError::new(line, None, self.cause)
    }
}

impl<T: ToString> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self { cell: None, cause: cause.to_string().into() }
    }
}

/// How the cells of a text were written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spacing {
    /// Separators stand between the cells, so a cell may have several characters.
    Separated,
    /// Each character is a cell.
    Packed,
}

/// What the caller has said about the input.
#[derive(Default)]
pub(crate) struct Dialect {
    pub format: Option<Format>,
    pub column: Option<String>,
    pub alphabet: Option<Alphabet>,
    pub boxes: Option<(usize, usize)>,
    pub variants: Vec<Variant>,
    /// In the form of [`simple_name`].
    pub ignored: Vec<String>,
    pub keeps_text: bool,
    /// The last plan and the rules built from it, since records mostly have the rules of the one before.
    last_rules: Option<(RulesBuilder, Rules)>,
    last_addition: Option<Addition>,
}

/// Rules before and after some were added to them.
struct Addition {
    before: Rules,
    parts: Vec<String>,
    after: Rules,
}

impl Dialect {
    /// Whether 81 digits and dots mean what they usually do.
    #[inline]
    pub fn has_usual_digits(&self) -> bool {
        self.alphabet.is_none()
    }

    /// Whether the caller wants this key or rule left out.
    pub fn ignores(&self, name: &str) -> bool {
        !self.ignored.is_empty() && self.ignored.contains(&simple_name(name))
    }

    pub fn allows(&self, formats: &[Format]) -> bool {
        self.format.is_none_or(|format| formats.contains(&format))
    }

    /// Whether 81 digits and dots are a standard puzzle.
    #[inline]
    pub fn leaves_puzzles_standard(&self) -> bool {
        self.has_usual_digits() && !self.adds_rules()
    }

    /// Whether the caller gives rules to every record.
    #[inline]
    pub fn adds_rules(&self) -> bool {
        self.boxes.is_some() || !self.variants.is_empty()
    }

    /// Builds the rules of a plan, or reuses those of the record before.
    pub fn rules(&mut self, plan: RulesBuilder) -> Result<Rules, Fault> {
        if let Some((last_plan, rules)) = &self.last_rules
            && *last_plan == plan
        {
            return Ok(rules.clone());
        }
        let rules = plan.clone().build()?;
        self.last_rules = Some((plan, rules.clone()));
        Ok(rules)
    }

    /// The puzzle with the caller's rules, and with these parts of a rule string.
    pub fn add_rules(&mut self, puzzle: &Puzzle, parts: &[String]) -> Result<Puzzle, String> {
        if parts.is_empty() && !self.adds_rules() {
            return Ok(puzzle.clone());
        }
        if let Some(last) = &self.last_addition
            && last.parts == parts
            && last.before == *puzzle.rules()
        {
            return Ok(puzzle.with_rules(&last.after));
        }
        let mut all_parts = Vec::new();
        if let Some((rows, columns)) = self.boxes {
            all_parts.push(format!("box:{rows}x{columns}"));
        }
        all_parts.extend(self.variants.iter().map(Variant::to_string));
        all_parts.extend_from_slice(parts);
        let plan = puzzle.rules().plan().clone().note(&all_parts.join(","));
        let after = plan.and_then(RulesBuilder::build).map_err(|error| error.to_string())?;
        let added = puzzle.with_rules(&after);
        let before = puzzle.rules().clone();
        self.last_addition = Some(Addition { before, parts: parts.to_vec(), after });
        Ok(added)
    }

    /// A puzzle from one text per cell.
    pub fn puzzle(
        &mut self,
        cells: &[&[u8]],
        spacing: Spacing,
        plan: RulesBuilder,
    ) -> Result<Puzzle, Fault> {
        if cells.len() == 21 * 21
            && self.boxes.is_none()
            && plan.has_only_usual_rules()
            && let Some(cells) = samurai_cells(cells)
        {
            return self.samurai(&cells);
        }
        let rules = self.rules(plan)?;
        let side = rules.side();
        let cells = with_usual_blanks(cells, rules.side());
        let alphabet = match self.alphabet {
            Some(alphabet) => alphabet,
            None => infer_alphabet(&cells, side, spacing)?,
        };
        let givens = grid(&cells, side, alphabet)?;
        if side > 9
            && self.boxes.is_none()
            && self.alphabet.is_none()
            && is_noise(givens.values(), side, identity)
        {
            let problem = format!(
                "as a {side}×{side} grid most of its rows repeat a value, so it may be something else; if it is one, give "
            );
            let cause = Message::from(problem).remedy(Remedy::Alphabet(Vec::new()));
            return Err(Fault { cell: None, cause });
        }
        Ok(Puzzle::under(&rules, givens))
    }

    /// A Samurai from the text of each of its cells, without the gaps.
    pub fn samurai(&mut self, cells: &[&[u8]]) -> Result<Puzzle, Fault> {
        let givens = grid(&with_usual_blanks(cells, 9), 9, Alphabet::Digits)
            .map_err(|fault| Fault { cell: None, ..fault })?;
        Ok(Puzzle::new(&self.rules(Rules::samurai())?, givens.values())?)
    }

    /// A puzzle from each cell's candidates, as codes. One candidate is a given.
    pub fn marked(&mut self, cells: &[Digits], plan: RulesBuilder) -> Result<Puzzle, Fault> {
        let mut puzzle = Puzzle::empty(&self.rules(plan)?);
        let all = digits::all(puzzle.givens().side());
        for (index, &set) in cells.iter().enumerate() {
            if digits::is_single(set) {
                puzzle.givens.values[index] = digits::least(set);
            } else if set != all {
                puzzle.restrict(index, set);
            }
        }
        Ok(puzzle)
    }
}

/// The cells of a Samurai among those of a 21×21, if it has givens, all of one digit and none in the gaps.
fn samurai_cells<'a>(square: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
    let geometry = Geometry::samurai();
    let value = |text: &[u8]| Alphabet::Digits.read(text, 9);
    let mut cells = Vec::new();
    for (place, &text) in Cell::all(21).zip(square) {
        if geometry.is_in_grid(place) {
            value(text)?;
            cells.push(text);
        } else if Alphabet::Digits.read(text, 21).or(Alphabet::Numbers.read(text, 21)) > Some(0) {
            return None;
        }
    }
    cells.iter().any(|text| value(text) > Some(0)).then_some(cells)
}

pub(crate) fn grid(cells: &[&[u8]], side: usize, alphabet: Alphabet) -> Result<Grid, Fault> {
    let mut values = Vec::with_capacity(cells.len());
    for (cell, text) in cells.iter().enumerate() {
        let Some(value) = alphabet.read(text, side) else {
            let first = alphabet.symbol(1);
            let last = alphabet.symbol(side as u8);
            let cause = format!(
                "{} is no cell of a {side}×{side} grid; use {first} to {last}, and . for a blank",
                quoted(text)
            );
            return Err(Fault::at(cell, cause));
        };
        values.push(value);
    }
    Ok(Grid::new(side, &values).with_alphabet(alphabet))
}

/// A name without its letter case and punctuation.
pub(crate) fn simple_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `?`, `+` and `o` are blanks where nothing else is. Beside other blanks they are more likely slips.
fn with_usual_blanks<'a>(cells: &[&'a [u8]], side: usize) -> Vec<&'a [u8]> {
    let is_rare =
        |cell: &[u8]| matches!(cell, [b'?' | b'+']) || (side <= 9 && matches!(cell, [b'o' | b'O']));
    let is_usual = |cell: &&[u8]| {
        matches!(cell, [] | [b'0']) || matches!(cell, [mark] if is_blank_mark(*mark))
    };
    let has_usual_blanks = cells.iter().any(is_usual);
    let rare_blank = cells.iter().find(|cell| is_rare(cell) && !has_usual_blanks);
    cells.iter().map(|cell| if Some(cell) == rare_blank { b"." } else { *cell }).collect()
}

/// Whether so many rows repeat a value that this is more likely a hash, a code or a picture.
pub(super) fn is_noise(cells: &[u8], side: usize, value_of: impl Fn(u8) -> u8) -> bool {
    let has_a_repeat = |row: &&[u8]| {
        // Bit `v` is for the value `v`, and bit 0 for a blank.
        let mut seen = 0u64;
        let mut repeated = 0;
        for &cell in *row {
            let bit = 1 << value_of(cell);
            repeated |= seen & bit;
            seen |= bit;
        }
        repeated & !1 != 0
    };
    2 * cells.chunks(side).filter(has_a_repeat).count() > side
}

/// The one alphabet that can read the cells.
fn infer_alphabet(cells: &[&[u8]], side: usize, spacing: Spacing) -> Result<Alphabet, Fault> {
    const ALPHABETS: [(Alphabet, &str); 3] =
        [(Alphabet::Digits, "digits"), (Alphabet::Hex, "hex"), (Alphabet::Letters, "letters")];
    if side <= 9 {
        return Ok(Alphabet::Digits);
    }
    let symbols = cells.iter().copied().flatten().filter(|&&symbol| !matches!(symbol, b'x' | b'X'));
    let has_letters = symbols.clone().any(u8::is_ascii_alphabetic);
    if spacing == Spacing::Separated && !has_letters {
        return Ok(Alphabet::Numbers);
    }
    let has_cell = |text: &[u8]| cells.iter().copied().any(|cell| cell == text);
    let has_dots = has_cell(b".");
    let is_all_blank = symbols.clone().all(|&symbol| symbol == b'0' || is_blank_mark(symbol));
    let may_have_hex_zeros = side == 16 && has_cell(b"0") && has_dots;
    if is_all_blank && !may_have_hex_zeros {
        return Ok(Alphabet::Digits);
    }

    let zeros = symbols.filter(|&&symbol| symbol == b'0').count();
    let is_plausible = |alphabet: Alphabet| match alphabet {
        Alphabet::Hex => (side == 16 || side == 36) && (zeros <= side || has_dots),
        // Nobody writes blanks in two ways, if the zeros can be values.
        _ => alphabet.for_side(side) == alphabet && !(side == 16 && zeros > 0 && has_dots),
    };
    let unreadable_cells = |alphabet: Alphabet| {
        cells.iter().filter(|text| alphabet.read(text, side).is_none()).count()
    };
    let mut fitting = ALPHABETS.to_vec();
    fitting.retain(|&(alphabet, _)| is_plausible(alphabet) && unreadable_cells(alphabet) == 0);
    match fitting[..] {
        [(only, _)] => Ok(only),
        [] => {
            // Reading with the nearest alphabet will name the cell that it cannot read.
            let alphabets = ALPHABETS.into_iter().map(|(alphabet, _)| alphabet);
            Ok(alphabets.min_by_key(|&alphabet| unreadable_cells(alphabet)).unwrap_or_default())
        }
        _ => {
            let names = Vec::from_iter(fitting.iter().map(|(_, name)| *name));
            let cause =
                Message::from("the values could be in more than one alphabet; say which with ")
                    .remedy(Remedy::Alphabet(names));
            Err(Fault { cell: None, cause })
        }
    }
}
