//! Runs the binary.

use std::process::{Child, Command, Stdio};

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The first tab-separated field of each line.
    pub fn answers(&self) -> Vec<&str> {
        self.out.lines().map(|line| line.split('\t').next().unwrap()).collect()
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert(&self, code: i32, answers: &[&str]) {
        assert_eq!((self.code, &self.answers()[..]), (code, answers), "{}", self.err);
    }
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_quadrille"));
    let output = command.args(arguments).write_stdin(input.as_ref()).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

pub fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn lines(records: &[&str]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}
