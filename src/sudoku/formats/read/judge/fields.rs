//! Judges a named value: a column, a key or an attribute.

use serde_json::Value;

use super::finding::{Finding, Kind};
use super::names;
use super::text::{self, Place};
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::formats::read::syntax::cells::{is_jigsaw, side_of};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::formats::read::syntax::words::{
    cell_names, coordinates, is_small_number, rule_words, square_names, tokens,
};
use crate::sudoku::formats::read::syntax::{array, brackets};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{LARGEST_SIDE, Variant};

/// Values are read by recursion, which this bounds.
const DEEPEST: usize = 32;

/// What a field says about rules. Grids in it are for the [`Entry`](super::Entry) to weigh.
pub(crate) fn findings(name: &str, role: Role, value: &[u8]) -> Vec<Finding> {
    findings_within(name, role, value.trim_ascii(), DEEPEST)
}

fn findings_within(name: &str, role: Role, value: &[u8], depth: usize) -> Vec<Finding> {
    let one = |kind| vec![Finding::of_key(name, kind)];
    let rule_or_refusal = |rule: Option<String>| one(rule.map_or(Kind::Unsupported, Kind::Rule));
    let simple = || simple_name(name);
    match role {
        Role::Id => Vec::new(),
        Role::Regions if is_no(value) && simple() == "boxes" => {
            one(Kind::Rule(Variant::Latin.to_string()))
        }
        _ if !is_in_use(value) => Vec::new(),
        // A number of constraints, or of a version.
        Role::Rules if value.len() < 16 && value.iter().all(u8::is_ascii_digit) => Vec::new(),
        Role::Rules => of_rules(name, value),
        Role::Prose => one(Kind::Prose(tidy::text(value).into())),
        Role::Kind => of_kind(name, value, depth),
        Role::Switch(variant) if is_yes(value) => one(Kind::Rule(variant.to_string())),
        Role::Regions if is_yes(value) && simple() == "jigsaw" => one(Kind::Requires("jigsaw")),
        Role::Regions if is_data(value) => rule_or_refusal(jigsaw(value)),
        Role::Cages if is_yes(value) => one(Kind::Requires("killer")),
        // A small number only counts such rules.
        Role::Switch(_) | Role::Cages | Role::OtherRule if !is_yes(value) && is_a_count(value) => {
            Vec::new()
        }
        Role::Cages => match cages(value) {
            Some(cages) => cages.into_iter().flat_map(|cage| one(Kind::Rule(cage))).collect(),
            None => one(Kind::Unsupported),
        },
        Role::Switch(_) | Role::OtherRule => one(Kind::Unsupported),
        Role::BoxRows | Role::BoxColumns | Role::BoxShape => one(box_sides(role, value)),
        Role::Charset if is_usual_charset(value) => Vec::new(),
        Role::Charset => one(Kind::Unsupported),
        Role::Blank if matches!(value, [b'1'..=b'9']) => one(Kind::Unsupported),
        Role::Drawings => one(Kind::Drawing),
        Role::LeftOut => match strings(value) {
            Some(names) => names.iter().map(|name| Finding::left_out_before(name)).collect(),
            None => one(Kind::Suspect),
        },
        _ if maps_regions(value) => one(Kind::Unsupported),
        Role::Described | Role::Blank => under_key(name, text::findings(value, Place::Described)),
        _ => of_unknown(name, value, depth),
    }
}

/// What a name says about rules by itself, as when a remark has run into a header.
pub(crate) fn of_name(name: &str) -> Vec<Finding> {
    let is_phrase =
        tokens(name.as_bytes()).count() >= 2 && name.contains(['.', '<', '>', '=', ':']);
    // A name such as `killer_solution` says what kind of puzzle it is about.
    let findings = if is_phrase || role(name) == Role::Solution {
        text::findings(name.as_bytes(), Place::Comment)
    } else {
        Vec::new()
    };
    findings.iter().map(Finding::weakened).collect()
}

/// Whether a value says anything.
fn is_in_use(value: &[u8]) -> bool {
    let nothing: [&[u8]; 8] = [b"", b"none", b"null", b"nan", b"[]", b"{}", b"-", b"n/a"];
    !is_no(value) && !nothing.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn is_yes(value: &[u8]) -> bool {
    let words: [&[u8]; 8] = [b"true", b"t", b"yes", b"y", b"on", b"1", b"1.0", b"x"];
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn is_no(value: &[u8]) -> bool {
    let words: [&[u8]; 7] = [b"false", b"f", b"no", b"n", b"off", b"0", b"0.0"];
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn is_a_count(value: &[u8]) -> bool {
    value.len() < 16 && value.iter().all(u8::is_ascii_digit)
}

/// Whether a value is a list or a long code, rather than a word or a phrase.
fn is_data(value: &[u8]) -> bool {
    let has_words = value.windows(2).any(|pair| pair[0] == b' ' && pair[1].is_ascii_lowercase());
    brackets::is_nest(value) || (value.len() >= 16 && !has_words)
}

fn is_usual_charset(value: &[u8]) -> bool {
    b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".starts_with(value)
}

fn maps_regions(value: &[u8]) -> bool {
    match value {
        [b'[', ..] if value.len() > 32 => {
            array::cells(value).is_ok_and(|cells| is_jigsaw(&cells.concat()))
        }
        _ => value.len() >= 16 && is_jigsaw(value),
    }
}

/// Gives the findings of a text the name of the key that the text stands under.
fn under_key(name: &str, findings: Vec<Finding>) -> Vec<Finding> {
    let rename = |finding: Finding| match finding.kind {
        Kind::Clue => Finding { key: name.into(), ..finding },
        _ if finding.key == super::REMARKS || finding.key == "rules" => {
            Finding::of_key(name, finding.kind)
        }
        _ => finding,
    };
    findings.into_iter().map(rename).collect()
}

/// A rule string, a list of names, or prose.
fn of_rules(name: &str, value: &[u8]) -> Vec<Finding> {
    let Some(phrases) = strings(value) else {
        return vec![Finding::of_key(name, Kind::Unsupported)];
    };
    let mut findings = Vec::new();
    for phrase in &phrases {
        // ipuz has the kind at the end of an address.
        let path = phrase.strip_prefix("http://ipuz.org/").and_then(|path| path.split('#').next());
        let phrase = path.and_then(|path| path.rsplit('/').next()).unwrap_or(phrase).trim();
        let phrase = phrase.strip_prefix("rules=").unwrap_or(phrase);
        let is_prose = phrase.split([',', ';']).any(|part| part.split_whitespace().count() >= 4)
            || (phrase.contains(' ') && phrase.ends_with('.'))
            || !phrase.is_ascii();
        if is_prose {
            findings.push(Finding::of_key(name, Kind::Prose(phrase.to_owned())));
        } else {
            findings.extend(names::of_list(phrase));
        }
    }
    findings
}

/// The value of a key such as `type`, which may name rules or be about something else.
fn of_kind(name: &str, value: &[u8], depth: usize) -> Vec<Finding> {
    if rule_words(value).is_empty() && tidy::text(value).parse::<Variant>().is_err() {
        return of_unknown(name, value, depth);
    }
    let mut findings = of_rules(name, value);
    findings.retain(|finding| {
        finding.kind != Kind::Unsupported || !rule_words(finding.name.as_bytes()).is_empty()
    });
    findings
}

/// A value whose key says nothing that we know.
fn of_unknown(name: &str, value: &[u8], depth: usize) -> Vec<Finding> {
    let one = |kind| vec![Finding::of_key(name, kind)];
    let Some(members) = brackets::members(value).filter(|_| depth > 0) else {
        let lists_cells = matches!(value, [b'r' | b'R', b'0'..=b'9', ..])
            && cell_names(value) >= 2
            && !value.contains(&b'=');
        if lists_cells {
            return one(Kind::Unsupported);
        }
        return under_key(name, text::findings(value, Place::Remark));
    };
    let is_list = members.iter().all(|member| member.key.is_none());
    let numbers = tokens(value).filter(|token| is_small_number(token)).count();
    let is_numeric = !value.contains(&b'.') && !value.iter().any(|byte| b"\"'".contains(byte));
    if cell_names(value) >= 2 || coordinates(value) >= 2 {
        return one(Kind::Unsupported);
    } else if is_list && is_numeric && numbers >= 4 {
        // A number for each cell is a map of something, and fewer may be clues outside the grid.
        return one(if side_of(numbers).is_some() { Kind::Unsupported } else { Kind::Suspect });
    } else if is_list && (square_names(value) >= 2 || lists_small_numbers(value)) {
        return one(Kind::Suspect);
    }
    let mut findings = Vec::new();
    for member in &members {
        let key = member.key.map(|key| tidy::text(&brackets::content(key)));
        let inner_role = key.as_deref().map_or(Role::Other, role);
        if key.as_deref() == Some("cells") {
            return one(Kind::Unsupported);
        } else if matches!(key.as_deref(), Some("cell" | "row" | "col")) {
            return one(Kind::Suspect);
        } else if matches!(inner_role, Role::Puzzle(_)) && brackets::is_cells_long(member.value) {
            // Another record has run into this one.
            return one(Kind::Suspect);
        }
        findings.extend(key.iter().flat_map(|key| of_name(key)));
        let inner = brackets::content(member.value);
        let key = key.as_deref().unwrap_or(name);
        findings.extend(findings_within(key, inner_role, &inner, depth - 1));
    }
    // What is nested under an unknown key may be about something else, so it is never enforced.
    let unenforced = |finding: Finding| match finding.kind {
        Kind::Rule(_) => Finding::of_key(name, Kind::Unsupported),
        kind => Finding::of_key(name, kind),
    };
    findings.into_iter().map(unenforced).collect()
}

/// Whether a list may be of cells by their numbers, or of clues with gaps between them.
fn lists_small_numbers(list: &[u8]) -> bool {
    let mut entries = tokens(list).filter(|token| !matches!(*token, b"null" | b"None"));
    !list.contains(&b'.') && entries.clone().count() >= 2 && entries.all(is_small_number)
}

fn box_sides(role: Role, value: &[u8]) -> Kind {
    let numbers = value.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty());
    let numbers = numbers.map(|number| tidy::text(number).parse().ok());
    match (role, numbers.collect::<Option<Vec<usize>>>().as_deref()) {
        (Role::BoxRows, Some(&[rows] | &[rows, 0])) => Kind::Boxes(Some(rows), None),
        (Role::BoxColumns, Some(&[columns] | &[columns, 0])) => Kind::Boxes(None, Some(columns)),
        (Role::BoxShape, Some(&[rows, columns])) if columns > 0 => {
            Kind::Boxes(Some(rows), Some(columns))
        }
        // One number may be the side of a square box, or the number of its cells.
        (Role::BoxShape, Some(&[_] | &[_, 0])) => Kind::Boxes(None, None),
        _ => Kind::Unsupported,
    }
}

/// The text, the strings of a list, or the keys of an object that are switched on.
fn strings(value: &[u8]) -> Option<Vec<String>> {
    if !array::is_array(value) {
        return Some(vec![tidy::text(value).into()]);
    }
    match brackets::to_json(value, 1)? {
        Value::Array(items) => items.iter().map(|item| item.as_str().map(String::from)).collect(),
        Value::Object(switches) => {
            let mut names = Vec::new();
            for (name, switch) in switches {
                let switch = switch.as_str().map_or_else(|| switch.to_string(), String::from);
                if is_yes(switch.as_bytes()) {
                    names.push(name);
                } else if is_in_use(switch.as_bytes()) {
                    return None;
                }
            }
            Some(names)
        }
        _ => None,
    }
}

/// The rule for a label per cell, if each region has as many cells as a row.
fn jigsaw(value: &[u8]) -> Option<String> {
    let words = Vec::from_iter(tokens(value));
    let are_labels = side_of(words.len()).is_some() && words.iter().all(|word| word.len() <= 2);
    let labels = if array::is_array(value) {
        array::cells(value).ok()?
    } else if are_labels {
        words
    } else {
        words.into_iter().flat_map(|word| word.chunks(1)).collect()
    };
    let side = side_of(labels.len()).filter(|&side| side <= LARGEST_SIDE)?;
    let number = |label: &&[u8]| {
        let is_full = labels.iter().filter(|other| *other == label).count() == side;
        let first = labels.iter().position(|other| other == label)?;
        is_full.then(|| first.to_string())
    };
    let numbers = labels.iter().map(number).collect::<Option<Vec<_>>>()?;
    Some(format!("jigsaw:{}", numbers.join("+")))
}

/// The rules for cages whose cells have names. Pairs of numbers could be from 0 or from 1, and
/// either way round.
fn cages(value: &[u8]) -> Option<Vec<String>> {
    brackets::to_json(value, 3)?.as_array()?.iter().map(cage).collect()
}

fn cage(cage: &Value) -> Option<String> {
    let mut cells = None;
    let mut sum = String::new();
    for (key, value) in cage.as_object()? {
        match (&*simple_name(key), value) {
            ("cells", Value::Array(names)) => {
                let named = |name: &Value| Some(Cell::named(name.as_str()?)?.to_string());
                cells = names.iter().map(named).collect::<Option<Vec<_>>>();
            }
            ("sum" | "value" | "total" | "target", _) => {
                sum = value.as_u64().or_else(|| value.as_str()?.parse().ok())?.to_string();
            }
            _ => return None,
        }
    }
    Some(format!("cage:{sum}:{}", cells?.join("+")))
}
