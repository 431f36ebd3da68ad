//! The reader takes its commonest records straight from the buffer. They must be those that the judge would make.

use std::io::{self, Read};

use quadrille::sudoku::{BareLines, Puzzle, Reader, Record, Solver, Variant};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::cases::{M2, P, S};

/// All that a record says, but for its line.
fn facts(record: &Record) -> String {
    let puzzle = record.puzzle().map(ToString::to_string).map_err(|error| error.cause().to_owned());
    let solution = record.stated_solution().map(|stated| stated.ok().cloned());
    let fields = Vec::from_iter(record.fields());
    format!("{puzzle:?} {:?} {solution:?} {fields:?} {:?}", record.id(), record.warnings())
}

fn records(reader: Reader<impl Read>) -> Vec<Record> {
    reader.look_ahead().map(Result::unwrap).collect()
}

/// Each line must give the record that it gives as the only one under the header, where nothing is skimmed.
fn assert_lines_read_as_alone(
    header: &str,
    lines: &[String],
    set_up: fn(Reader<&[u8]>) -> Reader<&[u8]>,
) {
    let text = format!("{header}{}", lines.concat());
    let together = records(set_up(Reader::new(text.as_bytes())));
    let with_text = records(set_up(Reader::new(text.as_bytes())).keep_text());
    assert_eq!([together.len(), with_text.len()], [lines.len(); 2], "{text}");
    for (index, line) in lines.iter().enumerate() {
        let alone = format!("{header}{line}");
        let alone = records(set_up(Reader::new(alone.as_bytes())).keep_text()).remove(0);
        assert_eq!(
            [facts(&together[index]), facts(&with_text[index])],
            [(); 2].map(|()| facts(&alone)),
            "{line}"
        );
        assert_eq!(together[index].line(), alone.line() + index as u64);
        assert_eq!(with_text[index].text(), alone.text());
    }
}

const VALUES: [&str; 16] = [
    "7",
    "-1.5",
    "easy",
    "",
    "a, b",
    "diagonal",
    "rules=diagonal",
    "anti-knight rules apply",
    "r1c1 < r1c2",
    " padded ",
    "'=1",
    "say \"\"hi\"\"",
    "back\\\\slash",
    "caf\u{e9}",
    "1,1,2,2,1,1,2,2,3,3,4,4,3,3,4,4",
    "#3",
];

#[test]
fn a_row_in_quotes_is_read_as_if_it_stood_alone() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for names in
        ["id,puzzle,solution,note", "level,puzzle,solution,source", "id,puzzle,solution,extra"]
    {
        let mut row = || {
            let fields = [
                VALUES.choose(rng).unwrap(),
                [P, M2].choose(rng).unwrap(),
                S,
                VALUES.choose(rng).unwrap(),
            ];
            let quote = |field: &str| {
                if field.contains([',', '"', '#']) || rng.random() {
                    format!("\"{field}\"")
                } else {
                    field.into()
                }
            };
            fields.map(quote).join(",") + ["\n", "\r\n"].choose(rng).unwrap()
        };
        assert_lines_read_as_alone(
            &format!("{names}\n"),
            &Vec::from_iter((0..400).map(|_| row())),
            |reader| reader,
        );
    }
}

#[test]
fn an_object_on_a_line_is_read_as_if_it_stood_alone() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let mut values = Vec::from_iter(VALUES.map(|text| serde_json::json!(text).to_string()));
    values.extend(
        ["7", "7", "-1.5", "1e3", "null", "true", "[1,2]", r#"{"diagonal":true}"#]
            .map(String::from),
    );
    for key in ["note", "source", "extra", "antiknight"] {
        let mut line = |index: usize| {
            // The first line has the shape that is learnt.
            let mut value = || if index == 0 { "7" } else { values.choose(rng).unwrap() };
            format!(
                "{{\"id\": {}, \"puzzle\": \"{P}\", \"solution\": \"{S}\", \"{key}\": {}}}\n",
                value(),
                value()
            )
        };
        assert_lines_read_as_alone("", &Vec::from_iter((0..400).map(&mut line)), |reader| reader);
    }
}

#[test]
fn a_large_line_like_the_last_is_read_as_if_it_stood_alone() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    // Some leave the alphabet in doubt, and the densest lines repeat so many values that they are no grid.
    let symbols: [&[u8]; 6] =
        [b"123456789ABCDEFG", b"123456789ABC", b"19A", b"ABC", b"0123G", b"12c"];
    let mut lines = Vec::new();
    for _ in 0..40 {
        let side = *[10, 12, 16].choose(rng).unwrap();
        let ending = ["", "", " rules=diagonal"].choose(rng).unwrap();
        for _ in 0..12 {
            let symbols =
                if rng.random() { &symbols[0][..side] } else { symbols.choose(rng).unwrap() };
            let share = *[1, 1, 2, 7].choose(rng).unwrap();
            let cell = |_| {
                if rng.random_ratio(share, 10) {
                    char::from(*symbols.choose(rng).unwrap())
                } else {
                    '.'
                }
            };
            lines.push(format!("{}{ending}\n", String::from_iter((0..side * side).map(cell))));
        }
    }
    assert_lines_read_as_alone("", &lines, |reader| reader);
}

#[test]
fn a_small_puzzle_with_a_slip_costs_no_later_line_its_record() {
    for side in [4, 5, 6] {
        for ending in ["", " rules=latin", "\trules=diagonal"] {
            let line = |cells: usize| format!("1{}{ending}\n", ".".repeat(cells - 1));
            for slip in [side * side - 1, side * side + 1] {
                let text = line(side * side) + &line(slip) + &line(side * side).repeat(3);
                let read = records(Reader::new(text.as_bytes()));
                let are_sound = Vec::from_iter(read.iter().map(|record| record.puzzle().is_ok()));
                assert_eq!(are_sound, [true, false, true, true, true], "{text}");
            }
        }
    }
}

#[test]
fn a_line_like_the_last_is_read_as_if_it_stood_alone() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let endings = [
        "",
        "\trules=diagonal",
        " rules=cage:3:r1c1+r1c2",
        "\trules=diagonal,anti-king",
        " name",
        "\trules=nonesuch",
    ];
    let mut lines = Vec::new();
    for _ in 0..150 {
        let side = *[4, 6, 9].choose(rng).unwrap();
        let ending = endings.choose(rng).unwrap();
        let blank = *['.', '0'].choose(rng).unwrap();
        for _ in 0..rng.random_range(1..5) {
            let cell = |_| {
                if rng.random_ratio(1, 4) {
                    char::from(b'0' + rng.random_range(1..=side))
                } else {
                    blank
                }
            };
            lines.push(format!("{}{ending}\n", String::from_iter((0..side * side).map(cell))));
        }
    }
    assert_lines_read_as_alone("", &lines, |reader| reader);
    assert_lines_read_as_alone("", &lines, |reader| reader.variant(Variant::AntiKnight));

    let under_a_comment =
        format!("# rules=diagonal\n{}", format!("{}\n", ".".repeat(36)).repeat(3));
    let is_plain = |record: &Record| record.puzzle().unwrap().rules().is_plain();
    assert!(records(Reader::new(under_a_comment.as_bytes()))[1..].iter().all(is_plain));
}

/// Gives a byte at a time, so that the reader never has a whole grid in its buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn grids_are_read_alike_whether_they_have_all_arrived_or_not() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let sparse = format!("123456789{}", &P[9..]).replace(['2', '3'], ".");
    let grids = [
        P,
        P,
        P,
        M2,
        &P.replace('.', "0"),
        S,
        &format!("{}{}", ".".repeat(9), &P[9..]),
        &format!("66{}", &P[2..]),
        &sparse,
    ];
    let leads = ["\n", "Grid 01\n", "\nPuzzle 2\n", "sudoku 30\n"];
    let strays = [
        "Solution\n",
        "Puzzle\n",
        "# rules=diagonal\n",
        "Anti-king rules apply.\n",
        "123456789\n",
        "\n",
        "Killer 5\n",
    ];
    for _ in 0..300 {
        let lead = leads.choose(rng).unwrap();
        let separator = ["", " "].choose(rng).unwrap();
        let mut text = String::new();
        for _ in 0..12 {
            if rng.random_ratio(1, 8) {
                text += strays.choose(rng).unwrap();
            }
            text += if rng.random_ratio(1, 12) { "" } else { lead };
            for row in
                Vec::from_iter(grids.choose(rng).unwrap().chars().map(String::from)).chunks(9)
            {
                text += &(row.join(separator) + "\n");
            }
        }
        let with_line = |record: &Record| (record.line(), facts(record));
        let skimmed = Vec::from_iter(records(Reader::new(text.as_bytes())).iter().map(with_line));
        let judged =
            Vec::from_iter(records(Reader::new(Trickle(text.as_bytes()))).iter().map(with_line));
        assert_eq!(skimmed, judged, "{text}");
    }
}

#[test]
fn bare_lines_and_records_together_are_the_whole_input() {
    let clashing = "1".repeat(81);
    let lines = [P, M2, &clashing, P, "oops", P, M2, &format!("{P} name"), M2, P, P];
    let plain = format!("{}\n", lines.join("\n")).repeat(20);
    let text = format!("{plain}# rules=diagonal\n{plain}");
    let expected = records(Reader::new(text.as_bytes()));
    let mut reader = Reader::new(text.as_bytes());
    let mut bare = BareLines::default();
    let mut read = Vec::new();
    let mut bare_count = 0;
    while let Some(record) = reader.next() {
        read.push(record.unwrap());
        reader.read_bare_lines(&mut bare, 3);
        for (index, count) in Solver::new().count_up_to_two(&bare).enumerate() {
            read.push(bare.record(index));
            let verdict = read.last().unwrap().puzzle().map(Puzzle::check).unwrap();
            assert_eq!(["none", "unique", "multiple"][count.unwrap() as usize], verdict.name());
            bare_count += 1;
        }
    }
    assert!(bare_count >= 60, "{bare_count}");
    let with_line = |record: &Record| (record.line(), facts(record));
    assert!(read.iter().map(with_line).eq(expected.iter().map(with_line)));
}
