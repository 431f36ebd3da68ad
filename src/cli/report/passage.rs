//! Passes records on as they came, under their headers.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use quadrille::sudoku::Record;

use super::page::Page;
use super::subject::Style;
use crate::cli::text::escape_controls;

pub struct Passage {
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

impl Passage {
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
            if std::mem::replace(last, record.header().to_vec()) == record.header() {
                repeats.insert((batch, record.line()));
            }
        }
    }

    /// Fails if the page's records would fall under another input's header.
    pub fn admit(&self, page: &Page<'_>) -> Result<()> {
        let headers = self.headers.lock().unwrap_or_else(PoisonError::into_inner);
        if headers.refused_from.is_some_and(|first| page.batch >= first) {
            bail!(
                "{}: its records would read back under the header or the remarks of an earlier input; filter the inputs apart, or convert them to one form first",
                page.source
            );
        }
        Ok(())
    }

    /// Writes a record if it `is_wanted`, and in any case a new header that comes with it.
    pub fn pass(&self, page: &mut Page<'_>, record: &Record, is_wanted: bool) {
        let is_repeat = || {
            self.headers
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .repeats
                .remove(&(page.batch, record.line()))
        };
        if !record.header().is_empty() && !is_repeat() {
            self.write(page, record.header());
        }
        if is_wanted {
            self.write(page, record.text());
        }
    }

    fn write(&self, page: &mut Page<'_>, bytes: &[u8]) {
        let out = &mut page.sheet.text;
        if self.style != Style::Plain {
            let text = String::from_utf8_lossy(bytes);
            return text.lines().for_each(|line| {
                out.extend(format!("{}\n", escape_controls(&line.replace('\t', " "))).bytes())
            });
        }
        out.extend(bytes);
        out.extend((!bytes.ends_with(b"\n") && !bytes.ends_with(b"\r")).then_some(b'\n'));
    }
}
