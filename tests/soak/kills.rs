//! Kills a checkpointed count of the real program at random moments. A round is one count to its end.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::instances::{dominoes, queens, transversals};
use crate::tally::Tally;

/// A count that is killed this often is left to finish, so that one that gains nothing still ends.
const MOST_KILLS: u64 = 30;
/// Time for a start and for several saves.
const LONGEST_LIFE: Duration = Duration::from_millis(40);

/// Inputs with published counts, each with the engines that finish it in about a second or less.
fn subjects() -> [(&'static str, String, &'static str, &'static [&'static str]); 7] {
    let general = &["auto", "dlx", "bitset", "memo"];
    let any = &["auto", "dlx", "bitset", "memo", "domains"];
    let blanks = |cells| ".".repeat(cells);
    [
        ("12 queens", queens(12), "14200", general),
        ("13 queens", queens(13), "73712", general),
        ("transversals modulo 11", transversals(11), "37851", general),
        ("dominoes on 14x14", dominoes(14), "112202208776036178000000", &["auto", "memo"]),
        ("5x5 Latin squares", blanks(25) + " rules=latin", "161280", any),
        ("6x6 grids under a row", format!("123456{}", blanks(30)), "39168", any),
        (
            "9x9 grids under a band",
            format!("123456789456789123789123456{}", blanks(54)),
            "7802998272",
            &["auto", "stacks"],
        ),
    ]
}

pub fn round(rng: &mut ChaCha8Rng, most: u64, binary: &Path, tally: &mut Tally) {
    let subjects = subjects();
    let folder = tempfile::tempdir().unwrap();
    let (name, text, answer, engines) = subjects.choose(rng).unwrap();
    let input = folder.path().join("input");
    let checkpoint = folder.path().join("checkpoint");
    fs::write(&input, text).unwrap();
    let symmetry = rng.random_ratio(1, 3).then_some("--no-symmetry");
    for kills in 0.. {
        // Any engine may go on from any other, on any number of threads.
        let engine = engines.choose(rng).unwrap();
        let threads = ["1", "2", "3"].choose(rng).unwrap();
        let mut command = Command::new(binary);
        command.arg("count").arg(&input).arg("--checkpoint").arg(&checkpoint).args(symmetry);
        command.args(["--checkpoint-every", "0", "--engine", engine, "--threads", threads]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let before = fs::read(&checkpoint).ok();
        let mut child = command.spawn().unwrap_or_else(|error| {
            panic!("cannot run {}: {error}; build it, or give --binary", binary.display())
        });
        let is_doomed = kills < MOST_KILLS.min(most);
        if is_doomed {
            // Mostly after a save, so that the count gets on however slow the machine is.
            let waits = rng.random_ratio(3, 4);
            while waits
                && fs::read(&checkpoint).ok() == before
                && child.try_wait().unwrap().is_none()
            {
                sleep(Duration::from_millis(1));
            }
            sleep(LONGEST_LIFE.mul_f64(rng.random()));
            child.kill().unwrap();
        }
        let output = child.wait_with_output().unwrap();
        if is_doomed && was_killed(output.status) {
            let has_saved = fs::read(&checkpoint).ok() != before;
            tally.case(if has_saved { "killed after a save" } else { "killed before a save" });
            tally.note(&format!("kills of {engine}"), 1);
            continue;
        }
        tally.compared(name, 1);
        if !output.status.success() || output.stdout.trim_ascii() != answer.as_bytes() {
            // The moments of the kills will not come again, so keep what they left.
            let kept = folder.keep().join("before");
            fs::write(&kept, before.unwrap_or_default()).unwrap();
            tally.disagree(format!(
                "{name} are {answer}, but after {kills} kills {command:?} gave {output:?}\n\
                 the checkpoint that it started from is {}",
                kept.display()
            ));
        }
        return;
    }
}

/// Whether SIGKILL ended it, and not its own end or a crash.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(9)
}

#[cfg(not(unix))]
fn was_killed(_: ExitStatus) -> bool {
    panic!("only Unix tells a kill from a failure")
}
