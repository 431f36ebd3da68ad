//! Writes Knuth's format.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::angled;
use super::dlx_colours::{Palettes, SYMBOLS};
use crate::cover::model::{Bounds, Entry, Matrix, PLAIN, Problem};

impl<I: Display, L> Problem<I, L> {
    /// Writes the problem in [Knuth's format](super::Format::Dlx), with its options in order.
    ///
    /// If the format cannot hold the names of the items, they are numbered instead. An item's colours
    /// are numbered with one character each, unless they are single characters already; see
    /// [`dlx_warning`](Self::dlx_warning) for the limit. An open upper bound is written as the sum of
    /// the item's weights.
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
        let matrix = &self.matrix;
        let mut out = BufWriter::new(out);
        let items = names(&self.items);
        let palettes = Palettes::new(matrix, &self.colours);
        if let Some(warning) = self.unknown_to_knuth(&palettes) {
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
            for (index, Entry { item, colour, weight }) in
                matrix.full_entries_of(option).enumerate()
            {
                let separator = if index == 0 { "" } else { " " };
                write!(out, "{separator}")?;
                if weight > 1 {
                    write!(out, "{weight}|")?;
                }
                write!(out, "{}", items[item as usize])?;
                if colour != PLAIN {
                    write!(out, ":")?;
                    palettes.write(item as usize, colour, &mut out)?;
                }
            }
            if self.costs.units(option) != 0 {
                write!(out, " |{}", self.costs.of(option))?;
            }
            writeln!(out)?;
        }
        out.flush()
    }

    /// Why Knuth's own programs will refuse what [`write_dlx`](Self::write_dlx) writes, if it has weights,
    /// or some item has more colours than there are characters. The file then starts with this as a comment.
    pub fn dlx_warning(&self) -> Option<String> {
        self.unknown_to_knuth(&Palettes::new(&self.matrix, &self.colours))
    }

    fn unknown_to_knuth(&self, palettes: &Palettes<'_>) -> Option<String> {
        if self.matrix.has_weights() {
            return Some("an option counts several times towards an item, which Knuth's programs cannot read".into());
        }
        let (item, count) = palettes.first_too_large()?;
        Some(format!(
            "item {} has {count} colours, but Knuth's programs take one character for each, of which there are {}",
            names(&self.items)[item],
            SYMBOLS.len()
        ))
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
    let closed = |(item, total): (usize, u64)| {
        let Bounds { least, most } = matrix.bounds(item);
        let is_open = i32::try_from(most).is_err();
        Bounds {
            least,
            most: if is_open { total.clamp(least.max(1).into(), most.into()) as u32 } else { most },
        }
    };
    matrix.total_weights().into_iter().enumerate().map(closed).collect()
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
