//! Order, pipes, signals and output files.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

use crate::cases::*;
use crate::command::{lines, run, spawn};

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let input = lines(&[P, M5, W, "bad 1", B, EMPTY]).repeat(700);
    let with_threads = |n| run(&["solve", "--threads", n], &input).out;
    let expected = with_threads("1");
    assert_eq!(expected.lines().count(), 4200);
    assert!(with_threads("2") == expected && with_threads("7") == expected);
}

#[test]
fn a_slow_pipe_is_answered_at_once() {
    let mut child = spawn(&["check"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, verdict) in [(P, "unique"), (M2, "multiple"), (P, "unique")] {
        writeln!(child.stdin.as_mut().unwrap(), "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), verdict);
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["solve", "--all", EMPTY]);
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_wait_for_input() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let mut child = spawn(&["check"]);
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "{P}").unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 7]).unwrap();
        crate::command::signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn an_output_file_destroys_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles.txt");
    let file = path.to_str().unwrap();
    fs::write(file, lines(&[P, P])).unwrap();
    let unable = ["--all", "--engine", "lanes", P];
    for failing in [&[file][..], &["absent.txt"], &unable] {
        run(&[&["solve", "-o", file], failing].concat(), "").assert(2, &[]);
        assert_eq!(fs::read_to_string(file).unwrap(), lines(&[P, P]));
    }
    run(&["solve", "-o", file, P], "").assert(0, &[]);
    assert_eq!(fs::read_to_string(file).unwrap(), lines(&[S]));
}
