//! A regular expression on the values of a line.

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind, nfa::thompson};

use super::{AddError, AddResult, add_automaton, require};
use crate::sudoku::constraints::Layout;

/// The bytes that each stage of compiling a pattern may take.
const MOST_BYTES: usize = 1 << 22;
const SYMBOLS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// An automaton that finds every match from the start of a text.
pub(crate) fn compile_pattern(
    pattern: &str,
) -> Result<dense::DFA<Vec<u32>>, Box<dense::BuildError>> {
    let config = dense::Config::new()
        .match_kind(MatchKind::All)
        .start_kind(StartKind::Anchored)
        .dfa_size_limit(Some(MOST_BYTES))
        .determinize_size_limit(Some(MOST_BYTES));
    let built = dense::Builder::new()
        .configure(config)
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(MOST_BYTES)))
        .build(pattern);
    Ok(built?)
}

pub(super) fn add(cells: &[u16], pattern: &str, layout: &mut Layout) -> AddResult {
    require(
        (layout.geometry.greatest() as usize) < SYMBOLS.len(),
        "a symbol for each value, so a side of at most 35",
    )?;
    let dfa = compile_pattern(pattern).map_err(|error| refusal(&*error))?;
    let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes));
    let step = |&state: &_, _, value: i32| {
        let next = dfa.next_state(state, SYMBOLS[value as usize]);
        if dfa.is_dead_state(next) { None } else { Some(next) }
    };
    let accepts = |&state: &_| dfa.is_match_state(dfa.next_eoi_state(state));
    // Compiling took time in proportion to the size of the DFA, so that counts towards the limit.
    layout.size += dfa.memory_usage() / size_of::<u64>();
    let start = start.map_err(|error| refusal(&error))?;
    add_automaton(cells, start, step, accepts, layout)
}

/// The last line of the deepest error says what is wrong, and those above it draw the pattern.
fn refusal(error: &dyn std::error::Error) -> AddError {
    let mut deepest = error;
    while let Some(source) = deepest.source() {
        deepest = source;
    }
    let text = deepest.to_string();
    let cause = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
    AddError::Needs(format!("another pattern: {cause}"))
}
