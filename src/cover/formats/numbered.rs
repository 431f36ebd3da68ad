//! Builds a problem from numbers, for a program that keeps its own names and labels.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::CoverFile;
use super::draft::Draft;
use crate::cover::model::{Bounds, Decimal, PLAIN};
use crate::text::ParseError;

/// The items are declared where a file would have them.
const LINE_OF_ITEMS: u64 = 1;

// The fingerprint in a stored checkpoint or shard result includes these filler items, their bounds
// and their places. Without them, the files that Python has written for such problems are refused.
const PRIMARY_FILLER: &str = "any";
const SECONDARY_FILLER: &str = "none";

/// How an option of a [`NumberedBuilder`] uses an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Use {
    /// It counts this many times, which for a secondary item must be 1.
    Times(u32),
    /// It gives a secondary item the colour with this number.
    Colour(usize),
}

/// Builds what a file would state, from items that go by their numbers.
///
/// Unlike a [`Builder`](crate::cover::Builder) it keeps the entries of an option in the
/// order given. An error has the line that the fault would have in
/// [Knuth's format](super::Format::Dlx).
///
/// Each item is named by its number. Knuth's format needs a primary item, and an item in every
/// option, so up to two items are added that change no cover. A problem without a primary item gets
/// `any`, which comes first and may stay uncovered. Empty options get the secondary item `none`,
/// which comes last.
///
/// ```
/// use quadrille::cover::{NumberedBuilder, Use};
///
/// let mut builder = NumberedBuilder::new(&[2..=2], 1)?;
/// builder.option([(0, Use::Times(1))], 3)?;
/// builder.option([(1, Use::Colour(7)), (0, Use::Times(2))], -4)?;
/// let file = builder.build()?;
/// assert_eq!(file.problem.search().cheapest(1)?.value[0].cost(), -4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct NumberedBuilder {
    draft: Draft,
    /// The matrix's numbers of the caller's items.
    items: Range<usize>,
    /// The matrix's number of the item that stands in empty options, once there is one.
    secondary_filler: Option<u32>,
    /// The matrix's number for each of the caller's colours.
    colours: HashMap<usize, u32>,
}

impl NumberedBuilder {
    /// Starts with a primary item for each range, which says how often it must be covered, and then
    /// `secondary` secondary items. The items are numbered from 0 in that order.
    ///
    /// # Errors
    /// If a range is empty, or there are too many items.
    pub fn new(primary: &[RangeInclusive<u32>], secondary: usize) -> Result<Self, ParseError> {
        let fault = |cause| ParseError::new(LINE_OF_ITEMS, None, cause);
        let mut draft = Draft::new(LINE_OF_ITEMS);
        if primary.is_empty() {
            let at_most_once = Bounds { least: 0, most: 1 };
            draft.declare(PRIMARY_FILLER.into(), Some(at_most_once)).map_err(fault)?;
        }
        let first_item = draft.matrix().items;
        for (item, times) in primary.iter().enumerate() {
            let bounds = Bounds { least: *times.start(), most: *times.end() };
            if times.is_empty() {
                return Err(fault(format!("item {item} has no valid bounds")));
            }
            draft.declare(item.to_string(), Some(bounds)).map_err(fault)?;
        }
        for item in (primary.len()..).take(secondary) {
            draft.declare(item.to_string(), None).map_err(fault)?;
        }
        let items = first_item..draft.matrix().items;
        Ok(Self { draft, items, secondary_filler: None, colours: HashMap::new() })
    }

    /// Adds an option. Each entry is an item, and how the option uses it.
    ///
    /// # Errors
    /// If an item is unknown, comes twice, or cannot be used in that way, or if the cost or the
    /// problem is too large. The builder is then of no further use.
    pub fn option(
        &mut self,
        entries: impl IntoIterator<Item = (usize, Use)>,
        cost: impl Into<Decimal>,
    ) -> Result<(), ParseError> {
        let line = LINE_OF_ITEMS + 1 + self.draft.matrix().options() as u64;
        let fault = |cause| ParseError::new(line, None, cause);
        let mut is_empty = true;
        for (item, usage) in entries {
            if item >= self.items.len() {
                return Err(fault(format!("there is no item {item}")));
            }
            let item = (self.items.start + item) as u32;
            let pushed = match usage {
                Use::Times(weight) => self.draft.push_weighted(item, weight),
                Use::Colour(colour) => {
                    let colour = self.number_of_colour(colour);
                    self.draft.push(item, colour)
                }
            };
            pushed.map_err(fault)?;
            is_empty = false;
        }
        if is_empty {
            let filler = self.number_of_secondary_filler().map_err(fault)?;
            self.draft.push(filler, PLAIN).map_err(fault)?;
        }
        self.draft.end_option(line, cost.into())
    }

    /// Finishes the problem.
    ///
    /// # Errors
    /// If the problem as a whole would be refused in a file.
    pub fn build(self) -> Result<CoverFile, ParseError> {
        self.draft.finish()
    }

    fn number_of_secondary_filler(&mut self) -> Result<u32, String> {
        if let Some(number) = self.secondary_filler {
            return Ok(number);
        }
        let no_bounds = None;
        let number = self.draft.declare(SECONDARY_FILLER.into(), no_bounds)?;
        self.secondary_filler = Some(number);
        Ok(number)
    }

    fn number_of_colour(&mut self, colour: usize) -> u32 {
        if let Some(&number) = self.colours.get(&colour) {
            return number;
        }
        self.draft.colours.push(colour.to_string());
        let number = self.draft.colours.len() as u32;
        self.colours.insert(colour, number);
        number
    }
}
