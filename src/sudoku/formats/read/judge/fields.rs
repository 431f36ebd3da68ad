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
    let finding = |kind| vec![Finding::of_key(name, kind)];
    let rule_or_refusal =
        |rule: Option<String>| finding(rule.map_or(Kind::Unsupported, Kind::Rule));
    let is_named = |simple: &str| simple_name(name) == simple;
    match role {
        Role::Id => Vec::new(),
        Role::Regions if is_no(value) && is_named("boxes") => {
            finding(Kind::Rule(Variant::Latin.to_string()))
        }
        _ if !is_in_use(value) => Vec::new(),
        // A number of constraints, or of a version.
        Role::Rules if is_a_count(value) => Vec::new(),
        Role::Rules => of_rules(name, value),
        Role::Prose => finding(Kind::Prose(tidy::text(value).into())),
        Role::Kind => of_kind(name, value, depth),
        Role::Switch(variant) if is_yes(value) => finding(Kind::Rule(variant.to_string())),
        Role::Regions if is_yes(value) && is_named("jigsaw") => finding(Kind::Requires("jigsaw")),
        Role::Regions if is_data(value) => rule_or_refusal(jigsaw(value)),
        Role::Cages if is_yes(value) => finding(Kind::Requires("killer")),
        // A small number only counts such rules.
        Role::Switch(_) | Role::Cages | Role::OtherRule if !is_yes(value) && is_a_count(value) => {
            Vec::new()
        }
        Role::Cages => match cages(value) {
            Some(cages) => {
                let as_finding = |cage| Finding::of_key(name, Kind::Rule(cage));
                cages.into_iter().map(as_finding).collect()
            }
            None => finding(Kind::Unsupported),
        },
        Role::Switch(_) | Role::OtherRule => finding(Kind::Unsupported),
        Role::BoxRows | Role::BoxColumns | Role::BoxShape => finding(box_sides(role, value)),
        Role::Charset if is_usual_charset(value) => Vec::new(),
        Role::Charset => finding(Kind::Unsupported),
        Role::Blank if matches!(value, [b'1'..=b'9']) => finding(Kind::Unsupported),
        Role::Drawings => finding(Kind::Drawing),
        Role::LeftOut => match strings(value) {
            Some(names) => names.iter().map(|name| Finding::left_out_before(name)).collect(),
            None => finding(Kind::Suspect),
        },
        _ if maps_regions(value) => finding(Kind::Unsupported),
        Role::Described | Role::Blank => under_key(name, text::findings(value, Place::Described)),
        _ => of_unknown(name, value, depth),
    }
}

/// What a name says about rules by itself, as when a remark has run into a header.
pub(crate) fn of_name(name: &str) -> Vec<Finding> {
    let is_phrase =
        tokens(name.as_bytes()).count() >= 2 && name.contains(['.', '<', '>', '=', ':']);
    // A name such as `killer_solution` says what kind of puzzle it is about.
    if !is_phrase && role(name) != Role::Solution {
        return Vec::new();
    }
    let findings = text::findings(name.as_bytes(), Place::Comment);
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
        let phrase = ipuz_kind(phrase).unwrap_or(phrase).trim();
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

/// The kind of a puzzle in ipuz, which is the last step of an address.
fn ipuz_kind(address: &str) -> Option<&str> {
    let path = address.strip_prefix("http://ipuz.org/")?;
    let without_fragment = path.split('#').next()?;
    without_fragment.rsplit('/').next()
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
    let finding = |kind| vec![Finding::of_key(name, kind)];
    let members = if depth > 0 { brackets::members(value) } else { None };
    let Some(members) = members else {
        let lists_cells = matches!(value, [b'r' | b'R', b'0'..=b'9', ..])
            && cell_names(value) >= 2
            && !value.contains(&b'=');
        if lists_cells {
            return finding(Kind::Unsupported);
        }
        return under_key(name, text::findings(value, Place::Remark));
    };
    let is_list = members.iter().all(|member| member.key.is_none());
    let numbers = tokens(value).filter(|token| is_small_number(token)).count();
    let is_numeric = !value.contains(&b'.') && !value.iter().any(|byte| b"\"'".contains(byte));
    if cell_names(value) >= 2 || coordinates(value) >= 2 {
        return finding(Kind::Unsupported);
    }
    if is_list && is_numeric && numbers >= 4 {
        // A number for each cell is a map of something, and fewer may be clues outside the grid.
        return finding(if side_of(numbers).is_some() { Kind::Unsupported } else { Kind::Suspect });
    }
    if is_list && (square_names(value) >= 2 || lists_small_numbers(value)) {
        return finding(Kind::Suspect);
    }
    of_unknown_members(name, &members, depth)
}

/// The members of a list or an object under a key that says nothing that we know.
fn of_unknown_members(name: &str, members: &[brackets::Member<'_>], depth: usize) -> Vec<Finding> {
    let finding = |kind| vec![Finding::of_key(name, kind)];
    let mut findings = Vec::new();
    for member in members {
        let key = member.key.map(|key| tidy::text(&brackets::content(key)));
        let inner_role = key.as_deref().map_or(Role::Other, role);
        if key.as_deref() == Some("cells") {
            return finding(Kind::Unsupported);
        }
        if matches!(key.as_deref(), Some("cell" | "row" | "col")) {
            return finding(Kind::Suspect);
        }
        if matches!(inner_role, Role::Puzzle(_)) && brackets::is_cells_long(member.value) {
            // Another record has run into this one.
            return finding(Kind::Suspect);
        }
        if let Some(key) = &key {
            findings.extend(of_name(key));
        }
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
        (Role::BoxRows, Some(&[rows] | &[rows, 0])) => {
            Kind::Boxes { rows: Some(rows), columns: None }
        }
        (Role::BoxColumns, Some(&[columns] | &[columns, 0])) => {
            Kind::Boxes { rows: None, columns: Some(columns) }
        }
        (Role::BoxShape, Some(&[rows, columns])) if columns > 0 => {
            Kind::Boxes { rows: Some(rows), columns: Some(columns) }
        }
        // One number may be the side of a square box, or the number of its cells.
        (Role::BoxShape, Some(&[_] | &[_, 0])) => Kind::Boxes { rows: None, columns: None },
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
    // A region is numbered by its first cell.
    let mut numbers = Vec::new();
    for label in &labels {
        let region_size = labels.iter().filter(|&candidate| candidate == label).count();
        if region_size != side {
            return None;
        }
        let first_cell = labels.iter().position(|candidate| candidate == label)?;
        numbers.push(first_cell.to_string());
    }
    Some(format!("jigsaw:{}", numbers.join("+")))
}

/// The rules for cages whose cells have names. Pairs of numbers could be from 0 or from 1, and
/// either way round.
fn cages(value: &[u8]) -> Option<Vec<String>> {
    let json = brackets::to_json(value, 3)?;
    json.as_array()?.iter().map(cage).collect()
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
