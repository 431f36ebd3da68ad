//! The game ids of Simon Tatham's Solo, Keen, Unequal and Towers: `parameters:description`.

use std::collections::BTreeMap;

use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::syntax::cells::{is_like_cells, side_of};
use crate::sudoku::grid::geometry::LARGEST_SIDE;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Edge, Rules, RulesBuilder, Variant};

/// No id names its game, so that is told from its looks.
#[derive(Clone, Copy)]
enum Game {
    Solo,
    Keen,
    Unequal,
    Towers,
    /// What the game makes a puzzle from, with its own random numbers.
    Seed,
}

/// A plan, and the value in each cell or 0.
type Read = Result<(RulesBuilder, Vec<u8>), Fault>;

fn split(word: &[u8]) -> Option<(Game, &str, &str)> {
    let mark = word.iter().take(12).position(|symbol| b":#".contains(symbol))?;
    let word = str::from_utf8(word).ok()?;
    let parameters = &word[..mark];
    let description = &word[mark + 1..];
    let (side, flags) = split_number(parameters);
    let has_only = |others: &str| {
        description.chars().all(|symbol| symbol.is_ascii_digit() || others.contains(symbol))
    };
    let is_words = description
        .bytes()
        .all(|symbol| symbol.is_ascii_alphanumeric() || b"_,/".contains(&symbol));
    let is_sound = side.is_some_and(|side| (1..100).contains(&side))
        && flags.bytes().all(|symbol| symbol.is_ascii_alphanumeric());
    // A number or a size may stand before the cells of an ordinary puzzle.
    let is_cells = side_of(description.len()).is_some()
        && is_like_cells(description.as_bytes())
        && has_only("_xo");
    if !is_sound || !is_words || description.is_empty() || is_cells {
        return None;
    }
    let game = if word.as_bytes()[mark] == b'#' {
        (description.len() < 40 && has_only("")).then_some(Game::Seed)?
    } else if flags.contains(['x', 'j']) {
        let is_list_of_cells = has_only(",/")
            || description.split(',').any(|field| {
                field.len() == 81 && field.bytes().all(|symbol| symbol.is_ascii_digit())
            });
        (!is_list_of_cells).then_some(Game::Solo)?
    } else if description.contains('/') {
        (description.matches('/').count() > 8 || description.contains("//"))
            .then_some(Game::Towers)?
    } else if description.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        let has_marks = description.contains(['U', 'R', 'D', 'L'])
            || flags == "a"
            || description.ends_with(',');
        (has_marks && has_only("URDL,") && description.matches(',').count() >= 3)
            .then_some(Game::Unequal)?
    } else {
        let (_, clues) = description.split_once(',')?;
        matches!(clues.as_bytes(), [b'a' | b'm' | b's' | b'd', b'0'..=b'9', ..])
            .then_some(Game::Keen)?
    };
    Some((game, parameters, description))
}

pub(crate) fn is_one(word: &[u8]) -> bool {
    word.first().is_some_and(u8::is_ascii_digit) && split(word).is_some()
}

pub(crate) fn read(word: &[u8], dialect: &mut Dialect) -> Result<Puzzle, Fault> {
    let (game, parameters, description) = split(word).ok_or("this is no game ID")?;
    let (side, flags) = split_number(parameters);
    let side = side.unwrap_or_default() as usize;
    let read =
        match (game, flags) {
            (Game::Seed, _) => return Err(
                "this is a random seed, which holds no puzzle; copy the game ID, which has a colon"
                    .into(),
            ),
            (Game::Solo, _) => solo(side, flags, description),
            (Game::Keen, "") => keen(side, description),
            (Game::Unequal, "" | "a") => unequal(side, flags == "a", description),
            (Game::Towers, "") => towers(side, description),
            _ => Err(unknown(flags)),
        };
    let name = match game {
        Game::Keen => "Keen",
        Game::Unequal => "Unequal",
        Game::Towers => "Towers",
        Game::Solo | Game::Seed => "Solo",
    };
    let (plan, givens) =
        read.map_err(|fault| format!("as a game ID of {name}, {}", fault.cause.as_str()))?;
    Ok(Puzzle::new(&dialect.rules(plan)?, &givens)?)
}

fn unknown(flags: &str) -> Fault {
    format!("it has the parameters {flags:?}, which are not known").into()
}

/// The number with which a text starts, and the rest.
fn split_number(text: &str) -> (Option<u64>, &str) {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

fn square(side: usize) -> Result<RulesBuilder, Fault> {
    Geometry::square(side).check()?;
    Ok(Rules::builder(side))
}

fn latin_square(side: usize) -> Result<RulesBuilder, Fault> {
    Ok(square(side)?.variant(Variant::Latin))
}

fn solo(number: usize, flags: &str, description: &str) -> Read {
    let (mut plan, side, flags) = match flags.strip_prefix('x').map(split_number) {
        Some((Some(columns), flags)) => {
            let columns = columns.min(LARGEST_SIDE as u64 + 1) as usize;
            let side = number * columns;
            let plan = if number.min(columns) > 1 {
                square(side)?.boxes(number, columns)
            } else {
                latin_square(side)?
            };
            (plan, side, flags)
        }
        _ if flags.starts_with('j') => (square(number)?, number, flags),
        _ => return Err(unknown(flags)),
    };
    if !flags.chars().all(|flag| "jxk".contains(flag)) {
        return Err(unknown(flags));
    }
    let mut fields = description.split(',');
    let mut next_field = || fields.next().ok_or("it is cut short");
    let givens = givens(next_field()?, side)?;
    if flags.contains('j') {
        let labels = labels(next_field()?, side, Repeats::None)?;
        if areas(&labels, side).iter().any(|cells| cells.len() != side) {
            return Err(format!("a region does not have {side} cells").into());
        }
        plan = plan.jigsaw(labels.into_iter().map(|label| Some(label as u16)));
    }
    if flags.contains('x') {
        plan = plan.variant(Variant::Diagonal);
    }
    if flags.contains('k') {
        let cages = areas(&labels(next_field()?, side, Repeats::None)?, side);
        let sums = numbers(next_field()?, side)?;
        for cells in cages {
            let clues = Vec::from_iter(
                cells.iter().map(|cell| sums[cell.row * side + cell.column]).filter(|&sum| sum > 0),
            );
            let [sum] = clues[..] else {
                return Err(format!("the cage of {} does not have one sum", cells[0]).into());
            };
            plan = plan.cage(cells, Some(sum.try_into()?));
        }
    }
    if next_field().is_ok() {
        return Err("it has more parts than its parameters announce".into());
    }
    Ok((plan, givens))
}

fn keen(side: usize, description: &str) -> Read {
    let mut plan = latin_square(side)?;
    let (walls, mut clues) = description.split_once(',').unwrap_or_default();
    for cells in areas(&labels(walls, side, Repeats::Counted)?, side) {
        let first = cells[0];
        let malformed = || format!("the clue of the cage of {first} is missing or does not fit it");
        let (operation, rest) = clues.split_at_checked(1).ok_or_else(malformed)?;
        let (number, rest) = split_number(rest);
        let number = number.ok_or_else(malformed)?;
        clues = rest;
        plan = match (operation, &cells[..]) {
            ("a", _) => plan.sum(cells, number.try_into()?),
            ("m", _) => plan.product(cells, number),
            ("s", &[first, second]) => plan.subtraction([first, second], number.try_into()?),
            ("d", &[first, second]) => plan.quotient([first, second], number.try_into()?),
            _ => return Err(malformed().into()),
        };
    }
    if !clues.is_empty() {
        return Err("it has more clues than cages".into());
    }
    Ok((plan, vec![0; side * side]))
}

fn unequal(side: usize, is_adjacent: bool, description: &str) -> Read {
    let mut plan = latin_square(side)?;
    let fields = Vec::from_iter(description.split_terminator(',').map(split_number));
    check_cell_count(fields.len(), side)?;
    if is_adjacent {
        plan = plan.variant(Variant::NonConsecutive);
    }
    let mut givens = Vec::new();
    for (cell, (value, marks)) in Cell::all(side).zip(fields) {
        givens.push(value.ok_or_else(|| format!("{cell} has no number"))?.try_into()?);
        for mark in marks.chars() {
            let neighbour = match mark {
                'U' => cell.moved(-1, 0),
                'R' => cell.moved(0, 1),
                'D' => cell.moved(1, 0),
                'L' => cell.moved(0, -1),
                _ => None,
            };
            let neighbour = neighbour
                .ok_or_else(|| format!("{cell} has the mark {mark}, which points at no cell"))?;
            plan = if is_adjacent {
                plan.difference([cell, neighbour], 1)
            } else {
                plan.greater(cell, neighbour)
            };
        }
    }
    Ok((plan, givens))
}

fn towers(side: usize, description: &str) -> Read {
    let mut plan = latin_square(side)?;
    let (clues, given_text) = match description.split_once(',') {
        Some((clues, givens)) => (clues, Some(givens)),
        None => (description, None),
    };
    let clues = Vec::from_iter(clues.split('/'));
    if clues.len() != 4 * side {
        return Err(format!("it has {} clues, not {}", clues.len(), 4 * side).into());
    }
    let edges = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right]
        .into_iter()
        .flat_map(|edge| (0..side).map(edge));
    for (edge, clue) in edges.zip(clues).filter(|(_, clue)| !clue.is_empty()) {
        plan = plan.skyscraper(edge, clue.parse().map_err(|_| format!("{clue:?} is no clue"))?);
    }
    let givens = given_text.map_or(Ok(vec![0; side * side]), |text| givens(text, side))?;
    Ok((plan, givens))
}

fn check_cell_count(count: usize, side: usize) -> Result<(), Fault> {
    if count == side * side {
        Ok(())
    } else {
        Err(format!("it has {count} cells, not {}", side * side).into())
    }
}

/// The number in each cell, or 0. A letter stands for 1 to 26 blanks.
fn numbers(mut text: &str, side: usize) -> Result<Vec<u64>, Fault> {
    let mut numbers = Vec::new();
    while let Some(first) = text.bytes().next() {
        let mut rest = &text[1..];
        match first {
            b'_' => {}
            b'a'..=b'z' => numbers.extend((b'a'..=first).map(|_| 0)),
            _ => {
                let (number, after) = split_number(text);
                numbers.push(number.ok_or_else(|| format!("{:?} is no cell", char::from(first)))?);
                rest = after;
            }
        }
        text = rest;
    }
    check_cell_count(numbers.len(), side)?;
    Ok(numbers)
}

fn givens(text: &str, side: usize) -> Result<Vec<u8>, Fault> {
    let given =
        |number: u64| u8::try_from(number).map_err(|_| format!("{number} is no value").into());
    numbers(text, side)?.into_iter().map(given).collect()
}

/// Whether a number after a character of the walls says how often that comes.
#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    None,
    Counted,
}

/// Whether there is a wall at each inner edge: those between columns row by row, then those between rows column
/// by column.
fn walls(mut text: &str, side: usize, repeats: Repeats) -> Result<Vec<bool>, Fault> {
    let edge_count = 2 * side * (side - 1);
    let mut walls = Vec::new();
    while let Some(first) = text.bytes().next() {
        let open_edges = match first {
            b'_' => 0,
            b'a'..=b'x' => first - b'a' + 1,
            _ => {
                return Err(
                    format!("{:?} among its walls is not supported", char::from(first)).into()
                );
            }
        };
        let (count, rest) =
            if repeats == Repeats::Counted { split_number(&text[1..]) } else { (None, &text[1..]) };
        for _ in 0..count.unwrap_or(1) {
            walls.extend((0..open_edges).map(|_| false));
            walls.push(true);
            if walls.len() > edge_count + 1 {
                return Err("it has more walls than edges".into());
            }
        }
        text = rest;
    }
    // One last wall ends the list.
    walls.pop();
    if walls.len() == edge_count { Ok(walls) } else { Err("its walls are cut short".into()) }
}

/// For each cell, the index of the first cell of its area.
fn labels(text: &str, side: usize, repeats: Repeats) -> Result<Vec<usize>, Fault> {
    let across = (0..side).flat_map(|row| (1..side).map(move |column| (row * side + column, 1)));
    let down = (0..side).flat_map(|column| (1..side).map(move |row| (row * side + column, side)));
    let mut labels = Vec::from_iter(0..side * side);
    for ((index, step), is_wall) in across.chain(down).zip(walls(text, side, repeats)?) {
        if is_wall {
            continue;
        }
        let kept = labels[index].min(labels[index - step]);
        let replaced = labels[index].max(labels[index - step]);
        for label in labels.iter_mut().filter(|label| **label == replaced) {
            *label = kept;
        }
    }
    Ok(labels)
}

/// The cells of each area, in the order of their first cells.
fn areas(labels: &[usize], side: usize) -> Vec<Vec<Cell>> {
    let mut areas = BTreeMap::<usize, Vec<Cell>>::new();
    for (cell, &label) in Cell::all(side).zip(labels) {
        areas.entry(label).or_default().push(cell);
    }
    areas.into_values().collect()
}
