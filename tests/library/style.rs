//! Keeps out the clever forms for which clippy has no lint.

use crate::source::{Kind, Token, rust_files, tokens};

/// Finds the lines of some code, counted from 1, that have a fault.
type Detector = fn(&str) -> Vec<usize>;

fn vague_names(code: &str) -> Vec<usize> {
    tokens(code).iter().filter(|token| token.text == "own").map(|token| token.line).collect()
}

/// The change in the depth of brackets at a token.
fn nesting(token: &Token) -> i32 {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The tokens after the tuple that starts the code, if one does.
fn after_tuple<'a>(code: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
    if code.first()?.text != "(" {
        return None;
    }
    let mut depth = 0;
    let mut has_comma = false;
    for (at, token) in code.iter().enumerate() {
        depth += nesting(token);
        if depth == 0 {
            return has_comma.then_some(&code[at + 1..]);
        }
        if depth == 1 && token.text == "," {
            has_comma = true;
        }
    }
    None
}

/// Whether the code starts with `(a, b) = (x, y);`, with or without a type before the `=`.
fn is_tuple_assignment(code: &[Token]) -> bool {
    let Some(mut rest) = after_tuple(code) else { return false };
    if rest.first().is_some_and(|token| token.text == ":") {
        rest = after_tuple(&rest[1..]).unwrap_or_default();
    }
    let [sign, value @ ..] = rest else { return false };
    let end = after_tuple(value).and_then(<[Token]>::first);
    sign.text == "=" && end.is_some_and(|token| matches!(token.text, ";" | "," | "}"))
}

fn tuple_assignments(code: &str) -> Vec<usize> {
    let tokens = tokens(code);
    let mut lines = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        // The `>` is that of a match arm's `=>`.
        let may_precede = matches!(token.text, "let" | ";" | "{" | "}" | ">");
        if may_precede && is_tuple_assignment(&tokens[at + 1..]) {
            lines.push(tokens[at + 1].line);
        }
    }
    lines
}

/// Whether the expression that starts the code is an assignment, plain or compound.
fn is_assignment(code: &[Token]) -> bool {
    let mut depth = 0;
    for (at, token) in code.iter().enumerate() {
        depth += nesting(token);
        if depth < 0 || (depth == 0 && matches!(token.text, ";" | "," | "let")) {
            return false;
        }
        if depth == 0 && token.text == "=" {
            let before = String::from_iter(code[at.saturating_sub(2)..at].iter().map(|t| t.text));
            let is_shift = before == "<<" || before == ">>";
            let ends_other_operator = before.ends_with(['=', '!', '<', '>', '.']) && !is_shift;
            let starts_other_operator = matches!(code[at + 1].text, "=" | ">");
            return !ends_other_operator && !starts_other_operator;
        }
    }
    false
}

fn returned_assignments(code: &str) -> Vec<usize> {
    let tokens = tokens(code);
    let mut lines = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "return" && is_assignment(&tokens[at + 1..]) {
            lines.push(token.line);
        }
    }
    lines
}

/// Doc comments that make sense only after their neighbour, which rustdoc does not show with them.
fn dependent_doc_comments(code: &str) -> Vec<usize> {
    let mut lines = Vec::new();
    let mut is_in_comment = false;
    for (number, line) in (1..).zip(code.lines().map(str::trim_start)) {
        let comment = line.strip_prefix("/// ").or_else(|| line.strip_prefix("//! "));
        let is_dependent = comment
            .is_some_and(|text| text.starts_with("The same") || text.starts_with("Likewise"));
        if is_dependent && !is_in_comment {
            lines.push(number);
        }
        is_in_comment = line.starts_with("///") || line.starts_with("//!");
    }
    lines
}

fn names_a_flag(text: &str) -> bool {
    text.match_indices("--").any(|(at, _)| {
        let starts_word = !text[..at].ends_with(|c: char| c.is_alphanumeric() || "-!".contains(c));
        starts_word && text[at + 2..].starts_with(|c: char| c.is_ascii_lowercase())
    })
}

fn flags_in_strings(code: &str) -> Vec<usize> {
    let strings = tokens(code).into_iter().filter(|token| token.kind == Kind::String);
    strings.filter(|string| names_a_flag(string.text)).map(|string| string.line).collect()
}

#[test]
fn the_code_is_plain() {
    let checks: [(Detector, &str); 4] = [
        (vague_names, "name the thing by what it is, not `own`"),
        (tuple_assignments, "give each name a statement"),
        (returned_assignments, "assign, then return"),
        (dependent_doc_comments, "write a doc comment that stands alone"),
    ];
    let mut faults = Vec::new();
    for file in ["src", "tests", "benches", "docs/examples"].into_iter().flat_map(rust_files) {
        for (detector, advice) in checks {
            for line in detector(&file.text) {
                faults.push(format!("{}:{line}: {advice}", file.path));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The library's messages also reach Python and the page, which have no flags.
#[test]
fn the_library_names_no_flag() {
    let mut faults = Vec::new();
    for file in rust_files("src").iter().filter(|file| file.is_library()) {
        for line in flags_in_strings(file.without_unit_tests()) {
            faults.push(format!("{}:{line}: a string names a command-line flag", file.path));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn assert_detects(detector: Detector, bad: &[&str], good: &[&str]) {
    for code in bad {
        assert_eq!(detector(&format!("first();\n{code}\n")), [2], "{code}");
    }
    for code in good {
        assert!(detector(&format!("first();\n{code}\n")).is_empty(), "{code}");
    }
}

#[test]
fn the_detectors_tell_bad_lines_from_good() {
    assert_detects(
        vague_names,
        &["let own = 1;", "self.own", "f('\"', own, '\\'')", "fn f<'a>(own: &'a u8)"],
        &["known.to_owned()", "// its own", "f(\"its \\\" own\")", "r#\"a \" own\"#"],
    );
    assert_detects(
        tuple_assignments,
        &[
            "let (a, b) = (x, y);",
            "let (mut a, b): (u8, u8) =\n(f(x, 1), [y]);",
            "(self.a, b) = (x, y);",
            "match x { 0 => (a, b) = (x, y), }",
        ],
        &[
            "let (a, b) = pair;",
            "let (a, b) = (x, y).min(z);",
            "let (a, b) = if c { (x, y) } else { (y, x) };",
            "let (Some(a), Some(b)) = (x, y) else { return };",
            "(a, b) == (x, y);",
        ],
    );
    assert_detects(
        returned_assignments,
        &["return self.stage = Stage::Done;", "return counts[f(a, b)] += 1;", "return *a <<= 1;"],
        &["return a == b;", "return a <= b;", "return a != b;", "return 1..=9;", "return; a = b;"],
    );
    assert_detects(
        dependent_doc_comments,
        &["/// The same, for columns.", "    /// Likewise for rows."],
        &["/// Counts covers.\n/// The same seed gives the same count.", "// The same as above."],
    );
    assert_detects(
        flags_in_strings,
        &[r#"f("choose one with --column")"#, r#"f("--from dlx")"#],
        &["// --column", r#"f("+---+ a--b <!--note -- x")"#],
    );
}
