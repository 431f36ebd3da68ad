//! Reads sets of 9×9 puzzles and makes shuffled copies of them.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use tempfile::NamedTempFile;

/// 81 characters: a digit from 1 to 9, or `.` for a blank.
pub type Puzzle = [u8; 81];

/// The first puzzle on each line of the set `name` in `folder`, or in its `sudoku` subfolder.
pub fn read_set(folder: &Path, name: &str) -> Result<Vec<Puzzle>> {
    let path = [folder.join("sudoku"), folder.to_owned()]
        .iter()
        .flat_map(|folder| ["txt", "csv"].map(|suffix| folder.join(format!("{name}.{suffix}"))))
        .find(|path| path.is_file())
        .with_context(|| format!("no {name}.txt or {name}.csv in {}", folder.display()))?;
    let text = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let puzzles: Vec<Puzzle> = text
        .split(|&byte| byte == b'\n')
        .filter(|line| !line.starts_with(b"#"))
        .filter_map(|line| {
            line.split(|&byte| byte != b'.' && !byte.is_ascii_digit())
                .find_map(|field| Puzzle::try_from(field).ok())
        })
        .map(|puzzle| puzzle.map(|cell| if cell == b'0' { b'.' } else { cell }))
        .collect();
    ensure!(!puzzles.is_empty(), "{} holds no 9×9 puzzle", path.display());
    Ok(puzzles)
}

/// A temporary file with one puzzle a line.
pub fn write(puzzles: impl IntoIterator<Item = Puzzle>) -> Result<NamedTempFile> {
    let mut file = BufWriter::new(NamedTempFile::with_suffix(".txt")?);
    for puzzle in puzzles {
        file.write_all(&puzzle)?;
        file.write_all(b"\n")?;
    }
    Ok(file.into_inner()?)
}

/// An equivalent puzzle: digits relabelled, bands, stacks and lines permuted, perhaps transposed.
pub fn shuffle(puzzle: &Puzzle, rng: &mut impl Rng) -> Puzzle {
    let mut labels = *b"123456789";
    labels.shuffle(rng);
    let rows = line_order(rng);
    let columns = line_order(rng);
    let transposed: bool = rng.random();
    std::array::from_fn(|cell| {
        let row = rows[cell / 9];
        let column = columns[cell % 9];
        match puzzle[if transposed { 9 * column + row } else { 9 * row + column }] {
            b'.' => b'.',
            digit => labels[usize::from(digit - b'1')],
        }
    })
}

fn line_order(rng: &mut impl Rng) -> [usize; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    bands.shuffle(rng);
    for band in &mut bands {
        band.shuffle(rng);
    }
    std::array::from_fn(|line| bands[line / 3][line % 3])
}
