//! The Slurm recipe, against a mock of the scheduler's commands.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::instances::queens;

struct Cluster(tempfile::TempDir);

impl Cluster {
    /// `state` is what the scheduler's accounts say of the task.
    fn new(problem: &str, state: &str) -> Self {
        let cluster = Self(tempfile::tempdir().unwrap());
        fs::write(cluster.path("problem.dlx"), problem).unwrap();
        symlink(env!("CARGO_BIN_EXE_quadrille"), cluster.path("quadrille")).unwrap();
        // A result is there only if the count had ended by the time of the call.
        let mocks = [
            ("scontrol", "echo \"$@\" out/*.json >>calls".to_owned()),
            ("sacct", format!("echo {state}")),
        ];
        for (name, script) in mocks {
            fs::write(cluster.path(name), format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(cluster.path(name), Permissions::from_mode(0o755)).unwrap();
        }
        cluster
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn start(&self) -> Child {
        let search_path = format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/recipes/slurm.sh"));
        command.args(["problem.dlx", "1", "out"]).current_dir(&self.0).process_group(0);
        command.envs([("SLURM_ARRAY_JOB_ID", "7"), ("SLURM_ARRAY_TASK_ID", "1")]);
        command.env("PATH", search_path).spawn().unwrap()
    }

    /// Starts a task, and stops it in mid-count with a command in which `$0` is its process.
    fn interrupt(&self, kill: &str) {
        let mut task = self.start();
        let started = Instant::now();
        while !self.path("out/1.checkpoint").exists() && started.elapsed().as_secs() < 60 {
            std::thread::sleep(Duration::from_millis(2));
        }
        Command::new("bash").args(["-c", kill, &task.id().to_string()]).status().unwrap();
        assert_eq!(task.wait().unwrap().code(), Some(143), "{kill}");
    }

    fn calls(&self) -> String {
        fs::read_to_string(self.path("calls")).unwrap_or_default()
    }

    fn stored(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }
}

#[test]
fn a_task_that_is_signalled_saves_and_is_then_requeued() {
    for kill in ["kill -USR1 $0", "kill -TERM $0", "kill -TERM -- -$0"] {
        let cluster = Cluster::new(&queens(20), "RUNNING");
        cluster.interrupt(kill);
        assert_eq!(cluster.calls(), "requeue 7_1 out/1.json\n", "{kill}");
        let saved = cluster.stored("out/1.checkpoint");
        assert_eq!(saved["count"], cluster.stored("out/1.json")["count"], "{kill}");
    }
}

#[test]
fn a_task_that_is_cancelled_finished_or_faulty_is_not_requeued() {
    let cancelled = Cluster::new(&queens(20), "CANCELLED+");
    cancelled.interrupt("kill -TERM -- -$0");
    assert_eq!(cancelled.calls(), "");

    for (problem, code) in [(queens(6), 0), ("a\nb".to_owned(), 2)] {
        let cluster = Cluster::new(&problem, "RUNNING");
        assert_eq!(cluster.start().wait().unwrap().code(), Some(code));
        assert_eq!(cluster.calls(), "");
    }
}
