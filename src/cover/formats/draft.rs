//! A problem that is being read, with the warnings about its text.

use super::CoverFile;

use crate::cover::model::{
    self, Assembly, Bounds, Costs, Decimal, Flaw, Matrix, Problem, TooManyUnits,
};
use crate::text::{ParseError, quoted};

/// More warnings than this are summed up.
const MOST_WARNINGS: usize = 10;

const TOO_MANY_ITEMS: &str = "the problem is past the limit of 10 million items";
const TOO_MANY_OPTIONS: &str = "the problem is past the limit of 200 million options";

/// What starts a comment in other formats. In a line of items, such a mark starts a name.
const COMMENT_MARKS: [&str; 5] = ["#", "%", ";", "--", "/*"];

/// Refuses a size that is past the limits, so that a header which states one ends the reading.
pub(super) fn check_size(items: usize, options: usize) -> Result<(), String> {
    model::check_item_count(items).map_err(|_| TOO_MANY_ITEMS)?;
    model::check_option_count(options).map_err(|_| TOO_MANY_OPTIONS)?;
    Ok(())
}

pub(super) fn read_cost(word: &[u8]) -> Result<Decimal, String> {
    let cost = String::from_utf8_lossy(word).parse();
    cost.map_err(|error| format!("{} is no cost: {error}", quoted(word)))
}

/// The items and options so far. Every format declares the primary items first.
pub(super) struct Draft {
    assembly: Assembly,
    pub colours: Vec<String>,
    items: Vec<String>,
    /// The line that declares the items.
    line: u64,
    warnings: Vec<ParseError>,
    /// How many warnings came after the first [`MOST_WARNINGS`].
    further_warnings: usize,
    costs: Costs,
}

impl Draft {
    /// The items are to be declared on `line`.
    pub fn new(line: u64) -> Self {
        Self {
            assembly: Assembly::new(),
            colours: Vec::new(),
            items: Vec::new(),
            line,
            warnings: Vec::new(),
            further_warnings: 0,
            costs: Costs::default(),
        }
    }

    /// Names the items by their numbers from 1. The primary ones all have these `bounds`.
    pub fn numbered(
        line: u64,
        items: usize,
        primaries: usize,
        bounds: Bounds,
    ) -> Result<Self, String> {
        model::check_item_count(items).map_err(|_| TOO_MANY_ITEMS)?;
        let mut draft = Self::new(line);
        for number in 1..=items {
            let bounds = if number <= primaries { Some(bounds) } else { None };
            draft.declare(number.to_string(), bounds)?;
        }
        Ok(draft)
    }

    /// Declares a primary item with these bounds, or else a secondary one. Returns its number.
    pub fn declare(&mut self, name: String, bounds: Option<Bounds>) -> Result<u32, String> {
        self.items.push(name);
        self.assembly.declare(bounds).map_err(|_| TOO_MANY_ITEMS.into())
    }

    /// Whether the only items are two numbers, as where a file starts with its size.
    pub fn has_size_for_items(&self) -> bool {
        let is_number = |name: &String| name.bytes().all(|byte| byte.is_ascii_digit());
        self.items.len() == 2 && self.items.iter().all(is_number)
    }

    pub fn matrix(&self) -> &Matrix {
        self.assembly.so_far()
    }

    #[inline]
    pub fn push(&mut self, item: u32, colour: u32) -> Result<(), String> {
        self.assembly.push(item, colour).map_err(|flaw| self.cause_of(flaw, item))
    }

    pub fn push_weighted(&mut self, item: u32, weight: u32) -> Result<(), String> {
        self.assembly.push_weighted(item, weight).map_err(|flaw| self.cause_of(flaw, item))
    }

    fn cause_of(&self, flaw: Flaw, item: u32) -> String {
        let name = quoted(self.items[item as usize].as_bytes());
        match flaw {
            Flaw::Repeated => format!(
                "item {name} comes twice in one option; remove one, or give it a weight as in 2|a"
            ),
            Flaw::ColouredPrimary => format!("item {name} is primary, so it takes no colour"),
            Flaw::WeightedSecondary => format!("item {name} is secondary, so it counts only once"),
            Flaw::ZeroWeight => format!("item {name} counts 0 times; leave it out of the option"),
            Flaw::TooLarge => "the problem is past the limit of 200 million entries".into(),
        }
    }

    pub fn end_option(&mut self, line: u64, cost: Decimal) -> Result<(), ParseError> {
        let fault = |cause| ParseError::new(line, None, cause);
        self.costs.push(self.matrix().options(), cost).map_err(|_| fault(TooManyUnits::CAUSE))?;
        self.assembly.end_option().map_err(|_| fault(TOO_MANY_OPTIONS))?;
        let option = self.matrix().options();
        if !self.matrix().is_usable(option - 1) {
            self.warn(line, || format!("option {option} has no primary item, so no cover uses it"));
        }
        Ok(())
    }

    pub fn warn(&mut self, line: u64, cause: impl FnOnce() -> String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(ParseError::new(line, None, cause()));
        } else {
            self.further_warnings += 1;
        }
    }

    /// An item that was probably meant as the start of a comment: it must be covered, yet no option has
    /// it or any other item with its mark. Taken as an item, it would leave no cover.
    fn comment_among_items(&self) -> Option<&str> {
        for mark in COMMENT_MARKS {
            let mut marked =
                (0..self.items.len()).filter(|&item| self.items[item].starts_with(mark));
            if marked.clone().any(|item| self.assembly.is_used(item)) {
                continue;
            }
            let matrix = self.matrix();
            let is_needed =
                |&item: &usize| item < matrix.primaries && matrix.bounds(item).least > 0;
            if let Some(item) = marked.find(is_needed) {
                return Some(&self.items[item]);
            }
        }
        None
    }

    /// An item without an upper bound, whose weights could pass the number that stands for none.
    fn overfull_item(&self) -> Option<&str> {
        let matrix = self.matrix();
        if !matrix.has_weights() {
            return None;
        }
        let is_overfull = |&(item, total): &(usize, u64)| {
            matrix.bounds(item).most == u32::MAX && total > u32::MAX.into()
        };
        let (item, _) = matrix.total_weights().into_iter().enumerate().find(is_overfull)?;
        Some(&self.items[item])
    }

    fn warn_of_unused_items(&mut self) {
        for item in 0..self.matrix().primaries {
            if !self.assembly.is_used(item) && self.matrix().bounds(item).least > 0 {
                let name = quoted(self.items[item].as_bytes());
                let cause = || format!("item {name} is in no option, so there is no cover");
                self.warn(self.line, cause);
            }
        }
    }

    pub fn finish(mut self) -> Result<CoverFile, ParseError> {
        if let Some(name) = self.comment_among_items() {
            let cause = format!(
                "{} would be an item that no option has; a comment starts with //",
                quoted(name.as_bytes())
            );
            return Err(ParseError::new(self.line, None, cause));
        }
        if let Some(name) = self.overfull_item() {
            let cause = format!(
                "the weights of item {} add up to more than {}, so it needs an upper bound below that",
                quoted(name.as_bytes()),
                u32::MAX
            );
            return Err(ParseError::new(self.line, None, cause));
        }
        self.warn_of_unused_items();
        let Self { assembly, colours, items, line, mut warnings, further_warnings, costs } = self;
        if further_warnings > 0 {
            let cause = format!("and {further_warnings} more warnings");
            warnings.push(ParseError::new(line, None, cause));
        }
        let (matrix, items) = assembly.finish(items);
        let labels = vec![(); matrix.options()];
        Ok(CoverFile { problem: Problem { matrix, items, labels, costs, colours }, line, warnings })
    }
}
