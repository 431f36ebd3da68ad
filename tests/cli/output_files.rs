//! Only a complete run replaces the file of `-o`, and no run leaves a draft behind.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::cases::{EMPTY, M2, P, S};
use crate::command::{lines, signal};
use crate::instances::queens;

const OLD: &str = "old\n";

/// A folder for outputs. The inputs are in its parent.
struct Folder(tempfile::TempDir);

impl Folder {
    fn empty() -> Self {
        let parent = tempfile::tempdir().unwrap();
        fs::create_dir(parent.path().join("outputs")).unwrap();
        let mut archive = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        archive.write_all(lines(&[P; 5000]).as_bytes()).unwrap();
        let archive = archive.finish().unwrap();
        fs::write(parent.path().join("cut.gz"), &archive[..archive.len() / 2]).unwrap();
        let inputs = [
            ("junk", "junk\n".to_owned()),
            ("mixed", lines(&[P, "junk", M2])),
            ("doubted", format!("id,puzzle,note\n1,{M2},Anti-knight\n")),
            ("table", format!("id,puzzle\n1,{P}\n")),
            ("queens.dlx", queens(8)),
            ("cut.dlx", "a b\na \\".to_owned()),
            ("none.tiles", "board 1x3\npiece A\n##\n".to_owned()),
        ];
        for (name, text) in inputs {
            fs::write(parent.path().join(name), text).unwrap();
        }
        Self(parent)
    }

    fn with_old_file() -> Self {
        let folder = Self::empty();
        fs::write(folder.path("F"), OLD).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("outputs").join(name)
    }

    /// Starts a line of shell, in which `q` becomes the program.
    fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("q() {{ exec \"$Q\" \"$@\"; }}; {line}")]);
        command.env("Q", env!("CARGO_BIN_EXE_quadrille"));
        command.envs([("P", P), ("M", M2), ("E", EMPTY)]).current_dir(self.path(""));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// The exit status and standard error.
    fn run(&self, line: &str) -> (i32, String) {
        let output = self.spawn(line).wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn status(&self, line: &str) -> i32 {
        let (status, _) = self.run(line);
        status
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn contents(&self) -> BTreeMap<String, String> {
        self.names().into_iter().map(|name| (name.clone(), self.read(&name))).collect()
    }

    fn wait_for_draft(&self, least_bytes: u64) {
        let started = Instant::now();
        while !self.path("F.0.tmp").metadata().is_ok_and(|draft| draft.len() >= least_bytes) {
            assert!(started.elapsed() < Duration::from_secs(60), "no draft appears");
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

#[test]
fn a_run_without_results_changes_nothing() {
    let runs = [
        (2, "q convert --to killer -o F ................"),
        (2, "q convert --to line -o F ../junk"),
        (2, "q convert --to csv -o F ../junk"),
        (2, "q convert --to pdf -o F ../junk"),
        (2, "q check --only unique -o F ../junk"),
        (3, "q check --only unique -o F ../doubted"),
        (2, "q canon --distinct -o F ../junk"),
        (2, "q canon --duplicates -o F ../junk"),
        (2, "q rate -o F ../junk"),
        (2, "q count -o F ../cut.dlx"),
        (2, "q count --shard 1/2 -o F ../junk"),
        (2, "q solve -o F absent.txt"),
        (2, "q solve -o F </dev/null"),
        (2, "q merge -o F ../junk"),
        (2, "q compare --chart F ../junk"),
        (3, "q generate --clues 17 --max-nodes 100 --to csv -o F"),
        (1, "q minimize --to iss -o F $M"),
        (1, "q solve --to svg -o F ../none.tiles"),
    ];
    for folder in [Folder::empty(), Folder::with_old_file()] {
        let before = folder.contents();
        for (code, line) in runs {
            assert_eq!(folder.status(line), code, "{line}");
            assert_eq!(folder.contents(), before, "{line}");
        }
    }
}

#[test]
fn an_incomplete_run_keeps_its_results_and_replaces_nothing() {
    let runs = [
        (2, "q check -o F $P absent.txt", "unique"),
        (2, "q check -o F ../cut.gz", "unique"),
        (2, "q count -o F ../queens.dlx ../cut.dlx", "92"),
        (2, "q convert --to svg -o F $P $P", "<svg"),
        (2, "q convert --to fpuzzles -o F ../mixed", "grid"),
        (2, "q check --only unique -o F ../table ../mixed", P),
        (2, "q canon --distinct -o F ../table ../mixed", P),
        (2, "q check --only invalid -o F ../junk", "junk"),
        (2, "q compare --engines dlx --repeat 1 -o F $P absent.txt", "dlx"),
        (2, "q compare --engines dlx --repeat 1 --chart F $P absent.txt", "<svg"),
        (2, "q count --engine dlx --max-nodes 500 -o F $E ../mixed", ">="),
        (3, "q count --max-nodes 20 -o F ../queens.dlx", ">="),
        (3, "q count --shard 1/2 --max-nodes 5 -o F ../queens.dlx", "\"finished\":false"),
        (3, "q generate -n 100000 --seed 1 --max-nodes 20000 -o F", "."),
    ];
    for (code, line, result) in runs {
        let folder = Folder::with_old_file();
        fs::write(folder.path("F.0.partial"), OLD).unwrap();
        let (status, errors) = folder.run(line);
        assert_eq!(status, code, "{line}");
        assert_eq!(folder.names(), ["F", "F.0.partial", "F.1.partial"], "{line}");
        assert_eq!([folder.read("F"), folder.read("F.0.partial")], [OLD, OLD], "{line}");
        assert!(folder.read("F.1.partial").contains(result), "{line}");
        assert!(errors.contains("F.1.partial"), "{line}: {errors}");

        let folder = Folder::empty();
        folder.run(line);
        assert_eq!(folder.names(), ["F"], "{line}");
        assert!(folder.read("F").contains(result), "{line}");
    }
}

#[test]
fn a_complete_run_replaces_the_file() {
    let runs = [
        (0, "q solve $P"),
        (1, "q check $M"),
        (2, "q check ../mixed"),
        (3, "q solve --engine logic $E"),
        (0, "q count --limit 2 $E"),
        (0, "q check --only none $P"),
        (0, "q canon --distinct --without $P $P"),
        (0, "q canon --duplicates $P"),
        (0, "q generate --seed 1 --to pdf"),
        (0, "q count --shard 1/2 ../queens.dlx"),
        (0, "(q count --shard 1/1 ../queens.dlx) | q merge"),
    ];
    let folder = Folder::empty();
    for (code, line) in runs {
        fs::write(folder.path("F"), OLD).unwrap();
        assert_eq!(folder.status(&format!("{line} -o F")), code, "{line}");
        let expected = folder.spawn(line).wait_with_output().unwrap().stdout;
        assert_eq!(fs::read(folder.path("F")).unwrap(), expected, "{line}");
        assert_eq!(folder.names(), ["F"], "{line}");
    }
}

#[test]
fn a_file_that_feeds_the_run_through_a_pipe_is_read_whole() {
    let folder = Folder::empty();
    fs::write(folder.path("F"), lines(&[P; 20_000])).unwrap();
    assert_eq!(folder.status("cat F | q solve -o F"), 0);
    assert!(folder.read("F") == lines(&[S; 20_000]));
}

#[test]
fn a_signal_during_a_wait_for_input_settles_the_file() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        for (record, names) in [(P, &["F", "F.0.partial"][..]), ("junk", &["F"])] {
            let folder = Folder::with_old_file();
            let mut child = folder.spawn("q check --from line -o F");
            let mut input = child.stdin.take().unwrap();
            writeln!(input, "{record}").unwrap();
            folder.wait_for_draft(1);
            signal(&child, name);
            assert_eq!(child.wait().unwrap().code(), Some(code));
            assert_eq!(folder.names(), names);
            assert_eq!(folder.read("F"), OLD);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hangup_settles_the_file() {
    let folder = Folder::with_old_file();
    // The tests may themselves run under nohup.
    let mut child = folder.spawn(r#"exec env --default-signal=HUP "$Q" solve --all -o F $E"#);
    folder.wait_for_draft(1);
    signal(&child, "HUP");
    assert_eq!(child.wait().unwrap().code(), Some(129));
    assert_eq!(folder.names(), ["F", "F.0.partial"]);
    assert_eq!(folder.read("F"), OLD);
}

#[test]
fn a_run_under_nohup_outlasts_a_hangup() {
    let folder = Folder::with_old_file();
    let mut child = folder.spawn(r#"exec nohup "$Q" check --from line -o F"#);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{P}").unwrap();
    folder.wait_for_draft(1);
    signal(&child, "HUP");
    writeln!(input, "{P}").unwrap();
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(folder.names(), ["F"]);
    assert_eq!(folder.read("F"), "unique\nunique\n");
}

#[test]
fn signals_during_the_work_replace_nothing() {
    let runs = [
        ("q solve --all -o F $E", 1),
        ("q generate -n 100000000 -o F", 1),
        ("q generate -n 100000 --rating 9.. --to pdf -o F", 0),
    ];
    for (line, least_bytes) in runs {
        for signals in ["INT", "TERM"].map(|last| format!("kill -{last} $0; kill -INT $0")) {
            let folder = Folder::with_old_file();
            let mut child = folder.spawn(line);
            folder.wait_for_draft(least_bytes);
            Command::new("sh").args(["-c", &signals, &child.id().to_string()]).status().unwrap();
            assert!(matches!(child.wait().unwrap().code(), Some(130 | 143)), "{line}");
            assert_eq!(folder.read("F"), OLD, "{line}");
            assert!(!folder.path("F.0.tmp").exists(), "{line}");
            assert!(least_bytes == 0 || folder.read("F.0.partial").ends_with('\n'), "{line}");
        }
    }
}

#[test]
fn a_part_of_a_problem_is_not_kept() {
    let folder = Folder::empty();
    let mut child = folder.spawn("q convert --from dlx --to cnf -o F");
    // Some 10¹⁰ clauses.
    write!(child.stdin.take().unwrap(), "20000|a{}", "\na".repeat(100_000)).unwrap();
    folder.wait_for_draft(0);
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(folder.names().is_empty());
}

#[test]
fn a_write_that_fails_keeps_the_old_file_and_whole_lines() {
    let folder = Folder::with_old_file();
    let (code, errors) = folder.run("trap '' XFSZ; ulimit -f 1000; q solve --all -o F $E");
    assert_eq!(code, 2, "{errors}");
    assert_eq!(folder.names(), ["F", "F.0.partial"]);
    assert_eq!(folder.read("F"), OLD);
    assert!(folder.read("F.0.partial").lines().all(|line| line.len() == 81));
}

#[test]
fn links_and_permissions_stay() {
    let folder = Folder::with_old_file();
    fs::set_permissions(folder.path("F"), Permissions::from_mode(0o640)).unwrap();
    symlink("F", folder.path("link")).unwrap();
    symlink("new", folder.path("dangling")).unwrap();
    folder.run("q solve -o link ../junk");
    assert_eq!(folder.read("F"), OLD);
    for (link, target) in [("link", "F"), ("dangling", "new")] {
        assert_eq!(folder.status(&format!("q solve -o {link} $P")), 0);
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(target), lines(&[S]));
    }
    assert_eq!(folder.path("F").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn pipes_and_descriptors_are_written_directly() {
    let folder = Folder::empty();
    folder.run("mkfifo pipe; cat pipe >F & (q check -o pipe $P); wait");
    assert_eq!(folder.read("F"), "unique\n");
    assert!(!folder.path("pipe").is_file());
    folder.run("{ (q check -o /dev/stdout $M); echo after; } >>F");
    assert_eq!(folder.read("F"), "unique\nmultiple\nafter\n");
    assert_eq!(folder.status("q check -o /dev/null $P"), 0);
    assert_eq!(folder.names(), ["F", "pipe"]);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_any_work() {
    let folder = Folder::with_old_file();
    symlink("loop", folder.path("loop")).unwrap();
    fs::set_permissions(folder.path("F"), Permissions::from_mode(0o444)).unwrap();
    let mut paths = vec!["absent/F", "absent/", "F/F", ".", "loop"];
    // Permissions do not bind the superuser.
    if fs::File::options().write(true).open(folder.path("F")).is_err() {
        paths.push("F");
    }
    for path in paths {
        let (code, errors) = folder.run(&format!("q solve -o {path} ../junk"));
        assert_eq!(code, 2);
        assert!(errors.contains("cannot write") && !errors.contains("junk"), "{path}: {errors}");
    }
    assert_eq!(folder.names(), ["F", "loop"]);
}

#[test]
fn a_file_with_the_longest_name_or_in_a_closed_folder_is_still_written() {
    let folder = Folder::with_old_file();
    let name = "n".repeat(255);
    assert_eq!(folder.status(&format!("q check -o {name} $P")), 0);
    assert_eq!(folder.read(&name), "unique\n");

    fs::set_permissions(folder.path(""), Permissions::from_mode(0o555)).unwrap();
    let (code, errors) = folder.run("q check -o F $P");
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
    assert_eq!(code, 0, "{errors}");
    assert_eq!(folder.read("F"), "unique\n");
}
