//! Automata that the user gives, and the code in which rule strings and ISS hold them.
//!
//! The code is unpadded base64url. Its fields are unsigned, with the highest bit first and no alignment:
//!
//! | Bits | Field |
//! |---|---|
//! | 2 | 0 for the plain form, 1 for the packed form |
//! | 4, 4 | w − 1, where a state has w bits; m − 1, where there are m symbols |
//! | w, w | S and A: the first S states start, and the next A accept |
//! | S | Which of the starts accept too, from the lowest bit |
//! | 4 | In the plain form only: c, the bits of a number of moves |
//!
//! The moves of each state follow. The plain form has their number, and then a symbol and a target for each.
//! The packed form has a mask of m bits, and then a target for each symbol in it.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use smallvec::SmallVec;

use super::RulesError;

const MOST_SYMBOLS: usize = 16;
const MOST_STATES: usize = u16::MAX as usize;
const MOST_MOVES_OF_A_STATE: usize = (1 << 15) - 1;

/// A set of states, ascending.
pub(crate) type States = SmallVec<[u16; 8]>;

/// A nondeterministic finite automaton, for [`Figure::Nfa`](super::Figure::Nfa). Cloning is cheap.
///
/// Symbol 0 is the least value. The symbol after that of the greatest value is read between two segments.
/// It displays as the code that Interactive Sudoku Solver uses, and parses from it.
///
/// ```
/// use quadrille::sudoku::{Cell, Nfa, Puzzle, Rules};
///
/// // A 1 or a 2, and then a 4.
/// let nfa = Nfa::new([0], [2], [(0, 0, 1), (0, 1, 1), (1, 3, 2)])?;
/// let rules = Rules::builder(4).nfa(&nfa, &[vec![Cell::new(0, 0), Cell::new(0, 1)]]).build()?;
/// assert_eq!(Puzzle::empty(&rules).count().to_string(), "48");
/// assert_eq!(nfa.to_string().parse(), Ok(nfa));
/// # Ok::<(), quadrille::sudoku::RulesError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nfa(Arc<Tables>);

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Tables {
    code: String,
    start_count: u16,
    accepting: BTreeSet<u16>,
    /// For each state, the symbol and the target of each move, ascending.
    moves: Vec<Vec<(u8, u16)>>,
}

impl Nfa {
    /// An automaton from its states that start, its states that accept, and its moves. A move is a state, a
    /// symbol and the next state. The states may have any numbers.
    ///
    /// # Errors
    /// If a symbol is over 15, or there are more than 65,535 states, or more than 32,767 moves from one.
    pub fn new(
        starts: impl IntoIterator<Item = usize>,
        accepting: impl IntoIterator<Item = usize>,
        moves: impl IntoIterator<Item = (usize, u8, usize)>,
    ) -> Result<Self, RulesError> {
        let accepting = BTreeSet::from_iter(accepting);
        let moves = BTreeSet::from_iter(moves);
        let mut states = indexmap::IndexSet::<usize, foldhash::fast::FixedState>::from_iter(starts);
        let start_count = states.len();
        states.extend(&accepting);
        let accepting_count = states.len() - start_count;
        states.extend(moves.iter().flat_map(|&(from, _, to)| [from, to]));
        let moves_of = |state: usize| moves.range((state, 0, 0)..=(state, u8::MAX, usize::MAX));
        let symbols =
            moves.iter().map(|&(_, symbol, _)| usize::from(symbol) + 1).max().unwrap_or(1);
        let most_moves = states.iter().map(|&state| moves_of(state).count()).max().unwrap_or(0);
        if symbols > MOST_SYMBOLS
            || states.len() > MOST_STATES
            || most_moves > MOST_MOVES_OF_A_STATE
        {
            return Err(RulesError(format!(
                "the limits of an automaton are {MOST_SYMBOLS} symbols, {MOST_STATES} states and {MOST_MOVES_OF_A_STATE} moves from a state"
            )));
        }

        let state_bits = bits_for(states.len()).max(1);
        let count_bits = bits_for(most_moves);
        let mut bits = Vec::new();
        let mut write = |number: usize, width: usize| {
            bits.extend((0..width).rev().map(|bit| number >> bit & 1 == 1));
        };
        write(0, 2);
        write(state_bits - 1, 4);
        write(symbols - 1, 4);
        write(start_count, state_bits);
        write(accepting_count, state_bits);
        for start in (0..start_count).rev() {
            write(accepting.contains(&states[start]).into(), 1);
        }
        write(count_bits, 4);
        for &state in &states {
            write(moves_of(state).count(), count_bits);
            for (_, symbol, to) in moves_of(state) {
                write((*symbol).into(), bits_for(symbols - 1));
                write(states.get_index_of(to).unwrap_or_default(), state_bits);
            }
        }
        let byte = |bits: &[bool]| {
            (0..8).fold(0, |byte, at| byte << 1 | u8::from(bits.get(at) == Some(&true)))
        };
        URL_SAFE_NO_PAD.encode(Vec::from_iter(bits.chunks(8).map(byte))).parse()
    }

    pub(crate) fn starts(&self) -> States {
        (0..self.0.start_count).collect()
    }

    pub(crate) fn is_accepting(&self, state: u16) -> bool {
        self.0.accepting.contains(&state)
    }

    /// The symbol and the target of each move from a state.
    pub(crate) fn moves(&self, state: u16) -> &[(u8, u16)] {
        self.0.moves.get(usize::from(state)).map_or(&[], Vec::as_slice)
    }

    /// The highest symbol of any move.
    pub(crate) fn highest_symbol(&self) -> Option<u8> {
        self.0.moves.iter().flatten().map(|&(symbol, _)| symbol).max()
    }
}

/// The bits that it takes to write a number.
fn bits_for(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// Reads the fields of a code.
struct Fields<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Fields<'_> {
    fn bits_left(&self) -> usize {
        8 * self.bytes.len() - self.position
    }

    fn read(&mut self, width: usize) -> Option<usize> {
        let mut number = 0;
        for _ in 0..width {
            let byte = self.bytes.get(self.position / 8)?;
            number = number << 1 | usize::from(byte >> (7 - self.position % 8) & 1);
            self.position += 1;
        }
        Some(number)
    }
}

fn decode(code: &str) -> Option<Tables> {
    let mut tables =
        Tables { code: code.into(), start_count: 0, accepting: BTreeSet::new(), moves: Vec::new() };
    if code.is_empty() {
        return Some(tables);
    }
    let bytes = URL_SAFE_NO_PAD.decode(code).ok()?;
    let mut fields = Fields { bytes: &bytes, position: 0 };
    let is_packed = fields.read(2).filter(|&form| form < 2)? == 1;
    let state_bits = fields.read(4)? + 1;
    let symbols = fields.read(4)? + 1;
    tables.start_count = fields.read(state_bits)? as u16;
    let accepting_end = tables.start_count.checked_add(fields.read(state_bits)? as u16)?;
    tables.accepting.extend(tables.start_count..accepting_end);
    for start in (0..tables.start_count).rev() {
        if fields.read(1)? == 1 {
            tables.accepting.insert(start);
        }
    }
    let head_bits = if is_packed { symbols } else { fields.read(4)? };
    while head_bits > 0 && fields.bits_left() >= head_bits {
        let head = fields.read(head_bits)?;
        let mut moves = Vec::new();
        if is_packed {
            for symbol in (0..symbols).filter(|symbol| head >> symbol & 1 == 1) {
                moves.push((symbol as u8, fields.read(state_bits)? as u16));
            }
        } else {
            for _ in 0..head {
                let symbol = fields.read(bits_for(symbols - 1))?;
                moves.push((symbol as u8, fields.read(state_bits)? as u16));
            }
        }
        moves.sort_unstable();
        // No move leads to a state past the last that has a number.
        if tables.moves.len() >> state_bits == 0 {
            tables.moves.push(moves);
        }
    }
    while fields.bits_left() > 0 {
        fields.read(1).filter(|&bit| bit == 0)?;
    }
    Some(tables)
}

impl FromStr for Nfa {
    type Err = RulesError;

    fn from_str(code: &str) -> Result<Self, RulesError> {
        match decode(code) {
            Some(tables) => Ok(Self(Arc::new(tables))),
            None => Err(RulesError("the code of an automaton is damaged or cut short".into())),
        }
    }
}

impl fmt::Display for Nfa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.code)
    }
}

impl fmt::Debug for Nfa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Nfa({self})")
    }
}
