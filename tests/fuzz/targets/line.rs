#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quadrille_fuzz::sudoku(
    bytes,
    Some(quadrille::sudoku::Format::Line)
));
