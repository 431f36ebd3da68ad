//! Reads the project's Rust files, for the tests of its layers and its style.

use std::fs;
use std::path::{Path, PathBuf};

pub struct SourceFile {
    /// The path from the project's root, with `/` between its parts.
    pub path: String,
    pub text: String,
}

impl SourceFile {
    /// Whether the file belongs to the library, and not to a front end or a test.
    pub fn is_library(&self) -> bool {
        self.path.starts_with("src/") && !self.is_front_end()
    }

    pub fn is_front_end(&self) -> bool {
        ["src/main.rs", "src/cli/", "src/bindings/"].iter().any(|part| self.path.starts_with(part))
    }

    /// The text before the unit tests, which end a file.
    pub fn without_unit_tests(&self) -> &str {
        self.text.split("#[cfg(test)]\nmod tests {").next().unwrap()
    }
}

/// Every Rust file under a folder of the project, apart from installed packages and build output.
pub fn rust_files(folder: &str) -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    let mut folders: Vec<PathBuf> = vec![root.join(folder)];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.ends_with("node_modules") || path.ends_with("target") {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
                let path = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
                files.push(SourceFile { path, text });
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An identifier, a keyword or a number.
    Word,
    /// A string literal, with its quotes.
    String,
    /// A character literal, `::`, or any other single character.
    Symbol,
}

pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Counted from 1.
    pub line: usize,
}

/// The tokens of Rust code, without its line comments. The project has no block comments.
pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = code;
    let mut line = 1;
    while let Some(first) = rest.chars().next() {
        let length = if first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            let (kind, length) = first_token(rest);
            tokens.push(Token { kind, text: &rest[..length], line });
            length
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// The kind and the length in bytes of the token that starts the code.
fn first_token(code: &str) -> (Kind, usize) {
    if code.starts_with('"') {
        return (Kind::String, quoted_length(code));
    }
    let word_length = code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(code.len());
    let (word, after) = code.split_at(word_length);
    let after_hashes = after.trim_start_matches('#');
    if matches!(word, "r" | "br") && after_hashes.starts_with('"') {
        let hashes = &after[..after.len() - after_hashes.len()];
        let end = format!("\"{hashes}");
        let start = code.len() - after_hashes.len() + 1;
        return (Kind::String, start + code[start..].find(&end).unwrap() + end.len());
    }
    if !word.is_empty() {
        return (Kind::Word, word_length);
    }
    // The quote of a lifetime has no partner.
    let is_character =
        code.starts_with("'\\") || (code.starts_with('\'') && code.chars().nth(2) == Some('\''));
    if is_character {
        (Kind::Symbol, quoted_length(code))
    } else if code.starts_with("::") {
        (Kind::Symbol, 2)
    } else {
        (Kind::Symbol, code.chars().next().unwrap().len_utf8())
    }
}

/// The length of the literal that starts the code, with both its quotes.
fn quoted_length(code: &str) -> usize {
    let bytes = code.as_bytes();
    let mut at = 1;
    while bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}
