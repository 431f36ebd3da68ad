//! Each technique on a board that is made to show it, and nothing else.

use std::sync::{Arc, LazyLock};

use super::board::{Board, Mark};
use super::chains::graph::Graph;
use super::chains::level::{self, Level};
use super::chains::{alternating, forcing};
use super::patterns::{aligned, fish, grave, hidden_set, locked, naked_set, unique_loop, wing};
use super::step::{Effect, Step};
use super::tables::Tables;
use crate::runtime::{Budget, Meter, Settings};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::nine::{HOUSES, cells_of};
use crate::sudoku::{Rating, Rules};

type Find = fn(&Board<'_>) -> Option<Step>;

static TABLES: LazyLock<Arc<Tables>> = LazyLock::new(|| Tables::of(&Rules::standard()));

fn meter() -> Meter {
    Meter::start(&Budget::new())
}

fn find_loop(board: &Board<'_>) -> Option<Step> {
    unique_loop::find(board, &[], &mut meter()).unwrap()
}

fn find_grave(board: &Board<'_>) -> Option<Step> {
    grave::find(board, &[])
}

fn find_aligned<const SIZE: usize>(board: &Board<'_>) -> Option<Step> {
    aligned::find::<SIZE>(board, &mut meter()).unwrap()
}

fn find_chain(board: &Board<'_>) -> Option<Step> {
    let graph = Graph::new(board, &[], usize::MAX, &mut meter()).unwrap();
    alternating::find(&graph, &mut meter()).unwrap()
}

fn find_forcing(board: &Board<'_>, level: &Level) -> Option<Step> {
    let graph = Graph::new(board, &[], usize::MAX, &mut meter()).unwrap();
    let steps = forcing::find(&graph, level, Rating::ZERO, &Settings::default(), &mut meter());
    steps.unwrap().into_iter().next()
}

fn cell(name: &str) -> usize {
    Cell::named(name).unwrap().index(9).unwrap()
}

fn digits(text: &str) -> u64 {
    text.bytes().map(|digit| 1 << (digit - b'1')).sum()
}

/// The cells of a name such as `r1c1`, or of a whole house such as `row1`, `col1` or `box1`.
fn named_cells(name: &str) -> u128 {
    match ["row", "col", "box"].iter().position(|kind| name.starts_with(kind)) {
        Some(kind) => {
            let number: usize = name[3..].parse().unwrap();
            HOUSES[9 * kind + number - 1]
        }
        None => 1 << cell(name),
    }
}

/// The cells of a list of names, less those of a second list after a `-`.
fn cells(text: &str) -> u128 {
    let union =
        |list: &str| list.split_terminator(',').fold(0, |set, name| set | named_cells(name));
    let (included, excluded) = text.split_once('-').unwrap_or((text, ""));
    union(included) & !union(excluded)
}

/// A board on which every cell has every candidate, changed by each word of the text in turn:
/// - `r1c1=12` opens cells and gives them just these candidates;
/// - `12@row1-r1c1` removes candidates from cells;
/// - `only` fills all cells, so that only those that later words name are open.
fn board(text: &str) -> Board<'static> {
    let mut values = vec![0; 81];
    let mut all_digits = vec![digits("123456789"); 81];
    for word in text.split(' ') {
        if let Some((names, candidates)) = word.split_once('=') {
            for cell in cells_of(cells(names)) {
                values[cell] = 0;
                all_digits[cell] = digits(candidates);
            }
        } else if let Some((removed, names)) = word.split_once('@') {
            for cell in cells_of(cells(names)) {
                all_digits[cell] &= !digits(removed);
            }
        } else {
            values.fill(9);
            all_digits.fill(0);
        }
    }
    Board::with(&TABLES, values, all_digits)
}

/// Checks the step that `find` finds on the [`board`] of `text`, and that it finds none on a nearly
/// empty board. `effect` is a placement such as `r1c1=2`, or removals such as `12@row1-r1c1`.
#[track_caller]
fn assert_finds(find: Find, text: &str, score: &str, effect: &str) {
    let position = board(text);
    let pattern = find(&position).expect("a step");
    assert_eq!(format!("{} {}", pattern.score.rating, pattern.score.technique), score);
    match (pattern.effect, effect.split_once('=')) {
        (Effect::Place(mark), Some((name, digit))) => {
            let expected =
                Mark { cell: cell(name), digit: digits(digit).trailing_zeros() as usize };
            assert_eq!(mark, expected);
        }
        (Effect::Remove(mut marks), None) => {
            let mut expected = Vec::new();
            for word in effect.split(' ') {
                let (removed, names) = word.split_once('@').unwrap();
                expected.extend(position.among(digits(removed), cells_of(cells(names))));
            }
            marks.sort_unstable();
            expected.sort_unstable();
            assert_eq!(marks, expected);
        }
        _ => panic!("it should come to {effect}"),
    }
    assert!(find(&board("r9c9=89")).is_none());
}

#[test]
fn locked_candidates() {
    assert_finds(locked::find, "1@box1-r1c1,r1c2", "2.6 pointing", "1@row1-box1");
    assert_finds(locked::find, "1@col1-r1c1,r2c1", "2.8 claiming", "1@box1-col1");
}

#[test]
fn direct_locked_candidates() {
    assert_finds(
        locked::direct_pointing,
        "1@box1-r1c1,r1c2 1@box2-r1c4,r2c5",
        "1.7 direct-pointing",
        "r2c5=1",
    );
    assert!(locked::direct_pointing(&board("1@box1-r1c1,r1c2")).is_none());
}

#[test]
fn naked_sets() {
    assert_finds(naked_set::find::<2>, "r1c1,r1c5=12", "3.0 naked-pair", "12@row1-r1c1,r1c5");
    assert_finds(
        naked_set::find::<3>,
        "r1c1=12 r5c1=23 r9c1=13",
        "3.6 naked-triple",
        "123@col1-r1c1,r5c1,r9c1",
    );
    assert_finds(
        naked_set::find::<4>,
        "r1c1=12 r1c2=23 r2c1=34 r3c3=124",
        "5.0 naked-quad",
        "1234@box1-r1c1,r1c2,r2c1,r3c3",
    );
}

#[test]
fn hidden_sets() {
    assert_finds(
        hidden_set::find::<2>,
        "12@row1-r1c1,r1c5",
        "3.4 hidden-pair",
        "3456789@r1c1,r1c5",
    );
    assert_finds(
        hidden_set::find::<3>,
        "123@col1-r1c1,r5c1,r9c1 1@r9c1",
        "4.0 hidden-triple",
        "456789@r1c1,r5c1,r9c1",
    );
    assert_finds(
        hidden_set::find::<4>,
        "1234@box1-r1c1,r1c2,r2c1,r3c3",
        "5.4 hidden-quad",
        "56789@r1c1,r1c2,r2c1,r3c3",
    );
}

#[test]
fn direct_hidden_sets() {
    assert_finds(
        hidden_set::direct::<2>,
        "12@row1-r1c1,r1c5 3@row1-r1c1,r1c2,r1c5",
        "2.0 direct-hidden-pair",
        "r1c2=3",
    );
    assert_finds(
        hidden_set::direct::<3>,
        "123@row1-r1c1,r1c5,r1c9 4@row1-r1c1,r1c7",
        "2.5 direct-hidden-triple",
        "r1c7=4",
    );
    assert!(hidden_set::direct::<2>(&board("12@row1-r1c1,r1c5")).is_none());
}

#[test]
fn fishes() {
    assert_finds(fish::find::<2>, "1@row1,row5-col1,col5", "3.2 x-wing", "1@col1,col5-row1,row5");
    assert_finds(
        fish::find::<3>,
        "1@col1,col4,col7-row2,row5,row8",
        "3.8 swordfish",
        "1@row2,row5,row8-col1,col4,col7",
    );
    assert_finds(
        fish::find::<4>,
        "1@row1,row2,row4,row7-col1,col4,col7,col8",
        "5.2 jellyfish",
        "1@col1,col4,col7,col8-row1,row2,row4,row7",
    );
}

#[test]
fn wings() {
    assert_finds(wing::xy, "r1c1=12 r1c5=13 r5c1=23", "4.2 xy-wing", "3@r5c5");
    assert_finds(wing::xyz, "r1c1=123 r1c5=13 r2c2=23", "4.4 xyz-wing", "3@r1c2,r1c3");
}

#[test]
fn unique_rectangles() {
    let assert_type = |roof: &str, score, effect| {
        assert_finds(
            find_loop,
            &format!("r1c1,r1c4=12 {roof}"),
            &format!("{score} unique-rectangle"),
            effect,
        );
    };
    assert_type("r2c1=12 r2c4=1234", "4.5", "12@r2c4");
    assert_type("r2c1,r2c4=123", "4.5", "3@row2-r2c1,r2c4");
    assert_type("r2c1=123 r2c4=124 r2c7=34", "4.6", "34@row2-r2c1,r2c4,r2c7");
    assert_type("r2c1=123 r2c4=124 r2c7=35 r2c8=45", "4.7", "345@row2-r2c1,r2c4,r2c7,r2c8");
    assert_type("r2c1=123 r2c4=124 12@row2-r2c1,r2c4,r2c7", "4.5", "3456789@r2c7");
    assert_type("r2c1=123 r2c4=124 1@row2-r2c1,r2c4", "4.5", "2@r2c1,r2c4");
    // In four boxes the digits could not be exchanged.
    assert!(find_loop(&board("r1c1,r1c4,r4c1=12 r4c4=123")).is_none());
}

#[test]
fn unique_loops() {
    assert_finds(
        find_loop,
        "only r1c1,r1c4,r2c4,r2c7,r3c7=12 r3c1=123",
        "4.6 unique-loop",
        "12@r3c1",
    );
    assert_finds(
        find_loop,
        "only r1c1,r1c4,r2c1,r2c5,r4c4,r4c7,r5c5=12 r5c7=123",
        "4.7 unique-loop",
        "12@r5c7",
    );
}

#[test]
fn graves() {
    assert_finds(find_grave, "only r1c1,r1c4,r2c1=12 r2c4=123", "5.6 bivalue-grave", "12@r2c4");
    let two = "only r1c1,r1c4=12 r2c2,r2c5,r3c2,r3c5=34";
    assert_finds(find_grave, &format!("{two} r2c1,r2c4=123"), "5.7 bivalue-grave", "3@r2c2,r2c5");
    assert_finds(find_grave, &format!("{two} r2c1=123 r2c4=124"), "5.8 bivalue-grave", "34@r2c5");
    assert_finds(
        find_grave,
        "only r1c1=125 r2c1=12 r1c4=236 r2c4=23 r1c7,r2c7=13",
        "5.7 bivalue-grave",
        "1@r1c1 3@r1c4",
    );
}

#[test]
fn aligned_exclusions() {
    assert_finds(
        find_aligned::<2>,
        "r1c1=12 r1c2=345 r1c5=13 r1c6=14 r2c3=15",
        "6.2 aligned-pair-exclusion",
        "1@r1c1",
    );
    assert_finds(
        find_aligned::<3>,
        "r1c1=12 r1c2=34 r1c3=56 r1c4=135 r1c7=136 r2c1=145 r3c1=146",
        "7.5 aligned-triple-exclusion",
        "1@r1c1",
    );
}

#[test]
fn chains_on_one_digit() {
    let rows = "1@row1-col1,col4 1@row4-col4,col7";
    assert_finds(
        find_chain,
        "1@row1-col1,col5 1@row5-col1,col6",
        "6.6 turbot-fish",
        "1@r2c6,r3c6,r4c5,r6c5",
    );
    assert_finds(
        find_chain,
        &format!("{rows} 1@row7-col7,col2"),
        "6.7 x-chain",
        "1@r2c2,r3c2,r8c1,r9c1",
    );
    assert_finds(
        find_chain,
        &format!("{rows} 1@row7-col7,col1"),
        "6.5 x-cycle",
        "1@col1,col4,col7-row1,row4,row7",
    );
}

#[test]
fn chains_through_cells() {
    let ring = "1@col1-r1c1,r5c1 2@row1-r1c1,r1c5 3@col5-r1c5,r5c5 4@row5-r5c1,r5c5";
    assert_finds(find_chain, "r1c1=12 r1c5=23 r5c5=34 r5c1=14", "6.6 y-cycle", ring);
    assert_finds(find_chain, "r1c1,r5c5=12 2@row9-col1,col5", "7.1 forcing-chain", "1@r1c5,r5c1");
    assert_finds(
        find_chain,
        "r1c1=12 1@col5-r1c5,r9c5 2@row9-col1,col5",
        "7.0 cycle",
        "1@row1-r1c1,r1c5 2@col1-r1c1,r9c1",
    );
}

#[test]
fn nishio() {
    assert_finds(
        |board| find_forcing(board, &level::NISHIO),
        "1@box1-r1c1,r1c2",
        "7.5 nishio",
        "1@r1c4",
    );
}

#[test]
fn forcing_chains() {
    assert_finds(
        |board| find_forcing(board, &level::PLAIN),
        "r1c1=123 r1c2=19 r2c1=29 r3c3=39",
        "8.3 cell-forcing-chains",
        "9@r1c3",
    );
    assert_finds(
        |board| find_forcing(board, &level::PLAIN),
        "1@row1-box1",
        "8.0 region-forcing-chains",
        "1@r2c1",
    );
}

#[test]
fn dynamic_chains() {
    // A cell with three candidates is settled only if the loss of two is counted together.
    let triple = "r1c1,r1c2=129 r1c3=19";
    assert!(find_forcing(&board(triple), &level::PLAIN).is_none());
    assert_finds(
        |board| find_forcing(board, &level::DYNAMIC),
        triple,
        "8.8 dynamic-chains",
        "1@r1c4",
    );
    // Here no cell is ever settled, but two are left with a pair.
    let triple = "r1c1,r1c2,r1c3=129";
    assert!(find_forcing(&board(triple), &level::DYNAMIC).is_none());
    assert_finds(
        |board| find_forcing(board, &level::DYNAMIC_PLUS),
        triple,
        "9.2 dynamic-chains-plus",
        "1@r1c4",
    );
}
