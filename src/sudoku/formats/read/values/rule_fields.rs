//! Turns the fields that look like rules into a note. Each is enforced, refused or left out by name.

use serde_json::Value;

use super::cells::{is_jigsaw, side_of};
use super::names::{Role, lists_cells, rule_word};
use super::{array, syntax};
use crate::sudoku::formats::read::dialect::{Dialect, simple_name};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{LARGEST_SIDE, Rules, Variant, unsupported};

/// Words for the kind of a puzzle that add no rule.
const PLAIN_WORDS: &[&str] = &[
    "",
    "plain",
    "classic",
    "standard",
    "normal",
    "regular",
    "vanilla",
    "basic",
    "default",
    "traditional",
    "none",
    "sudoku",
    "original",
    "easy",
    "medium",
    "hard",
    "row",
    "rows",
    "column",
    "columns",
    "col",
    "box",
    "boxes",
    "expert",
];

#[derive(Default)]
pub(super) struct RuleFields {
    /// The parts of a note.
    pub parts: Vec<String>,
    pub refused: Vec<String>,
    pub left_out: Vec<String>,
    pub prose: Option<String>,
    /// Kinds such as `killer`, with the part that each needs.
    needs: Vec<(String, &'static str)>,
    boxes: [Option<usize>; 2],
}

/// Whether a value says anything.
pub(super) fn is_in_use(text: &[u8]) -> bool {
    let nothing: [&[u8]; 11] =
        [b"", b"0", b"0.0", b"false", b"no", b"none", b"null", b"nan", b"[]", b"{}", b"-"];
    !nothing.iter().any(|word| text.trim_ascii().eq_ignore_ascii_case(word))
}

fn maps_regions(text: &[u8]) -> bool {
    match text {
        [b'[', ..] if text.len() > 32 => {
            array::cells(text).is_ok_and(|cells| is_jigsaw(&cells.concat()))
        }
        _ => text.len() >= 16 && is_jigsaw(text),
    }
}

fn is_yes(text: &[u8]) -> bool {
    [&b"true"[..], b"t", b"yes", b"y", b"on", b"1", b"1.0"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word))
}

impl RuleFields {
    pub fn add(&mut self, name: &str, role: Role, text: &[u8], dialect: &Dialect) {
        let is_data = || {
            syntax::is_nest(text)
                || (text.len() >= 16
                    && !text.windows(2).any(|pair| pair[0] == b' ' && pair[1].is_ascii_lowercase()))
        };
        let is_rule = match role {
            Role::Regions if text == b"false" && simple_name(name) == "boxes" => true,
            _ if !is_in_use(text) => false,
            // A number of constraints, or of a version.
            Role::Rules if text.iter().all(u8::is_ascii_digit) && text.len() < 16 => false,
            Role::Rules | Role::BoxRows | Role::BoxColumns | Role::Drawings | Role::LeftOut => true,
            Role::Kind => rule_word(text).is_some() || tidy::text(text).parse::<Variant>().is_ok(),
            Role::Regions => is_data() || (is_yes(text) && simple_name(name) == "jigsaw"),
            Role::Switch(_) | Role::Cages | Role::OtherRule => {
                is_yes(text)
                    || is_data()
                    || (text.len() > 2 && !text.iter().all(u8::is_ascii_digit))
            }
            Role::Other => lists_cells(text) || maps_regions(text),
            Role::Commentary => maps_regions(text),
            Role::Puzzle(_) | Role::Solution | Role::Id => false,
        };
        let is_record = role == Role::Other
            && text.starts_with(b"{")
            && memchr::memmem::find(text, b"\"puzzle\":").is_some();
        if is_record || is_rule && (dialect.ignores(name) || role == Role::Drawings) {
            self.left_out.push(name.to_owned());
        } else if is_rule && self.enforce(name, role, text, dialect).is_none() {
            self.refused.push(name.to_owned());
        }
    }

    fn enforce(&mut self, name: &str, role: Role, text: &[u8], dialect: &Dialect) -> Option<()> {
        match role {
            Role::Rules | Role::Kind => self.add_words(name, text, role == Role::Rules, dialect)?,
            Role::Switch(variant) if is_yes(text) => self.parts.push(variant.to_string()),
            Role::Regions if text == b"false" => self.parts.push(Variant::Latin.to_string()),
            Role::Regions if is_yes(text) => self.needs.push((name.to_owned(), "jigsaw:")),
            Role::Regions => self.parts.push(jigsaw(text)?),
            Role::Cages if is_yes(text) => self.needs.push((name.to_owned(), "cage:")),
            Role::Cages => self.parts.extend(cages(text)?),
            Role::BoxRows | Role::BoxColumns => {
                self.boxes[usize::from(role == Role::BoxColumns)] =
                    Some(tidy::text(text).parse().ok()?)
            }
            Role::LeftOut => self.left_out.extend(strings(text)?),
            _ => return None,
        }
        Some(())
    }

    /// Takes a note, a list of names, or prose. Unless `is_strict`, unknown words are no rules.
    fn add_words(
        &mut self,
        name: &str,
        text: &[u8],
        is_strict: bool,
        dialect: &Dialect,
    ) -> Option<()> {
        for phrase in strings(text)? {
            // ipuz has the kind at the end of an address.
            let kind = phrase
                .strip_prefix("http://ipuz.org/")
                .and_then(|path| path.split('#').next()?.rsplit('/').next());
            let phrase = kind.unwrap_or(&phrase).trim();
            if phrase.split([',', ';']).any(|part| part.split_whitespace().count() >= 4)
                || (phrase.contains(' ') && phrase.ends_with('.'))
            {
                self.prose = Some(
                    self.prose
                        .take()
                        .map_or(phrase.to_owned(), |before| format!("{before} {phrase}")),
                );
                self.left_out.push(name.to_owned());
                continue;
            }
            for part in phrase.split([',', ';']).map(str::trim) {
                self.add_word(part, is_strict, dialect);
            }
        }
        Some(())
    }

    fn add_word(&mut self, part: &str, is_strict: bool, dialect: &Dialect) {
        let word = simple_name(part).replace("sudoku", "").replace("rules", "");
        let is_size = word
            .split_once('x')
            .is_some_and(|(rows, columns)| rows == columns && rows.parse::<u8>().is_ok());
        let variant = part.parse().or_else(|_| word.parse::<Variant>());
        if PLAIN_WORDS.contains(&&*word) || is_size {
        } else if dialect.ignores(part.split(':').next().unwrap_or(part)) || dialect.ignores(&word)
        {
            self.left_out.push(part.split(':').next().unwrap_or(part).to_owned());
        } else if let Ok(variant) = variant {
            self.parts.push(variant.to_string());
        } else if Rules::builder(9).add_part(part) {
            self.parts.push(part.to_owned());
        } else if matches!(&*word, "killer" | "jigsaw" | "irregular") {
            self.needs.push((part.to_owned(), if word == "killer" { "cage:" } else { "jigsaw:" }));
        } else if is_strict || rule_word(part.as_bytes()).is_some() {
            self.refused.push(part.to_owned());
        }
    }

    /// Leaves out a height or a width of boxes that stands alone, unless the boxes have it anyway.
    pub fn weigh_boxes(&mut self, puzzle: &Puzzle) {
        let shape = || puzzle.rules().box_shape().unzip();
        let lone = match self.boxes {
            [own @ Some(_), None] if own != shape().0 => "a box height without a width",
            [None, own @ Some(_)] if own != shape().1 => "a box width without a height",
            _ => return,
        };
        self.left_out.push(lone.into());
    }

    /// The note, unless a rule is refused. A jigsaw line has regions of its own.
    pub fn note(&mut self, has_own_regions: bool) -> Result<Option<String>, String> {
        if let [Some(rows), Some(columns)] = self.boxes {
            self.parts.insert(0, format!("box:{rows}x{columns}"));
        }
        let is_met = |part: &str| {
            self.parts.iter().any(|own| own.starts_with(part))
                || (has_own_regions && part == "jigsaw:")
        };
        let unmet = self.needs.iter().filter(|need| !is_met(need.1)).map(|need| &need.0);
        let refused = Vec::from_iter(self.refused.iter().chain(unmet));
        if !refused.is_empty() {
            return Err(refusal(refused));
        }
        // Boxes that are switched off give way to regions.
        self.parts.sort_by_cached_key(|part| usize::from(part.starts_with("jigsaw:")));
        Ok((!self.parts.is_empty()).then(|| self.parts.join(",")))
    }
}

/// Says that rules are not supported, and what can be done.
pub(super) fn refusal(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!(
        "{} in this form, and a verdict without it would be false; --ignore NAME leaves one out",
        unsupported(names)
    )
}

/// The text, or the strings of a list.
fn strings(text: &[u8]) -> Option<Vec<String>> {
    if !array::is_array(text) {
        return Some(vec![tidy::text(text).into()]);
    }
    match syntax::to_json(text, 1)? {
        Value::Array(items) => items.iter().map(|item| item.as_str().map(String::from)).collect(),
        Value::Object(switches) => {
            let on =
                switches.into_iter().filter(|(_, value)| is_in_use(value.to_string().as_bytes()));
            Some(on.map(|switch| switch.0).collect())
        }
        _ => None,
    }
}

/// The note for a label per cell, if each region has as many cells as a row.
fn jigsaw(text: &[u8]) -> Option<String> {
    let words = Vec::from_iter(
        text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()),
    );
    let labels = match array::is_array(text) {
        true => array::cells(text).ok()?,
        false if side_of(words.len()).is_some() && words.iter().all(|word| word.len() <= 2) => {
            words
        }
        false => words.into_iter().flat_map(|word| word.chunks(1)).collect(),
    };
    let side = side_of(labels.len()).filter(|&side| side <= LARGEST_SIDE)?;
    let number = |label: &&[u8]| {
        let is_full = labels.iter().filter(|other| *other == label).count() == side;
        labels
            .iter()
            .position(|other| other == label)
            .filter(|_| is_full)
            .map(|first| first.to_string())
    };
    Some(format!("jigsaw:{}", labels.iter().map(number).collect::<Option<Vec<_>>>()?.join("+")))
}

/// The notes for cages whose cells have names. Pairs of numbers could be from 0 or from 1, and
/// either way round.
fn cages(text: &[u8]) -> Option<Vec<String>> {
    let cage = |cage: &Value| {
        let (mut cells, mut sum) = (None, String::new());
        for (key, value) in cage.as_object()? {
            match (&*simple_name(key), value) {
                ("cells", Value::Array(names)) => {
                    cells = names
                        .iter()
                        .map(|name| Some(Cell::named(name.as_str()?)?.to_string()))
                        .collect::<Option<Vec<_>>>();
                }
                ("sum" | "value" | "total" | "target", _) => {
                    sum = value.as_u64().or_else(|| value.as_str()?.parse().ok())?.to_string()
                }
                _ => return None,
            }
        }
        Some(format!("cage:{sum}:{}", cells?.join("+")))
    };
    syntax::to_json(text, 3)?.as_array()?.iter().map(cage).collect()
}
