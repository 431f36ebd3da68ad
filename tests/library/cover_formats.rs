//! Exact-cover files.

use quadrille::ReadError;
use quadrille::cover::{Format, Problem};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::parse;
use crate::cover_oracle::Model;

const MATRIX: Format = Format::Matrix { secondary: 0 };

fn covers<I>(problem: &Problem<I>) -> Vec<String> {
    let mut covers = Vec::from_iter(problem.search().solutions().unwrap());
    covers.sort();
    covers.iter().map(|cover| format!("{cover} ${}", cover.cost())).collect()
}

fn read(format: Format, text: &str) -> Result<quadrille::cover::CoverFile, ReadError> {
    format.read(text.replace('/', "\n").as_bytes())
}

#[test]
fn every_format_and_dialect_is_read() {
    let cases: [(Format, &str, &[&str], usize); 9] = [
        (Format::Dlx, " | note//a |x/| more/a x:long-colour |3 |4", &["1 $7"], 0),
        (Format::Dlx, ":1|a/a", &["empty $0", "1 $0"], 0),
        (Format::Dlx, "a | x/x/|5 more to come/a", &["2 $0"], 1),
        (Format::Dlx, "a b\r/a\r/", &[], 1),
        (Format::Dlx, "é\tß\ré ß", &["1 $0"], 0),
        (MATRIX, "00/11", &["2 $0"], 1),
        (MATRIX, "1, 0/0, 1", &["1 2 $0"], 0),
        (Format::Matrix { secondary: 1 }, "1 0 1/0 1 1/0 1 0", &["1 3 $0"], 0),
        (Format::Orlib, "2 3  4 1/1  5 1 2  7 2 1 2", &["3 $7", "1 2 $9"], 0),
    ];
    for (format, text, expected, warnings) in cases {
        let parsed = read(format, text).unwrap();
        assert_eq!(covers(&parsed.problem), expected, "{text}");
        assert_eq!(parsed.warnings.len(), warnings, "{text}");
    }
}

#[test]
fn errors_give_line_column_and_cause() {
    let cases = [
        (Format::Dlx, "a b/a  c", "line 2, column 4", "unknown"),
        (Format::Dlx, "é b/é é", "line 2, column 3", "twice"),
        (Format::Dlx, "a a", "line 1, column 3", "twice"),
        (Format::Dlx, "a | x | y", "line 1, column 7", "second separator"),
        (Format::Dlx, "a/a:red", "line 2, column 1", "primary"),
        (Format::Dlx, "a | 2|x", "line 1, column 5", "no bounds"),
        (Format::Dlx, "3:2|a", "line 1, column 1", "above"),
        (Format::Dlx, "2|a/-1|a", "line 2, column 1", "from 1"),
        (Format::Dlx, "4294967296|a", "line 1, column 1", "too large"),
        (Format::Dlx, "a/a |18446744073709551615 |1", "line 2", "too many digits"),
        (Format::Dlx, "a/a |-1x", "line 2, column 3", "no cost"),
        (Format::Dlx, "| nothing", "line 1", "no problem"),
        (MATRIX, "10/1", "line 2, column 2", "columns"),
        (MATRIX, "12", "line 1, column 2", "0 or 1"),
        (Format::Orlib, "2 2/1 1 3", "line 2, column 5", "no item 3"),
        (Format::Orlib, "2 2/1 1 1", "line 2", "cut short"),
        (Format::Orlib, "1 1 1 1 1 9", "line 1, column 11", "goes on"),
        (Format::Orlib, "99999999999 1", "line 1, column 1", "limit"),
    ];
    for (format, text, place, cause) in cases {
        let error = read(format, text).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("{place}:")) && error.contains(cause),
            "{text}: {error}"
        );
    }
}

/// The number of ways to give values to the variables that have none yet.
fn models(clauses: &[Vec<i64>], values: &mut [Option<bool>]) -> usize {
    let variable = |literal: i64| literal.unsigned_abs() as usize - 1;
    let value_of = |literal: i64| values[variable(literal)].map(|value| value == (literal > 0));
    // Branching in the tightest clause keeps this from trying every value of the encoding's variables.
    let unsatisfied =
        clauses.iter().filter(|clause| clause.iter().all(|&l| value_of(l) != Some(true)));
    let open = |clause: &Vec<i64>| {
        Vec::from_iter(clause.iter().copied().filter(|&l| value_of(l).is_none()))
    };
    let Some(tightest) = unsatisfied.map(open).min_by_key(Vec::len) else {
        return 1 << values.iter().filter(|value| value.is_none()).count();
    };
    let Some(&literal) = tightest.first() else { return 0 };
    let mut count = 0;
    for value in [Some(false), Some(true)] {
        values[variable(literal)] = value;
        count += models(clauses, values);
    }
    values[variable(literal)] = None;
    count
}

#[test]
fn written_files_have_the_same_covers() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for case in 0..320 {
        let primaries = rng.random_range(0..3);
        let options = rng.random_range(0..11);
        let mut model = Model::random(&mut rng, case % 16, primaries, options);
        if options < 5 && case % 3 == 0 {
            model = model.weighted(&mut rng, 6);
        }
        let problem = model.problem();
        let mut dlx = Vec::new();
        let mut cnf = Vec::new();
        problem.write_dlx(&mut dlx).unwrap();
        assert_eq!(covers(&parse(str::from_utf8(&dlx).unwrap())), covers(&problem));

        problem.write_cnf(&mut cnf).unwrap();
        let lines = str::from_utf8(&cnf).unwrap().lines().skip(1);
        let numbers = |line: &str| Vec::from_iter(line.split(' ').filter_map(|n| n.parse().ok()));
        let mut clauses: Vec<Vec<i64>> = lines.map(numbers).collect();
        let header = clauses.remove(0);
        assert_eq!(header[1], clauses.len() as i64);
        for clause in &mut clauses {
            assert_eq!(clause.pop(), Some(0));
        }
        for set in model.subsets() {
            let mut values = Vec::from_iter((0..options).map(|option| Some(set.contains(&option))));
            values.resize(header[0] as usize, None);
            let count = models(&clauses, &mut values);
            assert_eq!(count, usize::from(model.is_cover(&set)), "{model:?}");
        }
    }
}
