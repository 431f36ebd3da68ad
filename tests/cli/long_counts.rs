//! Checkpoints, shards and estimates as a user meets them.

use std::fs;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cases::{EMPTY, M2, M5};
use crate::command::{run, spawn};
use crate::instances::queens;

/// A folder with a problem in it, and the path of a name in that folder.
fn folder_with(problem: &str) -> impl Fn(&str) -> String + use<> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("problem.dlx"), problem).unwrap();
    move |name| folder.path().join(name).to_str().unwrap().to_owned()
}

fn wait_for_change(path: &str, child: &mut std::process::Child) {
    let before = fs::read(path).ok();
    while fs::read(path).ok() == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_count_killed_at_20_random_moments_ends_on_the_right_value() {
    let path = folder_with(&queens(14));
    let mut rng = ChaCha8Rng::seed_from_u64(20);
    let problem = path("problem.dlx");
    let file = path("checkpoint");
    let count = ["count", &problem, "--checkpoint", &file, "--checkpoint-every", "0"];
    for kill in 0..20 {
        let mut child = spawn(
            &[&count[..], &["--engine", "dlx", "--threads", ["1", "2", "3"][kill % 3]]].concat(),
        );
        wait_for_change(&file, &mut child);
        std::thread::sleep(Duration::from_micros(rng.random_range(0..10_000)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    assert_ne!(stored["count"], "0");
    run(&count[..4], "").assert(0, &["365596"]);
    run(&count[..4], "").assert(0, &["365596"]);
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_count_so_far() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let path = folder_with(&queens(20));
        let mut child =
            spawn(&["count", &path("problem.dlx"), "--checkpoint", &path("checkpoint")]);
        wait_for_change(&path("checkpoint"), &mut child);
        std::thread::sleep(Duration::from_millis(100));
        crate::command::signal(&child, signal);
        let output = child.wait_with_output().unwrap();
        let stored: serde_json::Value =
            serde_json::from_slice(&fs::read(path("checkpoint")).unwrap()).unwrap();
        assert_eq!(output.status.code(), Some(code));
        let bound = format!(">={}\t", stored["count"].as_str().unwrap());
        assert!(output.stdout.starts_with(bound.as_bytes()));
    }
}

#[test]
fn a_wrong_checkpoint_is_refused_and_left_untouched() {
    let path = folder_with(&queens(6));
    let file = path("checkpoint");
    run(&["count", M5, "--checkpoint", &file], "").assert(0, &["5"]);
    let sound = fs::read_to_string(&file).unwrap();
    let cases =
        [(&sound[..], M2, "1/1"), (&sound, M5, "1/2"), (&sound[..40], M5, "1/1"), ("", M5, "1/1")];
    for (text, input, shard) in cases {
        fs::write(&file, text).unwrap();
        let ran = run(&["count", input, "--checkpoint", &file, "--shard", shard], "");
        assert!(ran.code == 2 && ran.err.contains(&file), "{}", ran.err);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    assert_eq!(run(&["count", M5, M2, "--checkpoint", &path("other")], "").code, 2);
}

#[test]
fn shards_are_the_same_everywhere_and_merge() {
    let path = folder_with(&queens(9));
    let shard = |share: &str, flags: &[&str]| {
        run(&[&["count", &path("problem.dlx"), "--shard", share], flags].concat(), "")
    };
    let [a, b, c] = ["1/3", "2/3", "3/3"].map(|share| shard(share, &["--threads", "1"]).out);
    assert_eq!(shard("2/3", &["--threads", "3", "--engine", "dlx"]).out, b);
    run(&["merge"], format!("{c}{a}{b}")).assert(0, &["352"]);
    let unfinished = shard("3/3", &["--max-nodes", "5"]);
    assert_eq!(unfinished.code, 3);
    for (last, cause) in
        [("", "missing"), (&b, "twice"), (&unfinished.out, "unfinished"), ("{", "damaged")]
    {
        let ran = run(&["merge"], format!("{a}{b}{last}"));
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(shard("0/3", &[]).code, 2);
}

#[test]
fn an_estimate_comes_with_its_interval() {
    let arguments = ["count", "--estimate", "--seed", "1", "--precision", "10%", EMPTY];
    let ran = run(&arguments, "");
    let fields = Vec::from_iter(
        ran.out.trim().strip_prefix('~').unwrap().split('\t').map(|f| f.parse::<f64>().unwrap()),
    );
    assert!(
        fields[1] < fields[0] && fields[0] < fields[2] && (fields[0] / 6.67e21 - 1.0).abs() < 0.2
    );
    let thin = run(&[&arguments[..], &["--max-nodes", "5000", "--to", "jsonl"]].concat(), "");
    assert!(thin.code == 3 && thin.err.contains("too thin") && thin.json()[0]["reliable"] == false);
}

#[test]
fn a_second_process_on_one_checkpoint_is_refused() {
    let path = folder_with(&queens(20));
    let count = [
        "count",
        &path("problem.dlx"),
        "--checkpoint",
        &path("run"),
        "--checkpoint-every",
        "0",
        "--threads",
        "1",
    ];
    let mut first = spawn(&count);
    wait_for_change(&path("run"), &mut first);
    for _ in 0..5 {
        let second = run(&[&count[..], &["--max-nodes", "1"]].concat(), "");
        assert!(second.code == 2 && second.err.contains("another process"), "{}", second.err);
    }
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(run(&[&count[..], &["--max-nodes", "1"]].concat(), "").code, 3);
}

#[test]
fn a_shard_that_is_stopped_while_it_is_cut_is_unfinished() {
    let path = folder_with(&queens(200));
    let ran = run(
        &[
            "count",
            &path("problem.dlx"),
            "--shard",
            "1/1",
            "--checkpoint",
            &path("run"),
            "--timeout",
            "0",
        ],
        "",
    );
    assert!(ran.code == 3 && !fs::exists(path("run")).unwrap());
    assert!(run(&["merge"], ran.out).err.contains("unfinished"));
}
