//! The XML of OpenSudoku. Any other XML is one error.

use quick_xml::events::{BytesStart, Event};

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::prose::Next;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::holds_cells;
use crate::sudoku::formats::read::values::entry::Schema;
use crate::text::{Line, ParseError, quoted};

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let text = start.text.trim_ascii();
    let is_tag = matches!(text, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
        && (text.contains(&b'>') || text.contains(&b'='));
    // A forum wraps a grid in a tag or two, which are prose.
    let is_wrapper =
        [&b"<pre"[..], b"<code", b"<br", b"<p>", b"<b>"].iter().any(|tag| text.starts_with(tag));
    let is_one = is_tag && !is_wrapper && context.dialect.format.is_none();
    is_one.then(|| {
        context.settle_prose(Next::Block);
        context.refuse_note();
        Box::new(Xml::default()) as _
    })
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
        } else if self.pending.is_empty() {
            self.line = line.number;
        }
        self.pending.extend(line.raw);
        if self.pending.len() > LONGEST_RECORD_MIB << 20 {
            return Err(line.error("a tag is never closed, and is past the limit of 1 MiB"));
        }
        let [opened, closed] =
            ["<!--", "-->"].map(|mark| memchr::memmem::rfind(line.text, mark.as_bytes()));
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
        (reader.config_mut().check_end_names, reader.config_mut().allow_unmatched_ends) =
            (false, true);
        let mut start = 0;
        loop {
            let event = reader.read_event();
            let own =
                text.as_bytes().get(start..reader.buffer_position() as usize).unwrap_or_default();
            let (is_last, line) = (matches!(event, Ok(Event::Eof) | Err(_)), self.line);
            if let Some(mut record) = self.record(event, line, own, &mut context.dialect) {
                if context.dialect.keeps_text {
                    record.extras().text = own.to_vec();
                }
                context.push(record);
            }
            if is_last {
                return;
            }
            self.line += own.iter().filter(|&&byte| byte == b'\n').count() as u64;
            start += own.len();
        }
    }
}

impl Xml {
    fn record(
        &mut self,
        event: quick_xml::Result<Event<'_>>,
        line: u64,
        text: &[u8],
        dialect: &mut Dialect,
    ) -> Option<Record> {
        let refuse = |cause: String| Some(Record::invalid(ParseError::new(line, None, cause)));
        let is_known = self.root.as_deref().is_none_or(|root| root == ROOT);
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
                self.is_closed |= self
                    .root
                    .as_ref()
                    .is_some_and(|root| tag.name().as_ref().as_bytes().eq_ignore_ascii_case(root));
                None
            }
            _ if !is_known => None,
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == "game" => {
                game(&tag, line, dialect)
                    .map_or_else(|cause| refuse(format!("the XML is damaged: {cause}")), Some)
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

fn game(
    tag: &BytesStart<'_>,
    line: u64,
    dialect: &mut Dialect,
) -> Result<Record, quick_xml::Error> {
    let (mut names, mut fields) = (Vec::new(), Vec::new());
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let name = attribute.key.as_ref();
        names.push(if name == "data" { "puzzle".into() } else { name.into() });
        fields.push(Some(
            attribute
                .normalized_value(quick_xml::XmlVersion::Implicit1_0)?
                .into_owned()
                .into_bytes()
                .into(),
        ));
    }
    Ok(Schema::new(names, dialect)
        .read(line, &fields, dialect, |_, fault| ParseError::new(line, None, fault.cause)))
}
