//! The items of a list or an object, whether they are in the text or in its tail.

use std::borrow::Cow;
use std::io;

use super::spool::{SpoolReader, SpoolWriter};
use crate::sudoku::formats::read::syntax::brackets::{self, BROKEN, Member};

pub(super) struct Item<'a> {
    pub key: Option<Cow<'a, [u8]>>,
    pub value: Cow<'a, [u8]>,
    /// The line on which it starts, which is known only for an item of the tail.
    pub line: Option<u64>,
}

pub(super) struct Items<'a> {
    head: std::vec::IntoIter<Member<'a>>,
    tail: Option<SpoolReader>,
    has_keys: bool,
}

impl<'a> Items<'a> {
    pub fn new(head: Vec<Member<'a>>, tail: Option<SpoolWriter>) -> io::Result<Self> {
        let has_keys = head.first().is_some_and(|first| first.key.is_some());
        let tail = tail.map(SpoolWriter::into_reader).transpose()?;
        Ok(Self { head: head.into_iter(), tail, has_keys })
    }

    pub fn next(&mut self) -> io::Result<Option<Item<'a>>> {
        if let Some(Member { key, value }) = self.head.next() {
            return Ok(Some(Item { key: key.map(Cow::from), value: value.into(), line: None }));
        }
        let Some(tail) = &mut self.tail else { return Ok(None) };
        let Some(mut spooled) = tail.pop()? else { return Ok(None) };
        if !self.has_keys {
            let value = spooled.texts.swap_remove(0).into();
            return Ok(Some(Item { key: None, value, line: Some(spooled.line) }));
        }
        let list = [b"[", &spooled.texts[0][..], b"]"].concat();
        let mut item = Item { key: None, value: vec![BROKEN].into(), line: Some(spooled.line) };
        if let Some([only]) = brackets::members(&list).as_deref() {
            item.key = only.key.map(|key| key.to_vec().into());
            item.value = only.value.to_vec().into();
        }
        Ok(Some(item))
    }
}
