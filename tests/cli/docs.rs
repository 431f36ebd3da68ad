//! The commands that the docs show, and the snapshot of the command-line contract.
//!
//! `TRYCMD=overwrite cargo test` rewrites their output. A change to the contract breaks a promise.

#[test]
fn commands_print_what_the_docs_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md").case("tests/contract.md");
}

/// Every other command in the docs must at least be one that the program accepts.
#[test]
fn commands_without_output_have_real_flags() {
    let pages = std::fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let text = String::from_iter(pages.filter_map(|page| std::fs::read_to_string(page).ok()));
    let commands = Vec::from_iter(
        text.lines()
            .filter_map(|line| line.strip_prefix("    quadrille "))
            .filter(|line| !line.starts_with("VERB")),
    );
    assert!(commands.len() > 5);
    for command in commands {
        let help = crate::command::run(&[command.split(' ').next().unwrap(), "--help"], "");
        assert!(
            help.code == 0
                && command
                    .split(' ')
                    .filter(|word| word.starts_with("--"))
                    .all(|flag| help.out.contains(flag)),
            "{command}"
        );
    }
}
