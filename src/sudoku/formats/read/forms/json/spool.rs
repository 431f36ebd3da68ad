//! A queue of byte strings that goes to a temporary file once it is large.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

#[cfg(not(target_family = "wasm"))]
type Store = tempfile::SpooledTempFile;

#[cfg(not(target_family = "wasm"))]
fn new_store() -> Store {
    const HELD_BYTES: usize = 1 << 20;
    Store::new(HELD_BYTES)
}

/// A browser has no files, and holds the whole input anyway.
#[cfg(target_family = "wasm")]
type Store = io::Cursor<Vec<u8>>;

#[cfg(target_family = "wasm")]
fn new_store() -> Store {
    Store::default()
}

/// What is put aside from one line: its number, and some texts.
pub(super) struct SpooledItem {
    pub line: u64,
    pub texts: Vec<Vec<u8>>,
}

pub(super) struct SpoolWriter {
    store: BufWriter<Store>,
    length: usize,
}

impl SpoolWriter {
    pub fn new() -> Self {
        Self { store: BufWriter::new(new_store()), length: 0 }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, line: u64, texts: &[&[u8]]) -> io::Result<()> {
        self.length += 1;
        self.store.write_all(&line.to_le_bytes())?;
        self.store.write_all(&(texts.len() as u64).to_le_bytes())?;
        for text in texts {
            self.store.write_all(&(text.len() as u64).to_le_bytes())?;
            self.store.write_all(text)?;
        }
        Ok(())
    }

    pub fn into_reader(self) -> io::Result<SpoolReader> {
        let mut store = self.store.into_inner()?;
        store.rewind()?;
        Ok(SpoolReader { store: BufReader::new(store), left: self.length })
    }
}

pub(super) struct SpoolReader {
    store: BufReader<Store>,
    left: usize,
}

impl SpoolReader {
    pub fn pop(&mut self) -> io::Result<Option<SpooledItem>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        let line = self.number()?;
        let mut texts = Vec::new();
        for _ in 0..self.number()? {
            let mut text = vec![0; self.number()? as usize];
            self.store.read_exact(&mut text)?;
            texts.push(text);
        }
        Ok(Some(SpooledItem { line, texts }))
    }

    fn number(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.store.read_exact(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }
}
