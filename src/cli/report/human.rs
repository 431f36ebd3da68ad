//! `--to grid`, the default at a terminal: boxed grids and whole sentences.

use quadrille::{BigUint, Count};

use super::ids;
use super::page::Page;
use super::printable::{Identity, Printable, Style};
use super::reply::Reply;
use super::totals::Kind;
use crate::cli::text::{counted, grouped};

pub fn write<S: Printable>(
    page: &mut Page<'_>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    style: Style,
) {
    heading(page, subject, style);
    describe(&mut page.buffer.text, subject, reply, style);
}

pub fn describe<S: Printable>(
    out: &mut Vec<u8>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    style: Style,
) {
    if let Some(grid) = reply.so_far(subject) {
        write_grid(out, subject, &subject.draw(&grid, None, style), style);
    }
    let [first, second] = reply.solutions;
    for (solution, other) in [(first, second), (second, first)] {
        if let Some(solution) = solution {
            write_grid(out, subject, &subject.draw(solution, other, style), style);
        }
    }
    style.say(out, &sentence(reply, reply.full_reason(subject)));
}

pub fn list<S: Printable>(
    page: &mut Page<'_>,
    subject: &S,
    solution: &S::Solution,
    automorphisms: Option<&BigUint>,
    listed: u64,
    style: Style,
) {
    if listed == 0 {
        heading(page, subject, style);
    }
    let remark = automorphisms.map(|number| format!(", with {}", counted(number, "automorphism")));
    let title = format!("Solution {}{}:", grouped(listed + 1), remark.unwrap_or_default());
    style.say(&mut page.buffer.text, &title);
    write_grid(&mut page.buffer.text, subject, &subject.draw(solution, None, style), style);
}

pub fn end_list<S: Printable>(
    page: &mut Page<'_>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    listed: u64,
    style: Style,
) {
    if listed == 0 {
        heading(page, subject, style);
    }
    style.say(&mut page.buffer.text, &sentence(reply, reply.reason.clone()));
}

/// Starts a record, and says which it is unless it was typed in place.
pub fn heading(page: &mut Page<'_>, subject: &impl Identity, style: Style) {
    page.buffer.text.push(b'\n');
    if !page.is_typed {
        let place = format!("{}, line {}", page.source, subject.line());
        match subject.id() {
            Some(id) => ids::comment(&mut page.buffer.text, style, &place, id),
            None => style.say(&mut page.buffer.text, &place),
        }
    }
    if let Some(caveat) = subject.caveat() {
        style.say(&mut page.buffer.text, &format!("({caveat})"));
    }
    if style != Style::Plain {
        write_rules(&mut page.buffer.text, subject, style);
    }
}

/// Writes a grid. Where it may be read back, its rule string goes before it, since that holds for one
/// grid only.
pub fn write_grid(out: &mut Vec<u8>, subject: &impl Identity, grid: &str, style: Style) {
    if style == Style::Plain && !grid.is_empty() {
        write_rules(out, subject, style);
    }
    out.extend(grid.bytes());
}

/// The comment from which the rules of a grid are read back, or at a terminal a short list.
pub fn write_rules(out: &mut Vec<u8>, subject: &impl Identity, style: Style) {
    const LONGEST_AT_A_TERMINAL: usize = 70;
    let Some(puzzle) = subject.sudoku() else { return };
    let is_long = |rule_string: String| rule_string.len() > LONGEST_AT_A_TERMINAL;
    if style != Style::Plain && puzzle.rule_string().is_some_and(is_long) {
        style.say(out, &format!("Rules: {}.", puzzle.rules().summary()));
    } else {
        out.extend(puzzle.rules_comment().bytes());
    }
}

fn sentence<S>(reply: &Reply<'_, S>, reason: Option<String>) -> String {
    let statement: String = match (reply.count, reply.kind) {
        (_, Kind::None) => "There is no solution".into(),
        (Some(Count::Exactly(count)), _) => format!("Exactly {}", counted(count, "solution")),
        (Some(count), _) => format!("At least {}", counted(count.lower_bound(), "solution")),
        _ if reply.costs.is_some() && reply.kind == Kind::Solved => "That is all".into(),
        (_, Kind::Unique) => "The solution is unique".into(),
        (_, Kind::Multiple) => "There are multiple solutions".into(),
        (_, Kind::Unknown) => "The answer is unknown".into(),
        (_, Kind::Invalid) => return "The record is invalid.".into(),
        _ => "This is a solution".into(),
    };
    let is_distinct = reply.classes.is_some() && reply.kind != Kind::None;
    let statement = statement + if is_distinct { " up to symmetry" } else { "" };
    match reason {
        Some(reason) => format!("{statement}: {reason}."),
        None => statement + ".",
    }
}
