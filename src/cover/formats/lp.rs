//! Writes the LP format of CPLEX, which most solvers of integer programs read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::cover::model::{Bounds, Costs, Lists, Matrix, OptionIndex, PLAIN, Problem};
use crate::runtime::{Budget, Meter};

/// Some readers take no line of over 255 characters.
const WORDS_PER_LINE: usize = 6;

impl<I, L> Problem<I, L> {
    /// Writes the problem as an integer program in the LP format, to find the least cost. Variable
    /// `xN` is 1 if the cover has the `N`th option, and the rows `iN` are of the `N`th item, both
    /// counted from 1.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a\n a |4\n a |5".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_lp(&mut text)?;
    /// assert!(String::from_utf8(text)?.contains("cost: + 4 x1 + 5 x2\nSubject To\n i1: + x1 + x2 = 1\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_lp(&self, out: impl Write) -> io::Result<()> {
        write(&self.matrix, &self.costs, &mut BufWriter::new(out))
    }
}

fn write(matrix: &Matrix, costs: &Costs, out: &mut impl Write) -> io::Result<()> {
    let meter = &mut Meter::start(&Budget::new());
    let index = OptionIndex::new(matrix, meter).expect("no budget, so no stop");
    let entries = || {
        (0..matrix.options()).flat_map(|option| {
            matrix
                .weights_of(option)
                .map(move |(item, weight)| (item as usize, (option as u32, weight)))
        })
    };
    let weights_of = Lists::grouped(matrix.items, meter, entries).expect("no budget, so no stop");
    // Not every reader takes a sum without terms. A variable named `one`, which is fixed at 1, stands in.
    let needs_one = (0..matrix.primaries).any(|item| index.options_of(item).is_empty())
        || matrix.options() == 0;

    writeln!(out, "\\ xN is option N, and iN is item N.\nMinimize")?;
    let mut objective = WrappedLine::start(out, "cost:")?;
    for option in 0..matrix.options() {
        let cost = format!("{:+}", costs.of(option));
        let (sign, size) = cost.split_at(1);
        objective.add(format_args!("{sign} {size} x{}", option + 1))?;
    }
    if needs_one {
        objective.add("- 0 one")?;
    }
    objective.end("")?;

    writeln!(out, "Subject To")?;
    for item in 0..matrix.primaries {
        write_primary(out, item + 1, matrix.bounds(item), weights_of.get(item))?;
    }
    let mut colour_variables = Vec::new();
    for item in matrix.primaries..matrix.items {
        write_secondary(out, item + 1, index.uses_of(item), &mut colour_variables)?;
    }
    write_unusable(out, matrix)?;
    if needs_one {
        writeln!(out, " constant: one = 1")?;
    }

    writeln!(out, "Binary")?;
    let mut variables = WrappedLine::start(out, "")?;
    for option in 0..matrix.options() {
        variables.add(format_args!("x{}", option + 1))?;
    }
    for variable in colour_variables {
        variables.add(variable)?;
    }
    if needs_one {
        variables.add("one")?;
    }
    variables.end("")?;
    writeln!(out, "End")?;
    out.flush()
}

/// Writes the rows that keep an item within its bounds. Each of its options comes with its weight.
fn write_primary(
    out: &mut impl Write,
    number: usize,
    Bounds { least, most }: Bounds,
    options: &[(u32, u32)],
) -> io::Result<()> {
    let mut write_row = |suffix: &str, relation: &str, bound: u32| {
        let mut row = WrappedLine::start(out, format_args!("i{number}{suffix}:"))?;
        for &(option, weight) in options {
            if weight == 1 {
                row.add(term(option as usize))?;
            } else {
                row.add(format_args!("+ {weight} x{}", option + 1))?;
            }
        }
        if options.is_empty() {
            row.add("0 one")?;
        }
        row.end(format_args!(" {relation} {bound}"))
    };
    if least == most {
        write_row("", "=", most)
    } else {
        write_row("_least", ">=", least)?;
        write_row("_most", "<=", most)
    }
}

/// Writes a row that forbids the options without a primary item, if there are any.
fn write_unusable(out: &mut impl Write, matrix: &Matrix) -> io::Result<()> {
    let unusable =
        Vec::from_iter((0..matrix.options()).filter(|&option| !matrix.is_usable(option)));
    if unusable.is_empty() {
        return Ok(());
    }
    let mut row = WrappedLine::start(out, "no_primary_item:")?;
    for option in unusable {
        row.add(term(option))?;
    }
    row.end(" = 0")
}

/// Writes the rows that let a secondary item have at most one use. A colour that several options give
/// the item counts as one use, and gets a variable that is added to `colour_variables`.
fn write_secondary(
    out: &mut impl Write,
    number: usize,
    uses: impl Iterator<Item = (usize, u32)>,
    colour_variables: &mut Vec<String>,
) -> io::Result<()> {
    let mut by_colour: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (option, colour) in uses {
        by_colour.entry(colour).or_default().push(option);
    }
    let mut terms = Vec::new();
    for (colour, options) in by_colour {
        if colour == PLAIN || options.len() == 1 {
            terms.extend(options.into_iter().map(term));
            continue;
        }
        let variable = format!("c{number}_{colour}");
        for option in options.into_iter().map(|option| option + 1) {
            writeln!(out, " i{number}_x{option}: x{option} - {variable} <= 0")?;
        }
        terms.push(format!("+ {variable}"));
        colour_variables.push(variable);
    }
    if terms.len() <= 1 {
        return Ok(());
    }
    let mut row = WrappedLine::start(out, format_args!("i{number}:"))?;
    for term in terms {
        row.add(term)?;
    }
    row.end(" <= 1")
}

fn term(option: usize) -> String {
    format!("+ x{}", option + 1)
}

/// A line of the file, which is broken after every [`WORDS_PER_LINE`] words.
struct WrappedLine<'a, W> {
    out: &'a mut W,
    words: usize,
}

impl<'a, W: Write> WrappedLine<'a, W> {
    fn start(out: &'a mut W, label: impl Display) -> io::Result<Self> {
        write!(out, " {label}")?;
        Ok(Self { out, words: 0 })
    }

    fn add(&mut self, word: impl Display) -> io::Result<()> {
        if self.words > 0 && self.words.is_multiple_of(WORDS_PER_LINE) {
            write!(self.out, "\n  ")?;
        }
        self.words += 1;
        write!(self.out, " {word}")
    }

    fn end(self, ending: impl Display) -> io::Result<()> {
        writeln!(self.out, "{ending}")
    }
}
