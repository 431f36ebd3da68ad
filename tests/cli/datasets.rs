//! Auditing and converting datasets.

use crate::cases::*;
use crate::command::run;

fn dataset() -> String {
    format!(
        "id,puzzle,solution,source\r\n=a,{P},{S},\"x, y\"\r\nb,{M2},{S},\x1b[2J\r\nc,{W},{S},z\r\nd,123,{S},z\r\n"
    )
}

#[test]
fn a_stated_solution_is_verified() {
    run(&["check"], format!("{P},{S}\n{M2},{S}\n{W},{S}\n"))
        .assert(1, &["unique", "multiple", "none"]);
    run(&["check"], format!("{P},{S}\n")).assert(0, &["unique"]);
    for (stated, fault) in [(A_SOLVED, "r1c1"), (&with(S, 80, '5'), "r9c9"), (&S[1..], "80 cells")]
    {
        let ran = run(&["check"], format!("puzzle,solution\n{P},{stated}\n"));
        ran.assert(1, &["unique"]);
        assert!(ran.out.contains(fault), "{}", ran.out);
    }
}

#[test]
fn fields_come_through_as_text() {
    let json = run(&["check", "--to", "jsonl"], dataset()).json();
    assert_eq!((&json[0]["id"], &json[0]["fields"]["source"]), (&"=a".into(), &"x, y".into()));
    let csv = run(&["check", "--to", "csv"], dataset()).out;
    let lines = Vec::from_iter(csv.lines());
    assert!(
        lines[0].ends_with(",input_source")
            && lines[1].contains(",'=a,")
            && lines[1].ends_with(",\"x, y\"")
    );
    for form in ["line", "grid", "csv", "jsonl"] {
        for verb in ["check", "convert"] {
            let ran =
                run(&[verb, "--to", form], format!("{P} \x1b[2J\u{9b}\n\x1b[2J\n{}", dataset()));
            assert!(!(ran.out + &ran.err).contains(['\x1b', '\u{9b}']), "{verb} {form}");
        }
    }
}

#[test]
fn only_passes_records_unchanged_under_their_header() {
    let text = dataset();
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let only = |verdicts, input: &str| run(&["check", "--only", verdicts], input);
    assert_eq!(only("unique,multiple", &text).out, lines[..3].concat());
    assert_eq!(only("invalid", &text.repeat(2)).out, [lines[0], lines[4], lines[4]].concat());
    assert_eq!(only("unknown", &text).out, lines[0]);
    assert!(only("none", &text).err.contains("1 unique, 1 multiple, 1 none, 1 invalid"));
    let grids = include_str!("../fixtures/forms/euler.txt");
    assert_eq!(only("unique", grids).out, grids);
}

#[test]
fn every_conversion_reads_back_with_its_rules() {
    let input = format!("{P} first\n{A}\n1234............AAABCABBCCDBCDDD\n{M5} rules=anti-king\n");
    let lines = run(&["convert"], &input).out;
    for form in ["line", "grid", "csv", "jsonl", "marks"] {
        let ran = run(&["convert", "--to", form], &input);
        let back = run(&["convert"], &ran.out);
        assert_eq!(
            back.out.replace("\tfirst", ""),
            lines.replace("\tfirst", ""),
            "{}{}",
            ran.out,
            back.err
        );
    }
    let counts = run(&["count"], &input).out;
    assert_eq!(run(&["count"], run(&["convert", "--to", "fpuzzles"], &input).out).out, counts);
    run(&["solve"], run(&["solve", "--to", "grid", P], "").out).assert(0, &[S]);
}

#[test]
fn faults_of_files_exit_2_and_keep_other_answers() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("empty"), "").unwrap();
    std::fs::write(path("binary"), b"\x7fELF\0\0\0\0").unwrap();
    for (name, cause) in
        [("empty", "no puzzle"), ("binary", "no text file"), ("", "folder"), ("missing", "neither")]
    {
        let ran = run(&["check", P, &path(name), M2], "");
        ran.assert(2, &["unique", "multiple"]);
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    if cfg!(target_os = "linux") {
        let full = run(&["check", P, "-o", "/dev/full"], "");
        assert!(full.code == 2 && full.err.contains("No space"));
    }
}
