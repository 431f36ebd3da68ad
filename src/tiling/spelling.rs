//! Options as people write them: by their numbers from 1, or by their items.

use std::io::Read;

use foldhash::HashMap;

use super::AnyCover;
use crate::cover::{Cover, Group};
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

/// The words of an option in a fixed order. A weight of 1 and a cost change nothing.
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
        let matching = |option: &str| {
            let cause = || {
                NamingError(format!(
                    "no option has just the items {}",
                    quoted(option.trim().as_bytes())
                ))
            };
            self.options.get(&key(option)).cloned().ok_or_else(cause)
        };
        spelt.filter(|option| !option.trim().is_empty()).map(matching).collect()
    }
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
        let words = text
            .split(|sign: char| sign == ',' || sign.is_whitespace())
            .filter(|word| !word.is_empty());
        let numbers: Result<Vec<usize>, _> = words.map(str::parse).collect();
        let Ok(numbers) = numbers else { return ByItems::new(self).find(text) };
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

    /// Reads a cover that [names its options](Self::find_options), and checks it. From a line with a tab,
    /// as the command line writes it with its cost, only what stands before the tab is read, and no
    /// later line.
    ///
    /// # Errors
    /// If the input fails, or it is no cover of the problem.
    pub fn read_cover(&self, input: impl Read) -> Result<Cover, ReadError> {
        let whole = read_text(input)?;
        let line = 1 + whole.lines().take_while(|line| line.trim().is_empty()).count() as u64;
        let fault = |cause: String| ParseError::new(line, None, cause);
        let first_line = whole.trim_start().lines().next().unwrap_or_default();
        let text = match first_line.trim_end().split_once('\t') {
            Some((cover, cost))
                if cost.parse::<crate::cover::Decimal>().is_ok() && !cover.contains('\t') =>
            {
                cover
            }
            _ => whole.trim(),
        };
        let mut options = Vec::new();
        if text.is_empty() {
            return Err(fault("there is no cover in it".into()).into());
        } else if text != "empty" {
            options = self.find_options(text).map_err(|error| fault(error.0))?;
        }
        let cover = self.problem().cover(&options);
        Ok(cover
            .map_err(|error| fault(format!("this is no cover: {}", error.numbered_from_one())))?)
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
