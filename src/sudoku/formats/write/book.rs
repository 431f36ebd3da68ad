//! A book of puzzles to print, with the answers at the back.

use std::fmt;
use std::str::FromStr;

use crate::runtime::{UnknownName, Verdict, parse_name};
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::Rating;
use crate::sudoku::model::Puzzle;
use crate::text::pdf::{Document, Pen};

// In points. The margin leaves room for a binding.
const MARGIN: f32 = 50.0;
const GAP: f32 = 10.0;
const TITLE_LINE_HEIGHT: f32 = 40.0;
const MOST_TITLE_LINES: usize = 10;
const HEADING_HEIGHT: f32 = 28.0;
const CAPTION_HEIGHT: f32 = 14.0;
/// The part of a picture's width that is white at each side.
const PICTURE_RIM: f32 = 0.025;

const TITLE: Pen = Pen { size: 30.0, is_bold: true, anchor: 0.5 };
const HEADING: Pen = Pen { size: 14.0, ..TITLE };
const NOTE: Pen = Pen { size: 9.0, is_bold: false, anchor: 0.5 };
const NAME: Pen = Pen { size: 10.0, is_bold: true, anchor: 0.0 };

/// Answers to a page, where all are small and plain, and where not.
const PLAIN_ANSWERS: usize = 12;
const OTHER_ANSWERS: usize = 6;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        ["a4", "letter"][self as usize]
    }

    fn points(self) -> (f32, f32) {
        [(595.28, 841.89), (612.0, 792.0)][self as usize]
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Paper {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

/// One puzzle of a [`Book`], and what is printed with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BookEntry {
    /// It is drawn with its rules.
    pub puzzle: Puzzle,
    /// What follows its number. It is cut short if there is no room.
    pub title: Option<String>,
    /// Shown above it.
    pub rating: Option<Rating>,
    /// Shown at the back.
    pub solution: Option<Grid>,
    /// It is not printed, but a puzzle that is not unique should not be either.
    pub verdict: Verdict<()>,
}

impl BookEntry {
    /// The puzzle alone.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, title: None, rating: None, solution: None, verdict: Verdict::Unknown }
    }
}

/// The form of a book of puzzles. It needs the feature `pdf`.
///
/// ```
/// use quadrille::sudoku::{Book, BookEntry, Paper};
///
/// let mut entry = BookEntry::new("1..4.4.........3".parse()?);
/// entry.solution = entry.puzzle.solve();
/// let pdf = Book::new().title("Small ones").paper(Paper::Letter).per_page(6).to_pdf(&[entry]);
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), quadrille::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    title: Option<String>,
    paper: Paper,
    per_page: usize,
}

impl Default for Book {
    fn default() -> Self {
        Self { title: None, paper: Paper::A4, per_page: 4 }
    }
}

/// A picture with a name at its top left, and a note at its top right.
struct Panel {
    name: String,
    note: String,
    svg: String,
}

impl Book {
    /// The most puzzles that fit on a page.
    pub const MOST_PER_PAGE: usize = 24;

    /// Four puzzles to a page of A4, without a title.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the book a title, on a page of its own and over the puzzles.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Chooses the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on a page: at least one, and no more than [fit](Self::MOST_PER_PAGE).
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: puzzles.clamp(1, Self::MOST_PER_PAGE), ..self }
    }

    /// Whether a title would be printed as it is. Latin, Greek and Cyrillic are; a character of most
    /// other scripts becomes a question mark.
    pub fn can_print(title: &str) -> bool {
        Document::can_show(title)
    }

    /// The PDF of these puzzles, numbered from 1. The same book always has the same bytes.
    pub fn to_pdf(&self, entries: &[BookEntry]) -> Vec<u8> {
        let mut document = Document::new(self.paper.points());
        if self.title.is_some() || entries.is_empty() {
            self.title_page(&mut document, entries.len());
        }
        let first_page = document.page_number();
        let numbered = Vec::from_iter(entries.iter().enumerate());
        for page in numbered.chunks(self.per_page) {
            let panel = |&(index, entry): &(usize, &BookEntry)| Panel {
                name: entry
                    .title
                    .iter()
                    .fold((index + 1).to_string(), |number, title| format!("{number}. {title}")),
                note: entry
                    .rating
                    .map(|rating| format!("Rating {rating}").replace(">=", "≥ "))
                    .unwrap_or_default(),
                svg: entry.puzzle.to_svg(None),
            };
            self.page(
                &mut document,
                self.title.as_deref().unwrap_or_default(),
                page.iter().map(panel),
                self.per_page,
            );
        }
        let is_plain = entries
            .iter()
            .all(|entry| entry.puzzle.rules().is_plain() && entry.puzzle.rules().side() <= 9);
        let per_page = self.per_page.max(if is_plain { PLAIN_ANSWERS } else { OTHER_ANSWERS });
        for page in Vec::from_iter(numbered.into_iter().filter(|own| own.1.solution.is_some()))
            .chunks(per_page)
        {
            let panel = |&(index, entry): &(usize, &BookEntry)| Panel {
                name: (index + 1).to_string(),
                note: format!("page {}", first_page + index / self.per_page),
                svg: entry.puzzle.to_svg(entry.solution.as_ref()),
            };
            self.page(&mut document, "Answers", page.iter().map(panel), per_page);
        }
        document.finish(self.title.as_deref())
    }

    fn title_page(&self, document: &mut Document, puzzles: usize) {
        let (width, height) = self.paper.points();
        let title = self.title.as_deref().unwrap_or_default();
        let room = width - 2.0 * MARGIN;
        let mut lines: Vec<String> = Vec::new();
        for word in title.split_whitespace() {
            match lines.last_mut() {
                Some(line) if document.width_of(&format!("{line} {word}"), TITLE) <= room => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        let mut y = height / 3.0;
        for line in lines.iter().take(MOST_TITLE_LINES) {
            write_within(document, (width / 2.0, y), line, TITLE, room);
            y += TITLE_LINE_HEIGHT;
        }
        let count = format!("{puzzles} puzzle{}", if puzzles == 1 { "" } else { "s" });
        document.write(
            (width / 2.0, y + CAPTION_HEIGHT),
            &count,
            Pen { is_bold: false, ..HEADING },
        );
        document.end_page();
    }

    /// Lays some panels out on a page that has room for `places`.
    fn page(
        &self,
        document: &mut Document,
        heading: &str,
        panels: impl Iterator<Item = Panel>,
        places: usize,
    ) {
        let (width, height) = self.paper.points();
        let top = MARGIN + HEADING_HEIGHT;
        let across = width - 2.0 * MARGIN;
        write_within(document, (width / 2.0, MARGIN + HEADING.size), heading, HEADING, across);
        document.write(
            (width / 2.0, height - 0.7 * MARGIN),
            &document.page_number().to_string(),
            NOTE,
        );

        let slot = |columns: usize| {
            (across / columns as f32, (height - top - MARGIN) / places.div_ceil(columns) as f32)
        };
        let room = |columns| (slot(columns).0 - GAP, slot(columns).1 - GAP - CAPTION_HEIGHT);
        let side = |&columns: &usize| room(columns).0.min(room(columns).1);
        let columns = (1..=places).rev().max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1);
        let slot = slot(columns);
        let room = room(columns);
        for (place, Panel { name, note, svg }) in panels.enumerate() {
            let size = Document::fitted(&svg, room);
            let x = MARGIN + slot.0 * (place % columns) as f32 + (slot.0 - size.0) / 2.0;
            // Spare room goes around a square, so that captions line up whatever is under them.
            let y = top
                + slot.1 * (place / columns) as f32
                + CAPTION_HEIGHT
                + (room.1 - size.1.max(room.0)).max(0.0) / 3.0;
            document.draw(&svg, (x, y), size.0);
            let rim = PICTURE_RIM * size.0;
            let baseline = y - 1.0;
            let left_over = size.0 - 2.0 * rim - document.width_of(&note, NOTE) - GAP;
            write_within(document, (x + rim, baseline), &name, NAME, left_over);
            document.write((x + size.0 - rim, baseline), &note, Pen { anchor: 1.0, ..NOTE });
        }
        document.end_page();
    }
}

/// Cuts a text short where it would be wider than the room.
fn write_within(document: &mut Document, place: (f32, f32), text: &str, pen: Pen, room: f32) {
    let mut shown = text.replace(char::is_control, " ");
    if document.width_of(&shown, pen) > room {
        let mut left = room - document.width_of("…", pen);
        let fits = |own: &char| {
            left -= document.width_of(own.encode_utf8(&mut [0; 4]), pen);
            left >= 0.0
        };
        shown = shown.chars().take_while(fits).chain(['…']).collect();
    }
    document.write(place, &shown, pen);
}
