//! Reads the generators of a group in cycle notation.

use super::given::Group;
use crate::cover::model::Problem;
use crate::text::{ParseError, quoted};

/// The characters that end a name, unless it is in quotes.
const PUNCTUATION: &str = "()[],;\"";

impl<L> Problem<String, L> {
    /// Reads a [`Group`], with one generator to a line in cycle notation.
    ///
    /// Spaces or commas separate the items of a cycle. A cycle may run over several lines. A `#` at
    /// the start of a word begins a comment. A name goes in double quotes if it starts with `#` or has
    /// any of `()[],;"`, and a quote in it is doubled. GAP's forms `[ (a,b), (c,d) ]` and
    /// `Group(...)` are read too. Within them only a comma ends a generator.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b c d\na b\nc d\na c\nb d\na d\nb c".parse()?;
    /// let square = problem.parse_group("(a b c d)  # a quarter turn\n(a b)(c d)")?;
    /// let classes = problem.search().distinct_under(&square).count_distinct()?.value;
    /// assert_eq!((classes.count.to_string(), classes.group_order), ("2".into(), Some(8u8.into())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not in that form, has no generator, or has one that is not a symmetry.
    pub fn parse_group(&self, text: &str) -> Result<Group, ParseError> {
        let mut reader = Reader::default();
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        for (line, content) in (1..).zip(text.lines()) {
            reader.read_line(content, line).map_err(|cause| self.error_at(line, cause))?;
        }
        if let Some(line) = reader.open_cycle.or(reader.open_lists.last().map(|list| list.line)) {
            return Err(self.error_at(line, "a bracket is opened and never closed".into()));
        }
        if reader.generators.is_empty() {
            let cause = "there is no generator; write one to a line, such as (a b c)(d e)";
            return Err(ParseError::new(1, None, cause.to_owned()));
        }
        self.group(&reader.generators).map_err(|error| {
            ParseError::new(reader.lines[error.generator()], None, error.cause().to_owned())
        })
    }

    fn error_at(&self, line: u64, mut cause: String) -> ParseError {
        if let Some(item) = self.items.iter().find(|item| item.contains(is_punctuation)) {
            cause += &format!("; a name such as {} must be in quotes", quoted(item.as_bytes()));
        }
        ParseError::new(line, None, cause)
    }
}

fn is_punctuation(character: char) -> bool {
    PUNCTUATION.contains(character)
}

/// A `[` or a `Group(` that is not closed yet.
struct OpenList {
    line: u64,
    closing: char,
}

#[derive(Default)]
struct Reader {
    generators: Vec<Vec<Vec<String>>>,
    /// The line on which each generator starts.
    lines: Vec<u64>,
    /// Whether a further cycle would belong to the last generator.
    is_in_generator: bool,
    /// The line of the `(` of a cycle that is not closed yet.
    open_cycle: Option<u64>,
    open_lists: Vec<OpenList>,
}

impl Reader {
    fn read_line(&mut self, content: &str, line: u64) -> Result<(), String> {
        let mut rest = content.trim_start();
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            if first != '"' && is_punctuation(first) {
                self.read_punctuation(first, line)?;
                rest = &rest[1..];
            } else if self.open_cycle.is_none()
                && let Some(after) = rest.strip_prefix("Group")
                && let Some(after) = after.trim_start().strip_prefix('(')
            {
                self.open_list(')', line);
                rest = after;
            } else {
                let (name, after) = split_name(rest)?;
                self.add_to_cycle(name)?;
                rest = after;
            }
            rest = rest.trim_start();
        }
        if self.open_cycle.is_none() && self.open_lists.is_empty() {
            self.is_in_generator = false;
        }
        Ok(())
    }

    fn read_punctuation(&mut self, mark: char, line: u64) -> Result<(), String> {
        match (mark, self.open_cycle) {
            (',', Some(_)) => {}
            (')', Some(_)) => self.open_cycle = None,
            (_, Some(start)) => {
                return Err(format!("'{mark}' is inside the cycle that starts on line {start}"));
            }
            ('(', None) => self.start_cycle(line),
            ('[', None) => self.open_list(']', line),
            (',' | ';', None) => self.is_in_generator = false,
            (_, None) => {
                if self.open_lists.pop().is_none_or(|list| list.closing != mark) {
                    return Err(format!("'{mark}' has no opening bracket"));
                }
                self.is_in_generator = false;
            }
        }
        Ok(())
    }

    fn open_list(&mut self, closing: char, line: u64) {
        self.open_lists.push(OpenList { line, closing });
        self.is_in_generator = false;
    }

    fn start_cycle(&mut self, line: u64) {
        match self.generators.last_mut() {
            Some(cycles) if self.is_in_generator => cycles.push(Vec::new()),
            _ => {
                self.generators.push(vec![Vec::new()]);
                self.lines.push(line);
            }
        }
        self.is_in_generator = true;
        self.open_cycle = Some(line);
    }

    fn add_to_cycle(&mut self, name: String) -> Result<(), String> {
        let last_cycle = self.generators.last_mut().and_then(|cycles| cycles.last_mut());
        let Some(cycle) = last_cycle.filter(|_| self.open_cycle.is_some()) else {
            let name = quoted(name.as_bytes());
            return Err(format!("{name} is outside a cycle; write cycles such as (a b c)(d e)"));
        };
        cycle.push(name);
        Ok(())
    }
}

/// The name at the start of a text, and what follows it.
fn split_name(text: &str) -> Result<(String, &str), String> {
    let Some(mut rest) = text.strip_prefix('"') else {
        let end = text.find(|next: char| next.is_whitespace() || is_punctuation(next));
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        return Ok((name.to_owned(), rest));
    };
    let mut name = String::new();
    loop {
        let (part, after) = rest.split_once('"').ok_or("a quote is opened and never closed")?;
        name += part;
        let Some(after_doubled) = after.strip_prefix('"') else { return Ok((name, after)) };
        name.push('"');
        rest = after_doubled;
    }
}
