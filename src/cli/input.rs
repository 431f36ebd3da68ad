//! Works out what each input argument is, and opens it.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use quadrille::cover::Format;
use quadrille::sudoku::{Reader, Record};
use quadrille::tiling::AnyFormat;
use quadrille::{ParseError, ReadError};

use super::args::{InputArgs, InputFormat};
use super::files::Place;
use super::model::Model;
use super::{flags, signals};

/// Far more than any file of one grid has.
const LARGEST_GRID_FILE: u64 = 16 << 20;

pub enum Source {
    Stdin,
    File(PathBuf),
    /// An argument that names no file.
    Typed(String),
}

pub enum Opened {
    Sudoku(Box<Reader<Input>>),
    Cover(Box<Result<Model, ParseError>>),
}

impl InputArgs {
    pub fn sources(&self) -> Vec<Source> {
        Source::all(&self.inputs)
    }

    /// Opens a source as what it holds. `consumed` follows the bytes that are read.
    pub fn open(&self, source: &Source, consumed: &Arc<AtomicU64>) -> Result<Opened> {
        if self.rules.named_rules().count() < self.rules.variant.len() {
            bail!(
                "--variant killer and jigsaw are for generate, as are thermo and the like; a puzzle brings its own cages, regions and lines"
            );
        }
        let stated = self.cover_format(source)?;
        if let Source::Typed(text) = source
            && stated.is_none()
            && !text.contains('\n')
        {
            self.refuse_a_missing_file(text)?;
        }
        let mut input = source.open(consumed)?;
        let mut format = stated;
        if stated.is_none()
            && self.from.is_none()
            && self.column.is_none()
            && self.rules.are_all_default()
        {
            let (detected, rewound) = AnyFormat::detect(input).with_context(|| source.name())?;
            format = detected;
            input = Box::new(rewound);
        }
        Ok(match format.map(|format| format.read(&mut input)) {
            Some(Ok(stated)) => {
                let model = Model::new(stated, &self.force, &self.forbid, self.fixed_by.as_deref())
                    .with_context(|| source.name())?;
                Opened::Cover(Ok(model).into())
            }
            Some(Err(ReadError::Parse(error))) => Opened::Cover(Err(error).into()),
            Some(Err(error)) => return Err(error).with_context(|| source.name()),
            None if !self.force.is_empty() || !self.forbid.is_empty() => {
                bail!(
                    "{} is read as Sudoku, but --force and --forbid are for exact covers",
                    source.name()
                )
            }
            None if self.fixed_by.is_some() => {
                bail!("{} is read as Sudoku, but --fixed-by is for exact covers", source.name())
            }
            None => {
                let mut reader = self.configure(Reader::new(input));
                if !source.is_terminal() {
                    reader = reader.look_ahead();
                }
                Opened::Sudoku(Box::new(reader))
            }
        })
    }

    /// The bytes of an argument that is a file or a typed grid.
    pub fn read_grid_argument(&self, argument: &Path) -> Result<Vec<u8>> {
        let source = Source::of(argument);
        if let Source::Typed(text) = &source
            && text.contains(|symbol: char| symbol.is_lowercase())
            && !text.contains('\n')
        {
            self.refuse_a_missing_file(text)?;
        }
        let mut bytes = Vec::new();
        let mut input = source.open(&Arc::default())?.take(LARGEST_GRID_FILE + 1);
        input.read_to_end(&mut bytes).with_context(|| source.name())?;
        ensure!(
            bytes.len() as u64 <= LARGEST_GRID_FILE,
            "{} is past the limit of {} MiB for one grid",
            source.name(),
            LARGEST_GRID_FILE >> 20
        );
        Ok(bytes)
    }

    /// The format of a source that is said to hold an exact cover rather than Sudoku.
    fn cover_format(&self, source: &Source) -> Result<Option<AnyFormat>> {
        let format = match (self.from, source) {
            (Some(InputFormat::Matrix), _) => {
                AnyFormat::Options(Format::Matrix { secondary: self.secondary.unwrap_or(0) })
            }
            _ if self.secondary.is_some() => bail!("--secondary applies only to --from matrix"),
            (Some(InputFormat::Orlib), _) => AnyFormat::Options(Format::Orlib),
            (Some(InputFormat::Scp), _) => AnyFormat::Options(Format::Scp),
            (Some(InputFormat::Rail), _) => AnyFormat::Options(Format::Rail),
            (Some(InputFormat::Dlx), _) => AnyFormat::Options(Format::Dlx),
            (Some(InputFormat::Tiles), _) => AnyFormat::Tiling,
            (None, Source::File(path)) => {
                match AnyFormat::from_file_name(&path.to_string_lossy()) {
                    None => return Ok(None),
                    Some(format) => format,
                }
            }
            _ => return Ok(None),
        };
        match source {
            Source::Typed(text) if !text.contains('\n') => bail!("there is no file {text:?}"),
            _ if !self.rules.variant.is_empty() || self.rules.boxes.is_some() => {
                bail!("{} is an exact cover, but --variant and --box are for Sudoku", source.name())
            }
            _ => Ok(Some(format)),
        }
    }

    fn refuse_a_missing_file(&self, text: &str) -> Result<()> {
        if !looks_like_a_puzzle(text) {
            let first = self.configure(Reader::new(text.as_bytes())).next().and_then(Result::ok);
            match first.as_ref().map(Record::puzzle) {
                Some(Ok(_)) => {}
                Some(Err(error)) if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                    let error = flags::in_error(error);
                    bail!("{text:?} is neither an existing file nor a puzzle ({})", error.cause())
                }
                _ => bail!("{text:?} is neither an existing file nor a puzzle, which has 81 cells"),
            }
        }
        Ok(())
    }

    fn configure<R: Read>(&self, mut reader: Reader<R>) -> Reader<R> {
        if let Some(format) = self.from.and_then(InputFormat::of_sudoku) {
            reader = reader.format(format);
        }
        if let Some(column) = &self.column {
            reader = reader.column(column);
        }
        if let Some(alphabet) = self.rules.alphabet {
            reader = reader.alphabet(alphabet.into());
        }
        if let Some((rows, columns)) = self.rules.boxes {
            reader = reader.boxes(rows, columns);
        }
        for variant in self.rules.named_rules() {
            reader = reader.variant(variant);
        }
        for name in &self.ignore {
            reader = reader.ignore(name);
        }
        if self.keeps_text { reader.keep_text() } else { reader }
    }
}

/// Whether a faulty argument is better answered as an `invalid` record than as a missing file.
fn looks_like_a_puzzle(text: &str) -> bool {
    let cells = text.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    (cells >= 60 && !text.contains('/'))
        || text.starts_with(['{', '['])
        || text.contains("://")
        || (text.starts_with('.') && text.contains('~') && !text.contains('/'))
}

impl Source {
    pub fn all(arguments: &[PathBuf]) -> Vec<Self> {
        if arguments.is_empty() {
            return vec![Self::Stdin];
        }
        arguments.iter().map(|argument| Self::of(argument)).collect()
    }

    pub fn of(argument: &Path) -> Self {
        let is_absent = |error: io::Error| {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
        };
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if argument.symlink_metadata().is_err_and(is_absent) => {
                Self::Typed(text.to_owned())
            }
            _ => Self::File(argument.to_owned()),
        }
    }

    /// How output and messages refer to it.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path) => path.display().to_string(),
            Self::Typed(_) => "argument".into(),
        }
    }

    pub fn is_at(&self, place: Place<'_>) -> bool {
        match self {
            Self::Stdin => place.is_same_file(Place::Stdin),
            Self::File(path) => place.is_same_file(Place::Path(path)),
            Self::Typed(text) => matches!(place, Place::Path(path) if path == Path::new(text)),
        }
    }

    /// Whether a person types it, and waits for each answer.
    fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdin) && io::stdin().is_terminal()
    }

    /// Its size in bytes, if that is known beforehand.
    pub fn size(&self) -> Option<u64> {
        match self {
            Self::Stdin => None,
            Self::File(path) => {
                let metadata = path.metadata().ok()?;
                metadata.is_file().then_some(metadata.len())
            }
            Self::Typed(text) => Some(text.len() as u64),
        }
    }

    pub fn open(&self, consumed: &Arc<AtomicU64>) -> Result<Input> {
        let bytes: Input = match self {
            Self::Stdin => {
                enlarge_pipe();
                Box::new(io::stdin())
            }
            Self::File(path) if path.is_dir() => {
                bail!("{} is a folder; name the files in it", path.display())
            }
            Self::File(path) => {
                // Opening a named pipe waits for its writer.
                let file = signals::while_waiting(|| File::open(path));
                Box::new(file.with_context(|| format!("cannot open {}", path.display()))?)
            }
            Self::Typed(text) => Box::new(Cursor::new(text.clone())),
        };
        Ok(Box::new(CountingReader { bytes, consumed: Arc::clone(consumed) }))
    }
}

/// The bytes of an open source.
pub type Input = Box<dyn Read + Send>;

/// Counts the bytes, and gives way to a signal.
struct CountingReader {
    bytes: Input,
    consumed: Arc<AtomicU64>,
}

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if signals::cancel().is_cancelled() {
            return Err(io::Error::other("reading was interrupted"));
        }
        let count = signals::while_waiting(|| self.bytes.read(buffer))?;
        self.consumed.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// A larger pipe wakes its reader and its writer less often, and delivers batches that fill the vector lanes.
fn enlarge_pipe() {
    // It fails if standard input is no pipe, which does no harm.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
}
