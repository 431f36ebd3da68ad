//! Writes Knuth's format.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::dlx_colours::{Palettes, SYMBOLS};
use super::{CoverFile, angled};
use crate::cover::model::{Bounds, Matrix, PLAIN, Problem};

impl<I: Display, L> Problem<I, L> {
    /// Writes the problem in [Knuth's format](super::Format::Dlx), with its options in order.
    ///
    /// If the format cannot hold the names of the items, they are numbered instead. An item's colours
    /// are numbered with one character each, unless they are single characters already; see
    /// [`dlx_warning`](Self::dlx_warning) for the limit. An open upper bound is written as the number of
    /// the item's options.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "2|a |x\n a x:red |3".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_dlx(&mut text)?;
    /// assert_eq!(text, b"2|a | x\na x:1 |3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_dlx(&self, out: impl Write) -> io::Result<()> {
        self.write_dlx_with_costs(|option| self.matrix.cost(option).into(), out)
    }

    /// Why Knuth's own programs will refuse what [`write_dlx`](Self::write_dlx) writes, if some item has
    /// more colours than there are characters. The file then starts with this as a comment.
    pub fn dlx_warning(&self) -> Option<String> {
        self.too_many_colours(&Palettes::new(&self.matrix, &self.colours))
    }

    fn too_many_colours(&self, palettes: &Palettes<'_>) -> Option<String> {
        let (item, count) = palettes.first_too_large()?;
        Some(format!(
            "item {} has {count} colours, but Knuth's programs take one character for each, of which there are {}",
            names(&self.items)[item],
            SYMBOLS.len()
        ))
    }

    fn write_dlx_with_costs(
        &self,
        cost_of: impl Fn(usize) -> i128,
        out: impl Write,
    ) -> io::Result<()> {
        let matrix = &self.matrix;
        let mut out = BufWriter::new(out);
        let items = names(&self.items);
        let palettes = Palettes::new(matrix, &self.colours);
        if let Some(warning) = self.too_many_colours(&palettes) {
            writeln!(out, "| Note: {warning}.")?;
        }
        // A line may be neither blank nor start with `|`, so an item that changes nothing fills in.
        let has_empty_option =
            (0..matrix.options()).any(|option| matrix.items_of(option).is_empty());
        let filler = has_empty_option.then(|| unused_name("none", &items));
        writeln!(out, "{}", header(matrix, &items, filler.as_deref()))?;

        for option in 0..matrix.options() {
            if matrix.items_of(option).is_empty() {
                write!(out, "{}", filler.as_deref().unwrap_or_default())?;
            }
            for (index, (item, colour)) in matrix.entries_of(option).enumerate() {
                let separator = if index == 0 { "" } else { " " };
                write!(out, "{separator}{}", items[item as usize])?;
                if colour != PLAIN {
                    write!(out, ":")?;
                    palettes.write(item as usize, colour, &mut out)?;
                }
            }
            match cost_of(option) {
                0 => writeln!(out)?,
                cost => writeln!(out, " |{cost}")?,
            }
        }
        out.flush()
    }
}

impl CoverFile {
    /// Writes the problem as [`Problem::write_dlx`] does, but with each cost as it was read, negative or
    /// not.
    ///
    /// ```
    /// let text = "a b\na |-5\nb |2\n";
    /// let mut written = Vec::new();
    /// quadrille::cover::Format::Dlx.read(text.as_bytes())?.write_dlx(&mut written)?;
    /// assert_eq!(written, text.as_bytes());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_dlx(&self, out: impl Write) -> io::Result<()> {
        let cost_of = |option: usize| match self.signed_costs.get(option) {
            Some(&cost) => cost,
            None => self.problem.matrix.cost(option).into(),
        };
        self.problem.write_dlx_with_costs(cost_of, out)
    }
}

/// The line of items. `filler` is one more secondary item.
fn header(matrix: &Matrix, items: &[String], filler: Option<&str>) -> String {
    let (primary, secondary) = items.split_at(matrix.primaries);
    let mut words = Vec::new();
    if primary.is_empty() {
        words.push(format!("0:1|{}", unused_name("any", items)));
    }
    for (name, bounds) in primary.iter().zip(closed_bounds(matrix)) {
        words.push(match bounds {
            Bounds::ONCE => name.clone(),
            Bounds { least, most } if least == most => format!("{most}|{name}"),
            Bounds { least, most } => format!("{least}:{most}|{name}"),
        });
    }
    if !secondary.is_empty() || filler.is_some() {
        words.push("|".into());
    }
    words.extend_from_slice(secondary);
    if let Some(filler) = filler {
        words.push(filler.into());
    }
    words.join(" ")
}

/// The bounds of each primary item. Knuth's programs have no open bound, and keep theirs in an `int`.
fn closed_bounds(matrix: &Matrix) -> Vec<Bounds> {
    let mut options = vec![0u32; matrix.primaries];
    for item in (0..matrix.options()).flat_map(|option| matrix.primaries_of(option)) {
        options[item] += 1;
    }
    let closed = |(item, options): (usize, u32)| {
        let Bounds { least, most } = matrix.bounds(item);
        let is_open = i32::try_from(most).is_err();
        Bounds { least, most: if is_open { options.max(least).max(1) } else { most } }
    };
    options.into_iter().enumerate().map(closed).collect()
}

fn unused_name(stem: &str, items: &[String]) -> String {
    let mut names = (0..).map(|number| format!("{stem}{number}"));
    names.find(|name| !items.contains(name)).unwrap_or_default()
}

/// The names of the items if the format can hold all of them and they differ, and else numbers.
fn names(items: &[impl Display]) -> Vec<String> {
    let names: Vec<String> = items.iter().map(ToString::to_string).collect();
    let distinct: HashSet<&String> = names.iter().collect();
    if distinct.len() == names.len() && names.iter().all(|name| can_be_written(name)) {
        return names;
    }
    (1..=names.len()).map(|number| number.to_string()).collect()
}

fn can_be_written(name: &str) -> bool {
    let is_reserved = |c: char| c.is_whitespace() || c.is_control() || ":|\u{feff}".contains(c);
    let is_syntax = name.starts_with("//") || name == "\\" || angled::starts(name.as_bytes());
    !name.is_empty() && !is_syntax && !name.contains(is_reserved)
}
