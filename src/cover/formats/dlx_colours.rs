//! The colours of a problem as Knuth's programs take them: one character each.
//!
//! A colour is only ever compared with others of the same item, so each item has its own numbering.

use std::io::{self, Write};

use crate::cover::model::{Matrix, PLAIN};

/// All printable ASCII, but for the three characters that some dialect reads as syntax.
pub(super) const SYMBOLS: &[u8] =
    b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0!\"#$%&'()*+,-./;<=>?@[]^_`{}~";

pub(super) struct Palettes<'a> {
    names: &'a [String],
    /// The palette of each item, up to the last item that has a colour.
    of_item: Vec<Palette>,
}

#[derive(Clone, Default)]
struct Palette {
    /// The numbers of the item's colours, ascending.
    colours: Vec<u32>,
    /// Whether the name of each colour is a symbol already.
    keeps_names: bool,
}

impl<'a> Palettes<'a> {
    /// The name of colour `c` is at `c - 1` in `names`.
    pub fn new(matrix: &Matrix, names: &'a [String]) -> Self {
        let mut of_item: Vec<Palette> = Vec::new();
        let entries = (0..matrix.options()).flat_map(|option| matrix.entries_of(option));
        for (item, colour) in entries.filter(|&(_, colour)| colour != PLAIN) {
            let item = item as usize;
            if of_item.len() <= item {
                of_item.resize(item + 1, Palette::default());
            }
            of_item[item].colours.push(colour);
        }
        for palette in &mut of_item {
            palette.colours.sort_unstable();
            palette.colours.dedup();
            palette.keeps_names =
                palette.colours.iter().all(|&colour| is_symbol(&names[colour as usize - 1]));
        }
        Self { names, of_item }
    }

    /// The first item that has more colours than there are symbols, and how many it has.
    pub fn first_too_large(&self) -> Option<(usize, usize)> {
        let counts = self.of_item.iter().map(|palette| palette.colours.len());
        counts.enumerate().find(|&(_, count)| count > SYMBOLS.len())
    }

    /// Writes a colour that the item has. Where the symbols are too few, the colour is a decimal number.
    pub fn write(&self, item: usize, colour: u32, out: &mut impl Write) -> io::Result<()> {
        let palette = &self.of_item[item];
        let rank = palette.colours.partition_point(|&other| other < colour);
        if palette.keeps_names {
            out.write_all(self.names[colour as usize - 1].as_bytes())
        } else if palette.colours.len() <= SYMBOLS.len() {
            out.write_all(&[SYMBOLS[rank]])
        } else {
            write!(out, "{}", rank + 1)
        }
    }
}

fn is_symbol(name: &str) -> bool {
    matches!(name.as_bytes(), [byte] if SYMBOLS.contains(byte))
}
