//! The XML of OpenSudoku. Any other XML is one error.

use quick_xml::events::{BytesStart, Event};

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::between::{LooseKind, Placement};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::judge::{ENTRIES, Entry, Finding, Kind, Place, text};
use crate::sudoku::formats::read::syntax::cells::holds_cells;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::schema::Schema;
use crate::text::{Line, ParseError, quoted};

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let text = start.text.trim_ascii();
    let is_tag = matches!(text, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
        && (text.contains(&b'>') || text.contains(&b'='));
    // A forum wraps a grid in a tag or two, which are prose.
    let is_wrapper =
        [&b"<pre"[..], b"<code", b"<br", b"<p>", b"<b>"].iter().any(|tag| text.starts_with(tag));
    let is_one = is_tag && !is_wrapper && context.dialect.format.is_none();
    if is_one { Some(Box::new(Xml::default())) } else { None }
}

#[derive(Default)]
struct Xml {
    /// Text that ends within a tag, and the line on which it starts.
    pending: Vec<u8>,
    line: u64,
    is_in_comment: bool,
    /// The name of the outermost element, once it has come.
    root: Option<Vec<u8>>,
    is_closed: bool,
}

const ROOT: &[u8] = b"opensudoku";

impl Form for Xml {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        if self.is_closed {
            return Ok(false);
        }
        if self.pending.is_empty() {
            self.line = line.number;
        }
        self.pending.extend(line.raw);
        if self.pending.len() > LONGEST_RECORD_MIB << 20 {
            return Err(line.error("a tag is never closed, and is past the limit of 1 MiB"));
        }
        let opened = memchr::memmem::rfind(line.text, b"<!--");
        let closed = memchr::memmem::rfind(line.text, b"-->");
        if opened != closed {
            self.is_in_comment = opened > closed;
        }
        if line.text.trim_ascii().ends_with(b">") && !self.is_in_comment {
            self.end(context);
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        let text = tidy::text(&tidy::plain(&std::mem::take(&mut self.pending)));
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        let mut start = 0;
        loop {
            let event = reader.read_event();
            let end = reader.buffer_position() as usize;
            let event_text = text.as_bytes().get(start..end).unwrap_or_default();
            let is_last = matches!(event, Ok(Event::Eof) | Err(_));
            let line = self.line;
            match self.entry(event, line, event_text, &mut context.dialect) {
                Some(mut entry) => {
                    if context.dialect.keeps_text {
                        entry.kept().append_text(&as_a_document(event_text));
                    }
                    context.push(entry, Placement::Part);
                }
                None if self.is_known() => judge_other_text(line, event_text, context),
                None => {}
            }
            if is_last {
                return;
            }
            self.line += event_text.iter().filter(|&&byte| byte == b'\n').count() as u64;
            start += event_text.len();
        }
    }
}

impl Xml {
    fn is_known(&self) -> bool {
        self.root.as_deref().is_none_or(|root| root == ROOT)
    }

    fn entry(
        &mut self,
        event: quick_xml::Result<Event<'_>>,
        line: u64,
        text: &[u8],
        dialect: &mut Dialect,
    ) -> Option<Entry> {
        let refuse = |cause: String| Some(Entry::invalid(ParseError::new(line, None, cause)));
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if self.root.is_none() => {
                let root = self.root.insert(tag.name().as_ref().as_bytes().to_ascii_lowercase());
                let cause = format!(
                    "this is XML with the root {}, but only OpenSudoku's XML can be read; export the puzzle as lines",
                    quoted(root)
                );
                if root == ROOT { None } else { refuse(cause) }
            }
            Ok(Event::End(tag)) if !holds_cells(text) => {
                if let Some(root) = &self.root
                    && tag.name().as_ref().as_bytes().eq_ignore_ascii_case(root)
                {
                    self.is_closed = true;
                }
                None
            }
            _ if !self.is_known() => None,
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == "game" => {
                match game(&tag, line, dialect) {
                    Ok(entry) => Some(entry),
                    Err(cause) => refuse(format!("the XML is damaged: {cause}")),
                }
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref().is_empty() => {
                refuse(format!("the XML is damaged: {} is no tag", quoted(text)))
            }
            Ok(Event::Comment(_) | Event::Eof) => None,
            Ok(_) if text.split(|byte| !byte.is_ascii_digit()).any(|run| run.len() > 30) => {
                refuse("these cells are not the data of a <game>".into())
            }
            Ok(_) => None,
            Err(error) => refuse(format!("the XML is damaged: {error}")),
        }
    }
}

/// One game as a document of its own, so that it reads back wherever a filter writes it.
fn as_a_document(tag: &[u8]) -> Vec<u8> {
    let end: &[u8] = if tag.ends_with(b"/>") { b"" } else { b"</game>" };
    [b"<opensudoku>", tag, end, b"</opensudoku>\n"].concat()
}

/// Other tags, their text and comments may speak of the games after them.
fn judge_other_text(number: u64, text: &[u8], context: &mut Context) {
    let mut words = [b"# ", text].concat();
    if text.starts_with(b"<") {
        for byte in &mut words {
            if b"<>\r\n".contains(byte) {
                *byte = b' ';
            }
        }
    }
    if !text::findings(&words, Place::Comment).is_empty() {
        context.add_loose(Line { number, text: &words, raw: &words }, LooseKind::Comment);
    }
}

fn game(tag: &BytesStart<'_>, line: u64, dialect: &mut Dialect) -> Result<Entry, quick_xml::Error> {
    let mut names = Vec::new();
    let mut fields = Vec::new();
    let mut has_entries = false;
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let name = attribute.key.as_ref();
        let mut value =
            attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?.into_owned();
        if name == "data"
            && let Some(saved) = SavedGame::parse(&value)
        {
            has_entries = saved.has_entries;
            value = saved.givens;
        }
        names.push(if name == "data" { "puzzle".into() } else { name.into() });
        fields.push(Some(value.into_bytes().into()));
    }
    let locate = |_: &[u8], fault: Fault| fault.on_line(line);
    let mut entry = Schema::new(names, dialect).read(line, &fields, dialect, locate);
    if has_entries {
        entry.add(Finding::of_key(ENTRIES, Kind::NoRule));
    }
    Ok(entry)
}

/// The cells as the program exports them: a line with a version, then `value|notes|editable|` each.
struct SavedGame {
    givens: String,
    has_entries: bool,
}

impl SavedGame {
    fn parse(data: &str) -> Option<Self> {
        let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
        let fields = Vec::from_iter(cells.trim().split_terminator('|'));
        let (cells, []) = fields.as_chunks() else { return None };
        let mut game = Self { givens: String::new(), has_entries: false };
        for &[value, notes, editable] in cells {
            if !notes.bytes().all(|byte| byte.is_ascii_digit() || b"-,".contains(&byte)) {
                return None;
            }
            match (value.as_bytes(), editable) {
                ([b'0'..=b'9'], "0") => game.givens.push_str(value),
                ([b'0'..=b'9'], "1") => game.givens.push('0'),
                _ => return None,
            }
            game.has_entries |= editable == "1" && value != "0";
        }
        Some(game)
    }
}
