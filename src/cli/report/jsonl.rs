//! `--to jsonl`: one JSON object per record.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;

use super::listing::Listing;
use super::page::Page;
use super::printable::{Identity, Printable};
use super::reply::Reply;
use crate::cli::flags;

/// The key of the solutions as lists of options.
const COVERS: &str = "covers";

pub fn write<S: Printable>(
    page: &mut Page<'_>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    with_stats: bool,
) {
    open(page, subject);
    let out = &mut page.buffer.text;
    verdict(out, reply);
    out.extend_from_slice(b",\"solutions\":[");
    for (index, solution) in reply.solutions().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        string(out, |out| subject.write(solution, out));
    }
    out.push(b']');
    if let Some(options_of) = S::OPTIONS {
        member(
            out,
            COVERS,
            Vec::from_iter(reply.solutions().map(|cover| from_one(options_of(cover)))),
        );
    }
    close(out, subject, reply, with_stats);
}

/// A listing's solutions come before its verdict, so that they need not be kept.
pub fn list<S: Printable>(
    page: &mut Page<'_>,
    subject: &S,
    solution: &S::Solution,
    listing: &mut Listing,
) {
    let is_first = listing.length == 0;
    if is_first {
        open(page, subject);
    }
    let out = &mut page.buffer.text;
    out.extend_from_slice(if is_first { b",\"solutions\":[" } else { b"," });
    string(out, |out| subject.write(solution, out));
    if let Some(options_of) = S::OPTIONS {
        let mut text = Vec::new();
        if !is_first {
            text.push(b',');
        }
        value(&mut text, from_one(options_of(solution)));
        listing.defer(&text);
    }
}

pub fn end_list<S: Printable>(
    page: &mut Page<'_>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    mut listing: Listing,
    with_stats: bool,
) {
    if listing.length == 0 {
        write(page, subject, reply, with_stats);
        return;
    }
    page.buffer.text.push(b']');
    let automorphisms = std::mem::take(&mut listing.automorphisms);
    listing.write_deferred(COVERS, page);
    if !automorphisms.is_empty() {
        member(&mut page.buffer.text, "automorphisms", automorphisms);
    }
    verdict(&mut page.buffer.text, reply);
    close(&mut page.buffer.text, subject, reply, with_stats);
}

/// The numbers of options as the command line has them.
pub fn from_one(options: &[usize]) -> Vec<usize> {
    options.iter().map(|option| option + 1).collect()
}

/// Starts an object with the keys that identify a record.
pub fn open(page: &mut Page<'_>, subject: &impl Identity) {
    let out = &mut page.buffer.text;
    out.extend_from_slice(b"{\"source\":");
    string(out, |out| out.extend_from_slice(page.source.as_bytes()));
    member(out, "line", subject.line());
    member(out, "id", subject.id());
    match subject.sudoku() {
        Some(puzzle) => {
            out.extend_from_slice(b",\"puzzle\":");
            string(out, |out| puzzle.write_line(out));
        }
        None => member(out, "puzzle", subject.puzzle()),
    }
    if let Some(rules) = subject.rules() {
        member(out, "rules", rules);
    }
    if !subject.left_out().is_empty() {
        let names = subject.left_out().iter().map(|name| flags::in_remark(name));
        member(out, "left_out", Vec::from_iter(names));
    }
    if subject.fields().next().is_some() {
        member(out, "fields", fields(subject));
    }
}

/// The fields of a record, where a name that comes again gets a number.
fn fields(subject: &impl Identity) -> serde_json::Map<String, serde_json::Value> {
    let mut fields = serde_json::Map::new();
    let mut repeats = HashMap::new();
    for (name, value) in subject.fields() {
        let mut key = name.to_owned();
        while fields.contains_key(&key) {
            let number = repeats.entry(name).or_insert(1u64);
            *number += 1;
            key = format!("{name}_{number}");
        }
        fields.insert(key, value.into());
    }
    fields
}

fn verdict<S>(out: &mut Vec<u8>, reply: &Reply<'_, S>) {
    member(out, "verdict", reply.kind.name());
    if reply.count.is_none() {
        out.extend_from_slice(b",\"count\":null,\"exact\":null");
        return;
    }
    let counted = json!(reply.count);
    member(out, "count", &counted["count"]);
    member(out, "exact", &counted["exact"]);
}

fn close<S: Printable>(
    out: &mut Vec<u8>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    with_stats: bool,
) {
    member(out, "reason", reply.full_reason(subject));
    if let Some(grid) = reply.so_far(subject) {
        member(out, "so_far", subject.text(&grid));
    }
    if let Some(classes) = reply.classes {
        let classes = json!(classes);
        member(out, "group_order", &classes["group_order"]);
        member(out, "total", &classes["total"]);
        if let Some(tally) = classes.get("by_automorphisms") {
            member(out, "by_automorphisms", tally);
        }
    }
    if let Some(costs) = reply.costs {
        member(out, "costs", costs);
    }
    if let Some(shortfall) = reply.shortfall {
        member(out, "bound", shortfall.bound);
        member(out, "gap", shortfall.gap);
    }
    if let Some(places) = reply.differences(subject) {
        member(out, "differences", places);
    }
    if with_stats && let Some(stats) = reply.stats {
        member(out, "stats", stats);
    }
    out.extend_from_slice(b"}\n");
}

/// Adds a key, which must need no escapes, and its value to an open object.
#[inline]
pub fn member(out: &mut Vec<u8>, key: &str, content: impl Serialize) {
    debug_assert!(needs_no_escapes(key.as_bytes()));
    out.extend_from_slice(b",\"");
    out.extend_from_slice(key.as_bytes());
    out.extend_from_slice(b"\":");
    value(out, content);
}

/// Writes as a string whatever `write` appends.
#[inline]
fn string(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.push(b'"');
    let start = out.len();
    write(out);
    if needs_no_escapes(&out[start..]) {
        out.push(b'"');
    } else {
        let quoted = out.split_off(start - 1);
        value(out, String::from_utf8_lossy(&quoted[1..]));
    }
}

#[inline]
fn needs_no_escapes(text: &[u8]) -> bool {
    // Without a branch per byte, so that it compiles to vector code.
    text.iter().fold(true, |all, &byte| {
        all & (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\')
    })
}

/// Writes JSON that is safe to show.
#[inline]
pub fn value(out: &mut Vec<u8>, content: impl Serialize) {
    let start = out.len();
    if serde_json::to_writer(&mut *out, &content).is_err() {
        out.truncate(start);
        out.extend_from_slice(b"null");
    }
    if out[start..].iter().any(|&byte| byte > b'~') {
        escape_controls_from(start, out);
    }
}

/// JSON lets DEL and the C1 controls stand raw, but a terminal would obey them.
fn escape_controls_from(start: usize, out: &mut Vec<u8>) {
    let text = out.split_off(start);
    for c in String::from_utf8_lossy(&text).chars() {
        if c.is_control() {
            out.extend(format!("\\u{:04x}", u32::from(c)).bytes());
        } else {
            out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
