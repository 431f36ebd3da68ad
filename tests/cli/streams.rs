//! Order, pipes, signals and output files.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

use crate::cases::*;
use crate::command::{lines, run, spawn};
use crate::instances::queens;

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let list = lines(&[P, M5, W, "bad 1", B, EMPTY]).repeat(700);
    let few = lines(&[P, M5, W]).repeat(9);
    let large = lines(&[&".".repeat(256), &".".repeat(144)]);
    let queens = queens(11);
    let commands = [
        ("solve", &list),
        ("count --limit 20 --to csv", &list),
        ("solve", &large),
        ("solve --memory 8M", &large),
        ("solve -n 3000 --memory 8M", &large),
        ("analyze --to jsonl", &few),
        ("minimize --seed 1", &few),
        ("generate -n 300 --seed 1", &few),
        ("solve --all --from dlx", &queens),
        ("count --from dlx --shard 2/3", &queens),
        ("count --from dlx --estimate --seed 1", &queens),
    ];
    for (command, input) in commands {
        let with_threads =
            |n| run(&Vec::from_iter(command.split(' ').chain(["--threads", n])), input).out;
        let expected = with_threads("1");
        assert!(expected.len() > 20, "{command}");
        assert!(["2", "64", "256"].into_iter().all(|n| with_threads(n) == expected), "{command}");
    }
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

#[cfg(unix)]
#[test]
fn a_second_signal_ends_a_write_that_nobody_reads() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let mut child = spawn(&["solve", "--all", EMPTY]);
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 82]).unwrap();
        // By now the pipe is full, or the first signal is enough.
        std::thread::sleep(std::time::Duration::from_millis(200));
        // Signals that are pending together count as one, so two are not always enough.
        for _ in 0..100 {
            if child.try_wait().unwrap().is_none() {
                crate::command::signal(&child, name);
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
        }
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_long_conversion() {
    let mut child = spawn(&["convert", "--from", "dlx", "--to", "cnf"]);
    // Some 10¹⁰ clauses, of a text that is too long for the pipe to hold unread.
    write!(child.stdin.take().unwrap(), "20000|a{}", "\na".repeat(100_000)).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    crate::command::signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn no_stream_may_feed_an_input_or_share_a_file_with_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in");
    let other = folder.path().join("out");
    fs::write(&input, lines(&[P])).unwrap();
    let command = |arguments: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_quadrille"));
        command.args(arguments.split(' ')).current_dir(&folder);
        command
    };
    let appending = |path| fs::File::options().create(true).append(true).open(path).unwrap();
    let refusals = [
        command("solve in").stdout(appending(&input)).output(),
        command("solve").stdin(fs::File::open(&input).unwrap()).stdout(appending(&input)).output(),
        command("compare in -o out --chart ./out").output(),
        command("compare in --chart in").output(),
        command("count in -o out --checkpoint ./out").output(),
        command("count in --checkpoint in").output(),
        command("compare in --chart out").stdout(appending(&other)).output(),
    ];
    assert!(refusals.into_iter().all(|ran| ran.unwrap().status.code() == Some(2)));
    assert_eq!(fs::read_to_string(&input).unwrap(), lines(&[P]));
    assert_eq!(command("solve in").stderr(appending(&input)).status().unwrap().code(), Some(2));
}

#[test]
fn a_listing_does_not_spend_its_time_waiting_for_the_one_before() {
    // Without a solution in sight, `backtrack` spends all its time on the first.
    let flags =
        ["solve", "-n", "2000", "--engine", "backtrack", "--timeout", "2", "--threads", "2"];
    let ran = run(&flags, lines(&[&["0"; 1296].join(" "), EMPTY]));
    assert_eq!(ran.out.lines().filter(|line| line.len() == 81).count(), 2000);
}
