//! Adjusts the help that clap derives: the verbs come in groups, and `--fixed-by` only where it works.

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

/// The other verbs share the flags for input, but refuse this one.
const VERBS_WITH_FIXED_BY: [&str; 4] = ["solve", "check", "count", "sample"];

/// Hides `--fixed-by` in the verbs that refuse it. They still parse it, so that they can say why.
pub fn hide_refused_flags(command: Command) -> Command {
    command.mut_subcommands(|verb| {
        if VERBS_WITH_FIXED_BY.contains(&verb.get_name()) {
            return verb;
        }
        verb.mut_args(|arg| if arg.get_long() == Some("fixed-by") { arg.hide(true) } else { arg })
    })
}

/// Lists the verbs in groups, which clap has no way to do.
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
