#![no_main]

/// XML, HoDoKu and .sdk.
const STARTS: [&str; 3] = ["<opensudoku>", ":0000:x:", "[Puzzle]\n"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quadrille_fuzz::sudoku_after(&STARTS, bytes));
