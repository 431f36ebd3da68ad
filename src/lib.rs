//! An exact-cover engine, with Sudoku as its first application.
