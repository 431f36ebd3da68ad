//! Writes Knuth's format.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::angled;
use crate::cover::model::{Bounds, PLAIN, Problem};

impl<I: Display, L> Problem<I, L> {
    /// Writes the problem in [Knuth's format](super::Format::Dlx), with its options in order.
    ///
    /// If the format cannot hold the names of the items, or those of the colours, they are numbered
    /// instead.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "2|a |x\n a x:red |3".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_dlx(&mut text)?;
    /// assert_eq!(text, b"2|a | x\na x:red |3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_dlx(&self, out: impl Write) -> io::Result<()> {
        let (matrix, mut out) = (&self.matrix, BufWriter::new(out));
        let (items, colours) = (names(&self.items), names(&self.colours));
        // A line may be neither blank nor start with `|`, so an item that changes nothing fills in.
        let filler = |stem: &str| {
            (0..)
                .map(|n| format!("{stem}{n}"))
                .find(|name| !items.contains(name))
                .unwrap_or_default()
        };
        let has_empty_option =
            (0..matrix.options()).any(|option| matrix.items_of(option).is_empty());
        let nothing = has_empty_option.then(|| filler("none"));

        let mut header = Vec::from_iter((matrix.primaries == 0).then(|| filler("0:1|any")));
        header.extend(items.iter().enumerate().take(matrix.primaries).map(|(item, name)| {
            match matrix.bounds(item) {
                Bounds::ONCE => name.clone(),
                Bounds { least, most } if least == most => format!("{most}|{name}"),
                Bounds { least, most } => format!("{least}:{most}|{name}"),
            }
        }));
        let secondary = Vec::from_iter(items[matrix.primaries..].iter().chain(&nothing).cloned());
        header.extend((!secondary.is_empty()).then(|| "|".into()).into_iter().chain(secondary));
        writeln!(out, "{}", header.join(" "))?;

        for option in 0..matrix.options() {
            if matrix.items_of(option).is_empty() {
                write!(out, "{}", nothing.as_deref().unwrap_or_default())?;
            }
            for (index, (item, colour)) in matrix.entries_of(option).enumerate() {
                write!(out, "{}{}", if index == 0 { "" } else { " " }, items[item as usize])?;
                if colour != PLAIN {
                    write!(out, ":{}", colours[colour as usize - 1])?;
                }
            }
            match matrix.cost(option) {
                0 => writeln!(out)?,
                cost => writeln!(out, " |{cost}")?,
            }
        }
        out.flush()
    }
}

/// Their own names if the format can hold all of those, and else numbers.
fn names(things: &[impl Display]) -> Vec<String> {
    let names: Vec<String> = things.iter().map(ToString::to_string).collect();
    let is_reserved = |c: char| c.is_whitespace() || c.is_control() || ":|\u{feff}".contains(c);
    let mut seen = HashSet::new();
    let is_syntax =
        |name: &str| name.starts_with("//") || name == "\\" || angled::starts(name.as_bytes());
    // `any0` is kept for the filler.
    let is_fit = |name: &str| {
        !name.is_empty() && !is_syntax(name) && !name.contains(is_reserved) && name != "any0"
    };
    match names.iter().all(|name| is_fit(name) && seen.insert(name)) {
        true => names.clone(),
        false => (1..=names.len()).map(|number| number.to_string()).collect(),
    }
}
