//! Lists the verbs of `--help` in groups, which clap has no way to do.

use std::fmt::Write;

use clap::Command;

/// Any verb that is not named here comes under the last heading.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Start here", &["solve", "check", "count"]),
    ("Set puzzles", &["analyze", "minimize", "generate", "rate", "hint"]),
    ("Convince others", &["prove"]),
    ("Work with datasets and long counts", &["merge", "sample", "canon", "convert"]),
    ("Study the algorithms", &["explain", "compare"]),
    ("Other commands", &[]),
];

pub fn grouped(command: Command) -> Command {
    let style = command.get_styles().clone();
    let mut list = String::new();
    let header = style.get_header();
    let literal = style.get_literal();
    let group_of = |verb: &Command| {
        let named = GROUPS.iter().position(|(_, verbs)| verbs.contains(&verb.get_name()));
        named.unwrap_or(GROUPS.len() - 1)
    };
    for (group, (heading, _)) in GROUPS.iter().enumerate() {
        _ = writeln!(list, "{header}{heading}:{header:#}");
        for verb in command.get_subcommands().filter(|verb| group_of(verb) == group) {
            let about = verb.get_about().unwrap_or_default();
            _ = writeln!(list, "  {literal}{:12}{literal:#} {about}", verb.get_name());
        }
        list.push('\n');
    }
    let options = format!("{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{options}"))
}
