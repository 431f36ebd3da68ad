//! Passes records on as they came, under their headers.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use quadrille::sudoku::Record;

use super::page::Page;
use super::printable::Style;
use crate::cli::text::escape_controls;

pub struct RecordCopier {
    style: Style,
    headers: Mutex<Headers>,
}

#[derive(Default)]
struct Headers {
    last: Vec<u8>,
    /// The batch and the line of each record whose header only repeats the one before.
    repeats: HashSet<(u64, u64)>,
    /// The first batch of an input that has no header, and follows one that had.
    refused_from: Option<u64>,
}

impl RecordCopier {
    pub fn new(style: Style) -> Self {
        Self { style, headers: Mutex::default() }
    }

    /// Must be shown each batch in order.
    pub fn preview(&self, batch: u64, starts_an_input: bool, records: &[Record]) {
        let Headers { last, repeats, refused_from } =
            &mut *self.headers.lock().unwrap_or_else(PoisonError::into_inner);
        let lacks_a_header = records.first().is_some_and(|first| first.header().is_empty());
        if starts_an_input && lacks_a_header && !last.is_empty() {
            refused_from.get_or_insert(batch);
        }
        for record in records.iter().filter(|record| !record.header().is_empty()) {
            if last == record.header() {
                repeats.insert((batch, record.line()));
            } else {
                *last = record.header().to_vec();
            }
        }
    }

    /// Fails if the page's records would fall under another input's header.
    pub fn check_header(&self, page: &Page<'_>) -> Result<()> {
        let headers = self.headers.lock().unwrap_or_else(PoisonError::into_inner);
        if headers.refused_from.is_some_and(|first| page.batch >= first) {
            bail!(
                "{}: its records would read back under the header or the remarks of an earlier input; filter the inputs apart, or convert them to one form first",
                page.source
            );
        }
        Ok(())
    }

    /// Writes the header that comes with a record, unless it only repeats the one before. It must be
    /// called for every record, copied or not.
    pub fn copy_header(&self, page: &mut Page<'_>, record: &Record) {
        if record.header().is_empty() {
            return;
        }
        let mut headers = self.headers.lock().unwrap_or_else(PoisonError::into_inner);
        let is_repeat = headers.repeats.remove(&(page.batch, record.line()));
        drop(headers);
        if !is_repeat {
            self.write(page, record.header());
        }
    }

    pub fn copy_record(&self, page: &mut Page<'_>, record: &Record) {
        self.write(page, record.text());
    }

    fn write(&self, page: &mut Page<'_>, bytes: &[u8]) {
        let out = &mut page.buffer.text;
        if self.style == Style::Plain {
            out.extend(bytes);
            if !bytes.ends_with(b"\n") && !bytes.ends_with(b"\r") {
                out.push(b'\n');
            }
        } else {
            for line in String::from_utf8_lossy(bytes).lines() {
                out.extend(escape_controls(&line.replace('\t', " ")).bytes());
                out.push(b'\n');
            }
        }
    }
}
