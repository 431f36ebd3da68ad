//! Cover files that could be taken in two ways, or that are past a limit.

use std::io::{self, Read};

use quadrille::cover::Format;
use quadrille::tiling::AnyFormat;

const MATRIX: Format = Format::Matrix { secondary: 0 };

fn count(format: Format, text: &str) -> String {
    let parsed = format.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
    parsed.problem.search().count().unwrap().value.to_string()
}

fn assert_refused(format: Format, input: impl Read, line: u64, cause: &str) {
    let error = format.read(input).unwrap_err().to_string();
    let place = error.split([',', ':']).next().unwrap();
    assert!(place == format!("line {line}") && error.contains(cause), "{cause}: {error}");
}

#[test]
fn what_has_two_readings_is_refused() {
    let cases = [
        (Format::Dlx, "a //b\na //b\na\na", 2, "an item or a comment"),
        (Format::Dlx, "//b a\n//b a\na\na", 2, "an item or a comment"),
        (Format::Dlx, "a b | //x\na //x:1 |3\nb //x:2", 2, "an item or a comment"),
        (Format::Dlx, "a 2|//b\na", 1, "no item"),
        (Format::Dlx, "a b\n|5 a b\na\nb", 2, "a cost or a comment"),
        (Format::Dlx, "a b\na\nb\n |-5 a b", 4, "a cost or a comment"),
        (Format::Dlx, "a b | x\n|2.5 a x:red\nb", 2, "a cost or a comment"),
        (Format::Dlx, "a b\n|5 aa b", 2, "a cost or a comment"),
        (Format::Dlx, "a b\na b\n|5", 3, "a cost or a comment"),
        (Format::Dlx, "a b # the items\na b", 1, "a comment starts with"),
        (Format::Dlx, "a b %items\na b", 1, "a comment starts with"),
        (Format::Dlx, "# a b\na b\na\nb", 1, "a comment starts with"),
        (MATRIX, "1,0\n#N/A,1\n0,1", 2, "0 or 1"),
        (MATRIX, "#DIV/0!\t1\n0\t1", 1, "0 or 1"),
        (MATRIX, "1,0;0,0\n0,0;1,0", 1, "two ways"),
        (MATRIX, "1,0 0,0\n0,0 1,0", 1, "two ways"),
        (MATRIX, "1 0; 0 1", 1, "two ways"),
        (MATRIX, "1,0,1\n10,1", 2, "two ways"),
    ];
    for (format, text, line, cause) in cases {
        assert_refused(format, text.as_bytes(), line, cause);
    }
}

#[test]
fn what_has_one_reading_is_read() {
    let cases = [
        (Format::Dlx, "a b //the items\na b //the first\na\nb", "2"),
        (Format::Dlx, "a b // items\na b // items\na\nb", "2"),
        (Format::Dlx, "//a b c\na b\n//a b c\na b", "1"),
        (Format::Dlx, "a b\n| 5 a b\n|8 ways to make a cover\n|a b\na b", "1"),
        (Format::Dlx, "#1 #2\n#1", "0"),
        (Format::Dlx, "# a\n# a", "1"),
        (MATRIX, "#NOTE\n#1,1\n1,0,\n0,1,", "1"),
        (MATRIX, "[1, 0; 0, 1]", "1"),
        (MATRIX, "[[1,\n0], [0, 1]]", "1"),
        (MATRIX, "10 01\n01 10", "1"),
    ];
    for (format, text, expected) in cases {
        assert_eq!(count(format, text), expected, "{text}");
    }
}

#[test]
fn a_list_of_options_after_its_size_is_known_and_explained() {
    for text in ["4 3\n1 2\n3 4\n2 3 4", "3 3\n0 1\n2\n0", "| from 1\n3 2\n\n1 2\n3\n"] {
        let (format, input) = AnyFormat::detect(text.as_bytes()).unwrap();
        let error = format.expect(text).read(input).unwrap_err().to_string();
        assert!(error.contains("look like a size"), "{text}: {error}");
    }
    for grid in
        ["4 4\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", "2 2\n1 0 0 0\n0 0 1 2\n2 1 0 0\n0 0 0 1"]
    {
        assert_eq!(AnyFormat::detect(grid.as_bytes()).unwrap().0, None, "{grid}");
    }
}

/// Fails the reading, so that it shows if a reader goes this far.
struct TooFar;

impl Read for TooFar {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("it has read on"))
    }
}

#[test]
fn a_size_is_held_against_the_file_before_the_rest_is_read() {
    let cases = [
        (Format::Orlib, "1 300000000\n", "1 1 1\n", 1, "limit"),
        (Format::Orlib, "20000000 1\n", "1 1 1\n", 1, "limit"),
        (MATRIX, "300000000 2\n", "1 1\n", 1, "limit"),
        (MATRIX, "2 300000000\n", "1 1\n", 1, "limit"),
        (MATRIX, "1000000000 1\n", "1\n", 1, "limit"),
        (MATRIX, "20000000\n", "1 1\n", 1, "limit"),
        (MATRIX, "3 2\n", "1 1\n", 5, "more rows"),
    ];
    for (format, header, row, line, cause) in cases {
        let start = header.to_owned() + &row.repeat(1 << 20);
        assert_refused(format, start.as_bytes().chain(TooFar), line, cause);
    }
}
