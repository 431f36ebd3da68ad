//! `--to line`: the answer in the first tab-separated field, and any detail after it.

use std::io::Write;

use quadrille::BigUint;

use super::printable::{Identity, Printable};
use super::reply::Reply;
use super::totals::Kind;
use crate::cli::text::escape_controls;

#[inline]
pub fn write<S: Printable>(out: &mut Vec<u8>, subject: &S, reply: &Reply<'_, S::Solution>) {
    match (reply.count, reply.kind, reply.solutions) {
        (Some(count), ..) => _ = write!(out, "{count}"),
        (_, Kind::Solved, [Some(solution), _]) => subject.write_fields(solution, out),
        (_, kind, _) => out.extend_from_slice(kind.name().as_bytes()),
    }
    if let Some(grid) = reply.so_far(subject) {
        _ = write!(out, "\t{}", subject.text(&grid));
    }
    if let Some(reason) = &reply.reason {
        _ = write!(out, "\t{}", escape_controls(reason));
    }
    end(out, subject);
}

/// Ends a record's line, with what was left out of the record as a last field.
#[inline]
pub fn end(out: &mut Vec<u8>, subject: &impl Identity) {
    if let Some(caveat) = subject.caveat() {
        _ = write!(out, "\t{}", escape_controls(&caveat));
    }
    out.push(b'\n');
}

/// Writes a solution that has `listed` others before it.
pub fn list<S: Printable>(
    out: &mut Vec<u8>,
    subject: &S,
    solution: &S::Solution,
    automorphisms: Option<&BigUint>,
    listed: u64,
) {
    if listed == 0 {
        out.push(b'\n');
    }
    subject.write_fields(solution, out);
    if let Some(cost) = subject.cost(solution) {
        _ = write!(out, "\t{cost}");
    }
    if let Some(automorphisms) = automorphisms {
        _ = write!(out, "\t{automorphisms}");
    }
    if listed == 0 {
        // What was left out is said only once.
        end(out, subject);
    } else {
        out.push(b'\n');
    }
}

pub fn end_list<S: Printable>(
    out: &mut Vec<u8>,
    subject: &S,
    reply: &Reply<'_, S::Solution>,
    listed: u64,
) {
    if listed == 0 {
        out.push(b'\n');
        write(out, subject, &Reply { count: None, reason: reply.reason.clone(), ..*reply });
    }
}
