//! Rules as clues, the layouts that the generator makes, and the texts of other setters' programs.

use std::ops::ControlFlow;

use quadrille::sudoku::{
    Analysis, Cell, Format, Generator, Minimized, Puzzle, Reader, Rule, Rules, Solver,
};

use crate::sudoku::puzzle;

fn made(generator: &Generator, count: u64, threads: usize) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    };
    assert_eq!(
        Solver::new().threads(threads).generate(generator, count, keep).unwrap().value,
        count
    );
    puzzles
}

fn killers(side: usize, count: u64) -> Vec<Puzzle> {
    made(&Generator::new(&Rules::builder(side).build().unwrap(), 3).killer(), count, 1)
}

fn with_rules<'a>(puzzle: &Puzzle, rules: impl Iterator<Item = &'a Rule>) -> Puzzle {
    let mut plan = Rules::builder(puzzle.rules().side());
    for rule in rules {
        plan = plan.rule(rule.clone());
    }
    Puzzle::new(&plan.build().unwrap(), puzzle.givens().values()).unwrap()
}

fn without(puzzle: &Puzzle, rule: &Rule) -> Puzzle {
    with_rules(puzzle, puzzle.rules().iter().filter(|&kept| kept != rule))
}

fn hangs_together(cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    for _ in cells {
        let is_next = |a: &&Cell| {
            reached.iter().any(|b| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1)
        };
        reached.extend(Vec::from_iter(
            cells.iter().filter(is_next).filter(|cell| !reached.contains(cell)),
        ));
    }
    reached.len() == cells.len()
}

#[test]
fn killers_are_unique_without_givens_and_their_cages_fill_the_grid() {
    for killer in [4, 5, 6, 9].into_iter().flat_map(|side| killers(side, 4)) {
        assert!(killer.check().is_unique() && killer.givens().filled() == 0, "{killer}");
        let mut cells = Vec::from_iter(killer.rules().iter().flat_map(Rule::cells).copied());
        cells.sort();
        assert!(cells.into_iter().eq(killer.givens().cells()));
        assert!(killer.rules().iter().all(|cage| hangs_together(cage.cells())), "{killer}");
        if killer.rules().side() == 9 {
            for text in [killer.to_killer(), killer.to_killer_numbers(), killer.to_iss()] {
                assert_eq!(puzzle(&text.unwrap()), killer);
            }
        }
    }
}

#[test]
fn jigsaws_have_new_regions_in_one_piece_each() {
    for side in [5, 6, 7, 9] {
        let generator = Generator::new(&Rules::builder(side).build().unwrap(), 1).jigsaw();
        let jigsaws = made(&generator, 3, 1);
        assert!(jigsaws == made(&generator, 3, 2) && jigsaws[0].rules() != jigsaws[1].rules());
        for jigsaw in jigsaws {
            assert!(
                jigsaw.check().is_unique() && jigsaw.to_string().contains("jigsaw:"),
                "{jigsaw}"
            );
            for region in 0..side {
                let is_inside = |&cell: &Cell| jigsaw.rules().region(cell) == Some(region);
                let cells = Vec::from_iter(jigsaw.givens().cells().filter(is_inside));
                assert!(cells.len() == side && hangs_together(&cells), "{jigsaw}");
            }
            assert_eq!(puzzle(&jigsaw.to_iss().unwrap()), jigsaw);
        }
    }
}

#[test]
fn spare_rules_are_just_those_that_can_go_and_minimizing_leaves_none() {
    for killer in killers(6, 5) {
        let Analysis::Unique { spare_rules, solution, .. } =
            Solver::new().analyze(&killer).unwrap().value
        else {
            panic!()
        };
        assert!(!spare_rules.is_empty());
        let can_go = |rule: &&Rule| without(&killer, rule).check().is_unique();
        assert!(killer.rules().iter().filter(can_go).eq(&spare_rules));
        assert_eq!(
            Solver::new().minimize(&killer, None).unwrap().value.puzzle().as_ref(),
            Some(&killer)
        );
        let Minimized::Minimal(least) =
            Solver::new().minimize_with_rules(&killer, Some(1)).unwrap().value
        else {
            panic!()
        };
        assert!(least.check().is_unique() && least.solve() == Some(solution));
        assert!(least.rules().iter().all(|rule| !without(&least, rule).check().is_unique()));
    }
}

#[test]
fn a_mistyped_cage_is_among_the_repairs_and_the_conflict_has_nothing_spare() {
    for (number, killer) in killers(6, 3).into_iter().chain(killers(9, 2)).enumerate() {
        let cage = killer.rules().iter().nth(number + 2).unwrap();
        let Rule::Cage { cells, sum: Some(sum), .. } = cage else { panic!() };
        let wrong = Rules::builder(killer.rules().side())
            .cage(cells.clone(), Some(sum + 1))
            .build()
            .unwrap();
        let mistyped =
            with_rules(&killer, without(&killer, cage).rules().iter().chain(wrong.iter()));
        let Analysis::None(conflict) = Solver::new().analyze(&mistyped).unwrap().value else {
            panic!()
        };
        assert!(conflict.repair_rules.contains(wrong.iter().next().unwrap()), "{mistyped}");
        let is_repair = |rule: &&Rule| without(&mistyped, rule).solve().is_some();
        assert!(mistyped.rules().iter().filter(is_repair).eq(&conflict.repair_rules));
        assert!(conflict.corrections.contains(cage), "{mistyped}");
        let core = with_rules(&killer, conflict.rules.iter());
        assert!(
            core.solve().is_none()
                && conflict.rules.iter().all(|rule| without(&core, rule).solve().is_some())
        );
    }
}

#[test]
fn a_mark_that_lifts_another_rule_is_no_clue() {
    let rule_string =
        "negative-xv,v:r1c1+r1c2,difference:1:r2c1+r2c2,minimum:r4c1,minimum:r4c2,maximum:r3c4";
    let rules = Rules::builder(4).note(rule_string).unwrap().build().unwrap();
    assert!(rules.clues().map(Rule::name).eq(["difference", "maximum"]));
}

#[test]
fn the_types_of_iss_mean_what_their_rule_strings_do() {
    let cases = [
        (".Whisper~R1C1~R1C2.Cage~~R2C1~R2C2", "whisper:5:r1c1+r1c2,cage:r2c1+r2c2"),
        (".Cage~20~R4C2~R4C3~R4C3", "cage:r4c2+r4c3,sum:20:r4c2+r4c3+r4c3"),
        (".PillArrow~2~R1C2~R1C1~R2C2~R3C3", "arrow:2:r1c1+r1c2+r2c2+r3c3"),
        (".GreaterThan~R2C2~R1C2~R2C3~R5C5", "greater:r2c2+r1c2,greater:r2c2+r2c3"),
        (
            ".XSum~C2~~27.Skyscraper~R3~4~2",
            "x-sum:27:r9c2-r1c2,skyscraper:4:r3c1-r3c9,skyscraper:2:r3c9-r3c1",
        ),
        (
            ".LittleKiller~9~R1C2.LittleKiller~8~R9C7.LittleKiller~7~R2C9",
            "little-killer:9:r1c2-r2c1,little-killer:8:r9c7-r7c9,little-killer:7:r2c9-r1c8",
        ),
        (
            ".StrictKropki.AntiConsecutive.BlackDot~R1C1~R1C2",
            "non-consecutive,negative-ratio,anti-consecutive,ratio:2:r1c1+r1c2",
        ),
        (
            ".Pair~EAEB~_one~R1C1~R1C2~~R2C1~R2C2",
            "pairs:1x3+2x6+3x1:r1c1+r1c2,pairs:1x3+2x6+3x1:r2c1+r2c2",
        ),
        (".BinaryX~8H-xf8H-xf8H-B~_~R1C1~R2C2", "nabner:r1c1+r2c2"),
        (".Regex~MS57MiwzfQ~R1C1~R1C2~R1C3", "regex:1.{2%2C3}:r1c1-r1c3"),
        (
            ".Sum~5_=_2_-1~R1C1~R1C2.Quad~R2C2~1~1",
            "sum:5+2+-1:r1c1+r1c2,quadruple:1+1:r2c2+r2c3+r3c2+r3c3",
        ),
        (".SumLine~10~R1C1~R1C2~R2C2~LOOP.SearchPriority~1~R1C1", "sum-loop:10:r1c1+r1c2+r2c2"),
        (".Shape~6x6.Windoku", "region:r2c2-r2c4+r3c2-r3c4"),
        (".Shape~4x4~1-4.NoBoxes.Jigsaw~4x4~0001201122312333", "jigsaw:AAABCABBCCDBCDDD"),
        (
            "# a title\n.Thermo~R1C1~R1C2\n\n# more\n.Thermo~R2C1\n~R2C2\n.AntiKing\n",
            "anti-king,thermo:r1c1+r1c2,thermo:r2c1+r2c2",
        ),
    ];
    for (text, rule_string) in cases {
        let read = puzzle(text);
        assert_eq!(
            *read.rules(),
            Rules::builder(read.rules().side()).note(rule_string).unwrap().build().unwrap(),
            "{text}"
        );
    }
}

#[test]
fn the_keys_of_fpuzzles_mean_what_their_rule_strings_do() {
    let cases = [
        (
            r#""arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C1","R2C1"],["R1C2"]]},{"cells":["R3C3"]}]"#,
            "arrow:2:r1c2+r1c1+r2c1",
        ),
        (
            r#""whispers":[{"lines":[["R1C1","R1C2"]]},{"lines":[["R2C1","R2C2"]],"value":"4"}]"#,
            "whisper:5:r1c1+r1c2,whisper:4:r2c1+r2c2",
        ),
        (
            r#""xv":[{"cells":["R1C2","R1C1"],"value":"v"},{"cells":["R2C1","R2C2"]}],"negative":["xv"]"#,
            "v:r1c1+r1c2,negative-xv",
        ),
        (
            r#""sandwichsum":[{"cell":"R0C4","value":"0"},{"cell":"R2C0"}],"xsum":[{"cell":"R3C10","value":"9"}]"#,
            "sandwich:0:r1c4-r9c4,x-sum:9:r3c9-r3c1",
        ),
        (
            r#""littlekillersum":[{"cell":"R10C6","direction":"UR","value":"8"},{"cell":"R0C0","direction":"DR","value":"0"}]"#,
            "little-killer:8:r9c7-r7c9",
        ),
        (
            r#""quadruple":[{"cells":["R1C1","R1C2","R2C1","R2C2"],"values":[]}],"thermometer":[{"lines":[]}]"#,
            "plain",
        ),
    ];
    let plain = Puzzle::empty(&Rules::standard()).to_json();
    for (keys, rule_string) in cases {
        let read = puzzle(&format!("{{{keys},{}", &plain[1..]));
        assert_eq!(
            *read.rules(),
            Rules::builder(9).note(rule_string).unwrap().build().unwrap(),
            "{keys}"
        );
    }
}

#[test]
fn what_cannot_be_enforced_or_read_is_refused_by_name() {
    let cases = [
        (".Novelty~R1C1.Thermo~R1C1~R1C2.Rarity~C1~3", r#""Novelty" and "Rarity""#),
        (".Shape~6x80", "Shape"),
        (".Shape~9x9~2-10", "Shape"),
        (".Thermo~R1C1~R1", "misspelt"),
        (".WhiteDot~R1C1~R3C3", "WhiteDot"),
        ("3x3::k:1:2:3:", "81 numbers"),
        (&"<".repeat(81), "lead to no sum"),
        (&"H<".repeat(40), "has 80"),
    ];
    for (text, words) in cases {
        let message = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let ignoring = Reader::new(".Or.Cage~3~R1C1~R1C2.End.AntiKing".as_bytes())
        .ignore("Or")
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(ignoring.puzzle().unwrap().rules().to_string(), "anti-king");
}

#[test]
fn a_list_of_iss_strings_is_never_taken_for_one_puzzle() {
    let shaped =
        String::from_iter(killers(9, 3).iter().map(|killer| killer.to_iss().unwrap() + "\n"));
    let bare = shaped.replace(".Shape~9x9", "");
    let read = |reader: Reader<&[u8]>| {
        Vec::from_iter(reader.map(|record| record.unwrap().puzzle().is_ok()))
    };
    assert_eq!(read(Reader::new(shaped.as_bytes())), [true; 3]);
    assert_eq!(read(Reader::new(bare.as_bytes())), [false]);
    assert_eq!(read(Reader::new(bare.as_bytes()).format(Format::Line)), [true; 3]);
    assert_eq!(read(Reader::new(bare.as_bytes()).format(Format::Iss)), [true]);
}

#[test]
fn iss_text_takes_just_its_own_lines() {
    let counts = |text: &str| {
        let count = |record: quadrille::sudoku::Record| {
            record.puzzle().map_or("invalid".into(), |puzzle| puzzle.count().to_string())
        };
        Vec::from_iter(Reader::new(text.as_bytes()).flatten().map(count))
    };
    let followers = [
        ("# rules=diagonal\n. . . .\n. . . .\n. . . .\n. . . .", "48"),
        ("....\n....\n....\n....", "288"),
        ("1234\n....\n....\n....", "12"),
        ("................", "288"),
        ("# Easy\n.Shape~4x4", "288"),
    ];
    for (follower, count) in followers {
        for gap in ["\n", "\n\n"] {
            let text = format!(".Shape~4x4.NoBoxes{gap}{follower}\n");
            assert_eq!(counts(&text), ["576", count], "{follower}");
        }
    }
    let whole = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.AntiKing.~R4C4_1";
    for at in 11..whole.len() {
        // A cut within a name leaves a first part that is refused.
        let wrapped = counts(&format!("{}\n{}\n", &whole[..at], whole[at..].replace('~', " ~")));
        assert!(wrapped == counts(whole) || wrapped[0] == "invalid", "{at}: {wrapped:?}");
    }
    assert_eq!(
        counts("..Shape~4x4\n.NoBoxes\n.AntiKnight .AntiKing."),
        counts(".Shape~4x4.NoBoxes.AntiKnight.AntiKing")
    );
    assert_eq!([".Shape~4x4.Cage~5", ".Shape~4x4.~R1C1"].map(counts), [["invalid"]; 2]);
    let stated =
        Reader::new(".Shape~4x4.~R1C1_1\n=1234341221434321\n".as_bytes()).next().unwrap().unwrap();
    assert!(stated.stated_solution().is_some_and(|solution| solution.is_ok()));
}

#[test]
fn the_drawing_of_a_rule_is_reported_unless_the_rule_is_there() {
    let plain = Puzzle::empty(&Rules::standard()).to_json();
    let line = r#"{"lines":[["R1C1","R1C2"]]"#;
    for mark in [r#""fromConstraint":"German Whispers""#, r#""isNewConstraint":true"#] {
        let left_out = |rule: &str| {
            let text = format!(r#"{{{rule}"line":[{line},{mark}}}],{}"#, &plain[1..]);
            Reader::new(text.as_bytes()).next().unwrap().unwrap().left_out().len()
        };
        assert_eq!([left_out(""), left_out(&format!(r#""whispers":[{line}}}],"#))], [1, 0]);
    }
}
