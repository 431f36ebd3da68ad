//! Packs the twelve pentominoes into a rectangle: `cargo run --release --example pentominoes`.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::IsTerminal;

use quadrille::cover::Problem;

const HEIGHT: i32 = 6;
const WIDTH: i32 = 10;

/// Each piece's name, its rows, and a colour of the terminal's palette.
const PIECES: [(char, &str, u8); 12] = [
    ('F', ".##/##./.#.", 196),
    ('I', "#####", 208),
    ('L', "####/#...", 226),
    ('N', "##../.###", 46),
    ('P', "###/##.", 51),
    ('T', "###/.#./.#.", 33),
    ('U', "#.#/###", 201),
    ('V', "#../#../###", 250),
    ('W', "#../##./.##", 130),
    ('X', ".#./###/.#.", 28),
    ('Y', "####/.#..", 99),
    ('Z', "##./.#./.##", 217),
];

type Shape = BTreeSet<(i32, i32)>;

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Square(i32, i32),
}

/// The different ways to turn and flip a piece, each moved to the top left corner.
fn orientations(picture: &str) -> BTreeSet<Shape> {
    let mut squares = Vec::new();
    for (row, text) in (0..).zip(picture.split('/')) {
        for (column, symbol) in (0..).zip(text.chars()) {
            if symbol == '#' {
                squares.push((row, column));
            }
        }
    }
    let mut shapes = BTreeSet::new();
    for turn in 0..8 {
        // Four quarter turns, and then the mirror image in its four positions.
        for square in &mut squares {
            let (row, column) = *square;
            *square = if turn == 4 { (column, row) } else { (column, -row) };
        }
        let top = squares.iter().map(|&(row, _)| row).min().unwrap_or(0);
        let left = squares.iter().map(|&(_, column)| column).min().unwrap_or(0);
        shapes.insert(squares.iter().map(|(row, column)| (row - top, column - left)).collect());
    }
    shapes
}

fn main() -> Result<(), Box<dyn Error>> {
    let board: Shape = (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |at| (row, at))).collect();
    let mut builder = Problem::builder();
    for &(row, column) in &board {
        builder.primary(Item::Square(row, column));
    }
    for (name, picture, colour) in PIECES {
        builder.primary(Item::Piece(name));
        for shape in orientations(picture) {
            for (down, across) in &board {
                let placed: Shape = shape.iter().map(|(r, c)| (r + down, c + across)).collect();
                if placed.is_subset(&board) {
                    let squares = placed.clone().into_iter().map(|(r, c)| Item::Square(r, c));
                    builder.option((name, colour, placed), squares.chain([Item::Piece(name)]));
                }
            }
        }
    }
    let problem = builder.build()?;

    let cover = problem.search().solve()?.value.solution().ok_or("the pieces do not fit")?;
    for &(row, column) in &board {
        for (name, colour, squares) in problem.labels(&cover) {
            if !squares.contains(&(row, column)) {
                continue;
            }
            if std::io::stdout().is_terminal() {
                print!("\x1b[30;48;5;{colour}m{name} \x1b[0m");
            } else {
                print!("{name} ");
            }
        }
        if column == WIDTH - 1 {
            println!();
        }
    }
    Ok(())
}
