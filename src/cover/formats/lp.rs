//! Writes the LP format of CPLEX, which most solvers of integer programs read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::Parsed;
use crate::cover::model::{Bounds, Matrix, OptionIndex, PLAIN, Problem};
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
        write(&self.matrix, 0, &mut BufWriter::new(out))
    }
}

impl Parsed {
    /// The same as [`Problem::write_lp`], but every cover costs what it does in the file.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_lp(&self, out: impl Write) -> io::Result<()> {
        write(&self.problem.matrix, self.surcharge, &mut BufWriter::new(out))
    }
}

fn write(matrix: &Matrix, surcharge: u128, out: &mut impl Write) -> io::Result<()> {
    let index =
        OptionIndex::new(matrix, &mut Meter::start(&Budget::new())).expect("no budget, so no stop");
    let options = 0..matrix.options();
    // Not every reader takes a constant, or a sum without terms.
    let needs_one = surcharge > 0
        || (0..matrix.primaries).any(|item| index.options_of(item).is_empty())
        || options.is_empty();
    writeln!(out, "\\ xN is option N, and iN is item N.\nMinimize")?;
    let costs = options.clone().map(|option| format!("+ {} x{}", matrix.cost(option), option + 1));
    write_line(out, "cost:", costs.chain(needs_one.then(|| format!("- {surcharge} one"))), "")?;

    writeln!(out, "Subject To")?;
    for item in 0..matrix.primaries {
        let Bounds { least, most } = matrix.bounds(item);
        let users = index.options_of(item);
        let terms = || {
            users
                .iter()
                .map(|&option| term(option as usize))
                .chain(users.is_empty().then(|| "0 one".into()))
        };
        let name = format!("i{}", item + 1);
        if least == most {
            write_line(out, format_args!("{name}:"), terms(), format_args!(" = {most}"))?;
        } else {
            write_line(out, format_args!("{name}_least:"), terms(), format_args!(" >= {least}"))?;
            write_line(out, format_args!("{name}_most:"), terms(), format_args!(" <= {most}"))?;
        }
    }
    let mut colours = Vec::new();
    for item in matrix.primaries..matrix.items {
        write_secondary(out, item + 1, index.uses_of(item), &mut colours)?;
    }
    let mut unusable = options.clone().filter(|&option| !matrix.is_usable(option)).peekable();
    if unusable.peek().is_some() {
        write_line(out, "no_primary_item:", unusable.map(term), " = 0")?;
    }
    if needs_one {
        writeln!(out, " constant: one = 1")?;
    }

    writeln!(out, "Binary")?;
    let variables = options.map(|option| format!("x{}", option + 1)).chain(colours);
    write_line(out, "", variables.chain(needs_one.then(|| "one".into())), "")?;
    writeln!(out, "End")?;
    out.flush()
}

/// A colour that several options give the item gets a variable, which is added to `colours`.
fn write_secondary(
    out: &mut impl Write,
    number: usize,
    uses: impl Iterator<Item = (usize, u32)>,
    colours: &mut Vec<String>,
) -> io::Result<()> {
    let (mut by_colour, mut terms) = (BTreeMap::<u32, Vec<usize>>::new(), Vec::new());
    uses.for_each(|(option, colour)| by_colour.entry(colour).or_default().push(option));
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
        colours.push(variable);
    }
    if terms.len() > 1 {
        write_line(out, format_args!("i{number}:"), terms.into_iter(), " <= 1")
    } else {
        Ok(())
    }
}

fn term(option: usize) -> String {
    format!("+ x{}", option + 1)
}

fn write_line(
    out: &mut impl Write,
    start: impl Display,
    words: impl Iterator<Item = String>,
    end: impl Display,
) -> io::Result<()> {
    write!(out, " {start}")?;
    for (index, word) in words.enumerate() {
        let is_full = index > 0 && index % WORDS_PER_LINE == 0;
        write!(out, "{} {word}", if is_full { "\n  " } else { "" })?;
    }
    writeln!(out, "{end}")
}
