//! Names the flags of the command line where a message of the library suggests a setting.

use quadrille::{ParseError, Remedy};

/// An error of the reader in the words of the command line.
pub fn in_error(error: &ParseError) -> ParseError {
    error.reworded(flag)
}

/// A warning or a doubt in the words of the command line. These are plain texts, and suggest no
/// setting but the two formats that ISS text on several lines could have.
pub fn in_remark(text: &str) -> String {
    let mut text = text.to_owned();
    for name in ["iss", "line"] {
        let remedy = Remedy::Format(vec![name]);
        text = text.replace(&remedy.to_string(), &flag(&remedy));
    }
    text
}

fn flag(remedy: &Remedy) -> String {
    let name = match remedy.setting() {
        "boxes" => "box",
        "format" => "from",
        name => name,
    };
    let values = remedy.values();
    if values.is_empty() {
        format!("--{name}")
    } else {
        format!("--{name} {}", values.join(" or "))
    }
}
