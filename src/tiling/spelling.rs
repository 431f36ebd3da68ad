//! Options as people write them: by their numbers from 1, or by their items.

use std::io::Read;

use foldhash::HashMap;

use super::AnyCover;
use crate::cover::{Cover, Decimal, Group};
use crate::text::{Lines, ParseError, ReadError, quoted};

/// A cover of millions of options is one line.
const LONGEST_LINE_MIB: usize = 256;

/// Why a text does not name options of a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NamingError(String);

/// The options that have each set of items.
struct ByItems<'a> {
    stated: &'a AnyCover,
    options: HashMap<String, Vec<usize>>,
}

/// The words of an option in a fixed order, without its cost. A weight of 1 changes nothing.
fn key(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !word.starts_with('|'));
    let mut words = Vec::from_iter(words.map(|word| word.strip_prefix("1|").unwrap_or(word)));
    words.sort_unstable();
    words.join(" ")
}

impl<'a> ByItems<'a> {
    fn new(stated: &'a AnyCover) -> Self {
        let mut options: HashMap<String, Vec<usize>> = HashMap::default();
        for option in 0..stated.problem().options().len() {
            options.entry(key(&stated.describe(option))).or_default().push(option);
        }
        Self { stated, options }
    }

    fn find(&self, text: &str) -> Result<Vec<Vec<usize>>, NamingError> {
        let has_plain_names = self.stated.has_plain_names();
        let padded = format!(" {} ", text.replace('\t', " "));
        let separator = if has_plain_names { ";" } else { " ; " };
        let spelt = padded.lines().flat_map(|line| line.split(separator));
        let spelt = spelt.map(str::trim).filter(|option| !option.is_empty());
        spelt.map(|option| self.matching(option)).collect()
    }

    /// The options that have just these items, and the cost if the text gives one.
    fn matching(&self, text: &str) -> Result<Vec<usize>, NamingError> {
        let shown = quoted(text.as_bytes());
        let Some(mut options) = self.options.get(&key(text)).cloned() else {
            return Err(NamingError(format!("no option has just the items {shown}")));
        };
        let problem = self.stated.problem();
        for cost in text.split_whitespace().filter_map(|word| word.strip_prefix('|')) {
            let cost = cost.parse::<Decimal>().ok();
            options.retain(|&number| {
                problem.option(number).map(|option| option.decimal_cost()) == cost
            });
        }
        if options.is_empty() {
            return Err(NamingError(format!("no option has the items and the cost of {shown}")));
        }
        Ok(options)
    }
}

/// The options that a text lists by their numbers, if it has only numbers.
fn numbers_in(text: &str) -> Option<Vec<usize>> {
    let words = text.split(|sign: char| sign == ',' || sign.is_whitespace());
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// A line as a listing writes it: a solution, a tab and a number.
fn split_last_field(line: &str) -> Option<(&str, Decimal)> {
    let (solution, field) = line.trim().split_once('\t')?;
    Some((solution, field.parse().ok()?))
}

impl AnyCover {
    /// The items of an option, after its piece if that is none of them. The text is empty if there
    /// is no such option.
    pub fn describe(&self, number: usize) -> String {
        let Some(option) = self.problem().option(number) else { return String::new() };
        let mut words = Vec::new();
        for ((item, colour), weight) in option.items().zip(option.weights()) {
            words.push(match colour {
                Some(colour) => format!("{item}:{colour}"),
                None if weight > 1 => format!("{weight}|{item}"),
                None => item.clone(),
            });
        }
        if let Some(tiling) = self.tiling()
            && let Some(placement) = tiling.placement(number)
            && !words.iter().any(|word| word == placement.piece)
        {
            words.insert(0, placement.piece.to_owned());
        }
        words.join(" ")
    }

    /// A cover on one line, with each option by its items and a semicolon after it; or `empty`.
    pub fn describe_cover(&self, cover: &Cover) -> String {
        if cover.options().is_empty() {
            return cover.to_string();
        }
        let end = if self.has_plain_names() { ";" } else { " ;" };
        Vec::from_iter(cover.options().iter().map(|&option| self.describe(option) + end)).join(" ")
    }

    /// Whether no item or colour has a semicolon in its name. If one has, only a semicolon between
    /// spaces ends an option.
    fn has_plain_names(&self) -> bool {
        let problem = self.problem();
        !problem.items.iter().chain(&problem.colours).any(|name| name.contains(';'))
    }

    /// The numbers from 0 of the options that a text names. It has either numbers from 1, or the items
    /// of each option in any order, with semicolons or line breaks between the options.
    ///
    /// ```
    /// let stated = quadrille::tiling::AnyFormat::Options("dlx".parse()?).read("a b c\na\nb c".as_bytes())?;
    /// assert_eq!(stated.find_options("c b; a")?, [1, 0]);
    /// assert_eq!(stated.find_options("2,1")?, [1, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it names an option that the problem lacks, or items that several options have.
    pub fn find_options(&self, text: &str) -> Result<Vec<usize>, NamingError> {
        let only = |matches: Vec<usize>| match matches[..] {
            [first, second, ..] => Err(NamingError(format!(
                "options {} and {} both have just the items {}; give a number instead",
                first + 1,
                second + 1,
                quoted(self.describe(first).as_bytes())
            ))),
            _ => Ok(matches[0]),
        };
        self.matches(text)?.into_iter().map(only).collect()
    }

    /// The options that a [text names](Self::find_options), where items name all options that have just those.
    ///
    /// # Errors
    /// If it names an option that the problem lacks.
    pub fn find_all_options(&self, text: &str) -> Result<Vec<usize>, NamingError> {
        Ok(self.matches(text)?.concat())
    }

    /// For each option that the text names, all that it may mean.
    fn matches(&self, text: &str) -> Result<Vec<Vec<usize>>, NamingError> {
        if split_last_field(text).is_some() {
            let cause = "after a tab, a listing has a cost or a number of automorphisms; leave that out, or put commas between options";
            return Err(NamingError(cause.into()));
        }
        let Some(numbers) = numbers_in(text) else { return ByItems::new(self).find(text) };
        if numbers.len() > 1 && !text.contains(',') && ByItems::new(self).find(text).is_ok() {
            return Err(NamingError(format!(
                "{} may be options or items; put commas between options, or a semicolon after the items of each",
                quoted(text.trim().as_bytes())
            )));
        }
        let options = self.problem().options().len();
        match numbers.iter().find(|&&number| number == 0 || number > options) {
            Some(number) => Err(NamingError(format!(
                "there is no option {number}: they run from 1 to {options}"
            ))),
            None => Ok(numbers.into_iter().map(|number| vec![number - 1]).collect()),
        }
    }

    /// Reads a cover that [names its options](Self::find_options), and checks it. Of a listing, as the
    /// command line writes it, the first cover is taken, and any cost after its tab is checked. A line
    /// that starts with `#` and a space is a comment.
    ///
    /// # Errors
    /// If the input fails, or it is no cover of the problem.
    pub fn read_cover(&self, input: impl Read) -> Result<Cover, ReadError> {
        let whole = read_text(input)?;
        let has_options = |line: &&str| !line.trim().is_empty() && !line.starts_with("# ");
        let line = 1 + whole.lines().take_while(|line| !has_options(line)).count() as u64;
        let lines = Vec::from_iter(whole.lines().filter(has_options));
        Ok(self.first_cover(&lines).map_err(|cause| ParseError::new(line, None, cause))?)
    }

    fn first_cover(&self, lines: &[&str]) -> Result<Cover, String> {
        let Some(first_line) = lines.first() else { return Err("there is no cover in it".into()) };
        if let Some((text, cost)) = split_last_field(first_line) {
            let cover = self.spelt_cover(text)?;
            let actual = cover.decimal_cost();
            if actual != cost {
                return Err(format!("the cover before the tab costs {actual}, and not {cost}"));
            }
            return Ok(cover);
        }
        // The lines may be the options of one cover, or else a cover each.
        let cause = match self.spelt_cover(&lines.join("\n")) {
            Ok(cover) => return Ok(cover),
            Err(cause) => cause,
        };
        self.spelt_cover(first_line).map_err(|_| {
            if matches!(first_line.split('\t').next(), Some("none" | "unknown")) {
                "the run that wrote it has found no cover".into()
            } else if first_line.starts_with("{\"") || first_line.starts_with("source,") {
                "it is JSON or a table; a cover is read as one line, or as a line for each option"
                    .into()
            } else {
                cause
            }
        })
    }

    fn spelt_cover(&self, text: &str) -> Result<Cover, String> {
        let problem = self.problem();
        // Numbers that make a cover are options, even if some option has just those items.
        let from_zero = |numbers: Vec<usize>| -> Option<Vec<usize>> {
            numbers.into_iter().map(|number| number.checked_sub(1)).collect()
        };
        if let Some(options) = numbers_in(text).and_then(from_zero)
            && let Ok(cover) = problem.cover(&options)
        {
            return Ok(cover);
        }
        let options = match text.trim() {
            "empty" => Vec::new(),
            text => self.find_options(text).map_err(|error| error.0)?,
        };
        problem
            .cover(&options)
            .map_err(|error| format!("this is no cover: {}", error.numbered_from_one()))
    }

    /// Reads a [group](crate::cover::Problem::parse_group) of permutations of the items.
    ///
    /// # Errors
    /// If the input fails, or at the first fault in the text.
    pub fn read_group(&self, input: impl Read) -> Result<Group, ReadError> {
        Ok(self.problem().parse_group(&read_text(input)?)?)
    }
}

fn read_text(input: impl Read) -> Result<String, ReadError> {
    let mut lines = Lines::new(input, LONGEST_LINE_MIB);
    let mut text = String::new();
    while let Some(line) = lines.next()? {
        text += &String::from_utf8_lossy(line.text);
        text.push('\n');
    }
    Ok(text)
}
