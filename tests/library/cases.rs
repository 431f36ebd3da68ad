//! Small puzzles with known answers.

#![allow(unused, reason = "each test binary uses a different few")]

pub const A: &str =
    "000000003000000040051600000030008002900160000060054000540000020003402000008300710";
pub const A_SOLVED: &str =
    "874521693296837541351649287435978162982163475167254839549716328713482956628395714";
pub const B: &str =
    "001000600059002000400006002000870010200090007040053000800500006000100790004000500";
pub const B_SOLVED: &str =
    "721935684659482371438716952396874215285691437147253869873529146562148793914367528";
/// Unique, with solution `S`.
pub const P: &str =
    "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4";
pub const S: &str =
    "634571289915428367872963145367149852129785436458632791291354678546817923783296514";
/// Two solutions.
pub const M2: &str =
    "..4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4";
/// Five solutions.
pub const M5: &str =
    "6.......9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4";
/// No solution, though no digit repeats.
pub const W: &str =
    "654.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4";
/// No solution, though there are only seven clues.
pub const U: &str =
    "..4.........123.........123......................................................";
pub const EMPTY: &str =
    ".................................................................................";

/// The text with one cell replaced.
pub fn with(text: &str, index: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &text[..index], &text[index + 1..])
}

/// The four rotations of a puzzle and their mirror images.
pub fn orientations(text: &str) -> Vec<String> {
    let turn = |way: usize, cell: usize| {
        let (row, column) = if way & 4 == 0 { (cell / 9, cell % 9) } else { (cell % 9, cell / 9) };
        let flip = |bit, line| if way & bit == 0 { line } else { 8 - line };
        char::from(text.as_bytes()[9 * flip(1, row) + flip(2, column)])
    };
    (0..8).map(|way| (0..81).map(|cell| turn(way, cell)).collect()).collect()
}
