//! The commands that the docs show, and the snapshot of the command-line contract.
//!
//! `TRYCMD=overwrite cargo test` rewrites their output. A change to the contract breaks a promise.

#[test]
fn commands_print_what_the_docs_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md").case("tests/contract.md");
}

/// The commands that are shown without output are run in order, on small files of those names.
#[cfg(unix)]
#[test]
fn the_other_commands_run() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("docs/examples/queens10.dlx", "problem.dlx"),
        ("docs/examples/patio.tiles", "patio.tiles"),
        ("tests/fixtures/forms/dataset.csv", "dataset.csv"),
        ("tests/fixtures/forms/lines.txt", "puzzles.txt"),
    ];
    for (from, to) in files {
        std::fs::copy(from, folder.path().join(to)).unwrap();
    }
    let pages = std::fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let text = String::from_iter(pages.filter_map(|page| std::fs::read_to_string(page).ok()));
    let commands = text.lines().filter_map(|line| line.trim_start().strip_prefix("quadrille "));
    let commands = Vec::from_iter(commands.filter(|command| !command.starts_with("VERB")));
    assert!(commands.len() > 10);
    for command in commands {
        // The samples of the algorithms page take long to make in a test build.
        let script =
            format!("'{}' {}", env!("CARGO_BIN_EXE_quadrille"), command.replace("-n 1000", "-n 5"));
        let ran = std::process::Command::new("sh")
            .args(["-c", &script])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(ran.status.success(), "{command}: {}", String::from_utf8_lossy(&ran.stderr));
    }
}
