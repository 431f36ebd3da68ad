//! Boards and pieces.

use std::collections::{BTreeSet, HashSet};

use quadrille::tiling::{AnyFormat, Tiling};
use quadrille::{Budget, Cancel, ReadError, Stop};

use crate::symmetry::{distinct, figures};

fn tiling(text: &str) -> Tiling {
    text.replace(';', "\n").parse().unwrap()
}

fn is_detected(text: &str) -> bool {
    AnyFormat::detect(text.as_bytes()).unwrap().0 == Some(AnyFormat::Tiling)
}

#[test]
fn a_format_parses_from_its_name() {
    for &format in AnyFormat::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
    }
    assert!("csv".parse::<AnyFormat>().is_err());
}

#[test]
fn published_counts_come_out() {
    let cases = [
        ("board 6x10;pieces pentominoes", [4, 2339, 9356]),
        ("board 20x3x1;pieces pentominoes", [4, 2, 8]),
        (
            "board;########;########;########;###..###;###..###;########;########;########;pieces pentominoes",
            [8, 65, 520],
        ),
        ("board 2x3x10;pieces pentominoes", [8, 12, 96]),
        ("board 3x3x3;pieces soma", [48, 240, 11_520]),
        ("board 8x8;piece domino *;##", [8, 1_629_189, 12_988_816]),
        ("board 8x8;piece domino 32;##", [8, 1_629_189, 12_988_816]),
        ("board 2x2x2;piece domino *;##", [48, 2, 9]),
        ("board 5x8;pieces tetrominoes 2", [4, 783, 3106]),
        ("board 4x4;piece T *;###;.#", [8, 1, 2]),
        ("board 4x5;pieces tetrominoes", [4, 0, 0]),
    ];
    for (text, expected) in cases {
        assert_eq!(
            figures(&tiling(text).search().count_distinct().unwrap().value),
            expected,
            "{text}"
        );
    }
}

#[test]
fn each_set_has_its_orientations() {
    // Any orientation fits on these boards, and those that touch the corner's three faces differ.
    let cases = [
        ("board 6x6;pieces tetrominoes", 5, 19),
        ("board 6x6;pieces pentominoes", 12, 63),
        ("board 6x6;pieces hexominoes", 35, 216),
        ("board 6x6;pieces pentominoes;turns fixed", 12, 12),
        ("board 6x6;pieces pentominoes;turns rotate", 12, 41),
        ("board 3x3x3;pieces soma", 7, 92),
        ("board 3x3x3;pieces soma;turns reflect", 7, 92),
    ];
    for (text, pieces, shapes) in cases {
        let tiling = tiling(text);
        let all = Vec::from_iter((0..).map_while(|option| tiling.placement(option)));
        let cornered = all.iter().filter(|placement| {
            (0..3).all(|axis| placement.cells.iter().any(|cell| cell[axis] == 0))
        });
        let found_pieces: HashSet<_> = all.iter().map(|placement| placement.piece).collect();
        let found_shapes: HashSet<_> = cornered.map(|placement| &placement.cells).collect();
        assert_eq!(found_pieces.len(), pieces, "{text}");
        assert_eq!(found_shapes.len(), shapes, "{text}");
        assert_eq!(all.len(), tiling.problem().options().len(), "{text}");
    }
}

#[test]
fn only_motions_that_keep_the_board_and_the_pieces_count() {
    let cases = [
        // A mirror takes an L that may not be turned over to a piece that is not there.
        ("board 2x4;piece L 2;#.;#.;##;turns rotate", [2, 1, 1]),
        ("board 2x4;piece L 2;#.;#.;##", [4, 1, 2]),
        ("board 2x4;piece L 0:2;#.;#.;##;piece J 0:2;.#;.#;##;turns rotate", [4, 1, 2]),
        ("board 2x4;piece L 0:2;#.;#.;##;piece J 0:1;.#;.#;##;turns rotate", [2, 1, 1]),
        ("board 2x2;piece across *;##;piece down *;#;#;turns fixed", [8, 1, 2]),
        // Pieces with names of their own are told apart, though the matrix could exchange them.
        ("board 1x3;piece a;#;piece b;#;piece c;#", [2, 3, 6]),
        ("board 1x3;piece a 3;#", [2, 1, 1]),
        ("board;?##;piece a 1:*;#", [1, 2, 2]),
        ("board;?#?;piece a *;#", [2, 3, 4]),
        ("board;?#?;piece a *;##;piece b 0;#", [2, 1, 2]),
    ];
    for (text, expected) in cases {
        let tiling = tiling(text);
        assert_eq!(figures(&tiling.search().count_distinct().unwrap().value), expected, "{text}");
        assert_eq!(figures(&distinct(&tiling.search()).1), expected, "{text}");
    }
}

#[test]
fn a_solid_piece_is_not_mirrored_unless_that_is_asked() {
    let count = |turns| {
        let tiling = tiling(&format!("board;## #.;.# ..;piece A;## .#;#. ..;{turns}"));
        tiling.search().count().unwrap().value.to_string()
    };
    assert_eq!([count(""), count("turns reflect")], ["0", "1"]);
}

#[test]
fn a_piece_in_layers_does_not_let_flat_ones_turn_over() {
    let count = |text: &str| {
        tiling(&format!("board 4x4;turns rotate;{text}")).search().count().unwrap().value
    };
    assert_eq!(count("piece L 4;# # #;# . ."), count("piece L 4;###;#.."));
    assert_eq!(
        count("pieces tetrominoes *;piece P 0:1;## #.;#. .."),
        count("pieces tetrominoes *")
    );
}

#[test]
fn the_same_tiling_can_be_written_in_many_ways() {
    let options = |text: &str| {
        let tiling: Tiling = text.parse().unwrap();
        BTreeSet::from_iter((0..).map_while(|option| Some(tiling.placement(option)?.cells)))
    };
    let texts = [
        "// a note\r\nBOARD 2 X 3 // two rows\r\n\r\nPiece L 2\r\n#\r\n## // the foot\r\n",
        "piece L 2\n\n  .#.\n  // a note\n  .##\n\nboard\n....\n.###\n.###",
        "board\n. . .\n# # #\n# # #\npiece L 2\n# .\n# #",
        "\u{feff}turns reflect\nboard 1×2×3\npiece\tL\t2:2\n##\n.#\nturns reflect",
    ];
    for text in texts {
        assert_eq!(options(text), options("board 2x3\npiece L 2\n#.\n##"), "{text}");
        assert!(is_detected(text), "{text}");
    }
    let two_sets = tiling("board 9x9;pieces pentominoes;piece L;#;pieces tetrominoes");
    assert_eq!(
        HashSet::<_>::from_iter(two_sets.problem().primary_items().map(|item| item.0)).len(),
        81 + 18
    );
    for faulty in ["# a note\nboard 3x20\npieces pentominoes", "pieces pentominos\nboard 0"] {
        assert!(is_detected(faulty), "{faulty}");
    }
    let titles = ["board", "Board 1", "board 9x9", "piece number", "pieces soma", "turns fixed"];
    let titled = titles
        .into_iter()
        .flat_map(|title| ["1234", "....\n.2..", "...."].map(|rows| format!("{title}\n{rows}\n")));
    for other in titled.chain(["", "a b\na", "Board 1\n1234\nPiece 2\n1234"].map(String::from)) {
        assert!(!is_detected(&other), "{other}");
    }
}

#[test]
fn finding_the_group_can_be_stopped_even_if_no_piece_fits() {
    let cancel = Cancel::new();
    cancel.cancel();
    let large_piece = format!("board 2x2x2;piece a 0:1;{}", "#".repeat(2000));
    let many_pieces = format!("board 2x2x2;{}", "pieces hexominoes 0:1;".repeat(10));
    let large_board = format!("board 100x100;piece a 0:1;{}", "#".repeat(101));
    for text in [large_piece, many_pieces, large_board] {
        let tiling = tiling(&text);
        assert_eq!(tiling.problem().options().len(), 0);
        let outcome =
            tiling.search().budget(Budget::new().cancel(&cancel)).count_distinct().unwrap();
        assert_eq!((outcome.stopped, outcome.value.group_order), (Some(Stop::Cancelled), None));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("", 1, "no board"),
        ("board 2x2", 1, "no pieces"),
        ("board 2x2;board 3x3", 2, "a board already"),
        ("board 0x3", 1, "such as 6x10"),
        ("board 2x2x2x2", 1, "such as 6x10"),
        ("board 99999999999x99999999999", 1, "limit"),
        ("board 1000x1000;pieces hexominoes", 1, "limit"),
        ("board;piece a;#", 1, "needs a size"),
        ("board 2x2;##", 2, "must follow"),
        ("board 2x2;piece", 2, "needs a name"),
        ("board 2x2;piece a;..", 2, "piece a needs"),
        ("board 2x2;piece a 3:1;#", 2, "1:3"),
        ("board 2x2;piece a -1;#", 2, "how many copies"),
        ("board 2x2;piece a 1 ##", 2, "next line"),
        ("board 2x2;piece a;#;piece a;#", 4, "already"),
        ("board 2x2;piece r1c1;#", 2, "name of a cell"),
        ("board 2x2;piece a\u{1b};#", 2, "printable"),
        ("board 2x2;piece a;#?", 3, "only a board"),
        ("board 2x2;piece a;#x", 3, "only #"),
        ("board 2x2;piece a; #;##", 4, "line up"),
        ("board 2x2;piece a;###;# #", 4, "line up"),
        ("board 2x2;piece a;##;;##", 5, "side by side"),
        ("board 2x2;pieces dominoes", 2, "pentominoes"),
        ("board 2x2;turns mirror", 2, "rotate"),
        ("board 2x2;turns fixed;turns rotate", 3, "all pieces"),
        ("board 2x2;tile a", 2, "expected board"),
    ];
    for (text, line, words) in cases {
        let Err(ReadError::Parse(error)) = text.replace(';', "\n").parse::<Tiling>() else {
            panic!("{text}")
        };
        assert!(error.line() == line && error.cause().contains(words), "{text}: {error}");
    }
    assert!(tiling("board 8x8;pieces pentominoes").warnings()[0].cause().contains("only 60"));
    assert!(tiling("board 5x5;pieces pentominoes").warnings()[0].cause().contains("only 25"));
    assert!(tiling("board 6x10;pieces pentominoes").warnings().is_empty());
}

#[test]
fn pictures_tell_copies_apart() {
    let tiling = tiling("board;####;?...;piece a 2;##;turns fixed");
    let cover = tiling.search().solve().unwrap().value.solution().unwrap();
    let outlines = "┌───────┬───────┐\n│ a   a │ a   a │\n├───┬───┴───────┘\n│ · │\n└───┘\n";
    assert_eq!(tiling.draw(&cover), outlines);
    let blocks = tiling.draw_in_colour(&cover);
    let svg = tiling.to_svg(Some(&cover));
    let colours = |text: &str, before, end| {
        HashSet::<_>::from_iter(
            text.split(before).skip(1).map(|rest| rest.split(end).next().unwrap().to_owned()),
        )
        .len()
    };
    assert_eq!((colours(&blocks, "48;5;", 'm'), colours(&svg, "fill=\"#", '"')), (2, 3));
}

#[test]
fn laying_out_gives_way_to_a_cancellation() {
    let text = "board 6x10\npieces pentominoes".as_bytes();
    let cancel = quadrille::Cancel::new();
    assert!(Tiling::read_cancellable(text, &cancel).is_ok());
    cancel.cancel();
    assert!(matches!(Tiling::read_cancellable(text, &cancel), Err(quadrille::ReadError::Io(_))));
}
