#![no_main]

const STARTS: [&str; 4] = [
    "https://f-puzzles.com/?load=",
    "https://sudokupad.app/fpuz",
    "https://example.org/?q=",
    "https://example.org/?",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quadrille_fuzz::sudoku_after(&STARTS, bytes));
