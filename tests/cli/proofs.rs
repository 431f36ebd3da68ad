//! `quadrille prove`

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::cases::{M2, P, S};
use crate::command::{Ran, lines, run};

const ROSTER: &str = "a b\n a |4\n b |5.5\n a b |7\n";

fn prove(folder: &Path, arguments: &[&str], input: &str) -> Ran {
    let name = folder.join("p");
    run(&[&["prove", "-o", name.to_str().unwrap()], arguments].concat(), input)
}

fn names(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn each_record_with_a_proof_gets_the_files_of_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let none = format!("11{}", ".".repeat(79));
    let ran = prove(folder.path(), &[], &lines(&[P, M2, &P[1..], &none]));
    ran.assert(2, &["unique", "multiple", "invalid", "none"]);
    assert!(ran.out.starts_with(&format!("unique\t{S}\n")));
    assert_eq!(
        names(folder.path()),
        ["p.opb", "p.pbp", "p-4.opb", "p-4.pbp"].map(String::from).into()
    );
}

#[test]
fn the_status_is_0_only_if_there_are_new_files() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    prove(folder, &[], M2).assert(1, &["multiple"]);
    prove(folder, &["--max-nodes", "1", "--count"], M2).assert(3, &["unknown"]);
    prove(folder, &["--count"], &".".repeat(81)).assert(2, &["unknown"]);
    prove(folder, &[], &format!("Rules: no two cells a knight's move apart are equal.\n{M2}"))
        .assert(3, &["unknown"]);
    prove(folder, &["--cheapest"], P).assert(2, &[]);
    assert_eq!(names(folder), [].into());

    prove(folder, &["--count"], M2).assert(0, &["2"]);
    prove(folder, &["--from", "dlx", "--forbid", "1,3"], ROSTER).assert(0, &["none"]);
    for unproved in
        [M2, &P[1..], &format!("Rules: no two cells a knight's move apart are equal.\n{M2}")]
    {
        let stale = prove(folder, &[], unproved);
        assert!(stale.code != 0 && stale.err.contains("left as they were"), "{}", stale.err);
    }
}

#[test]
fn a_wrong_stated_solution_fails_though_the_puzzle_is_proved() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, claim) in [(&[][..], "unique"), (&["--count"], "1")] {
        prove(folder.path(), arguments, &format!("{P},{S}")).assert(0, &[claim]);
        let ran = prove(folder.path(), arguments, "1.....2..3.....4,1243342143122143");
        ran.assert(1, &[claim]);
        assert!(ran.out.contains("stated solution"), "{}", ran.out);
    }
}

#[test]
fn an_optimum_is_the_first_field() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(prove(folder, &["--from", "dlx", "--dearest"], ROSTER).out, "9.5\t1 2\n");
    let row = &prove(folder, &["--from", "dlx", "--cheapest", "--to", "jsonl"], ROSTER).json()[0];
    assert_eq!([&row["claim"], &row["solutions"][0]], ["7", "3"]);
    let converted = run(&["convert", "--from", "dlx", "--to", "opb"], ROSTER).out;
    assert_eq!(fs::read_to_string(row["formula"].as_str().unwrap()).unwrap(), converted);
}

#[test]
fn a_person_is_told_how_to_check_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("my proof");
    let said = run(&["prove", P, "--to", "grid", "-o", name.to_str().unwrap()], "").out;
    assert!(said.contains(&format!("veripb '{0}.opb' '{0}.pbp'", name.display())), "{said}");
}

#[test]
fn no_input_is_replaced_and_the_files_need_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("p.opb");
    fs::write(&input, P).unwrap();
    prove(folder.path(), &[input.to_str().unwrap()], "").assert(2, &[]);
    assert_eq!(fs::read_to_string(input).unwrap(), P);
    for name in ["-", "folder/", ".", "folder/."] {
        assert!(run(&["prove", P, "-o", name], "").err.contains("needs a name"));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = tempfile::tempdir().unwrap();
    let board = inputs.path().join("board.dlx");
    fs::write(&board, crate::instances::mutilated(14)).unwrap();
    let name = folder.path().join("p");
    let mut child = crate::command::spawn(&[
        "prove",
        "--method",
        "tree",
        board.to_str().unwrap(),
        "-o",
        name.to_str().unwrap(),
    ]);
    while names(folder.path()).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
    }
    crate::command::signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(names(folder.path()), [].into());
}
