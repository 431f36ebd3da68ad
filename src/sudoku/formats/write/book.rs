//! A book of puzzles to print, with the answers at the back.

use std::fmt;
use std::str::FromStr;

use super::book_rules;
use crate::runtime::{UnknownName, Verdict, parse_name};
use crate::sudoku::grid::Grid;
use crate::sudoku::logic::Rating;
use crate::sudoku::model::Puzzle;
use crate::text::canvas::Canvas;
use crate::text::pdf::{Alignment, Document, Position, Size, TextStyle, Weight};

// Lengths are in points. The margin leaves room for a binding.
const MARGIN: f32 = 50.0;
const GAP: f32 = 10.0;
const TITLE_LINE_HEIGHT: f32 = 40.0;
const MOST_TITLE_LINES: usize = 10;
const HEADING_HEIGHT: f32 = 28.0;
const CAPTION_HEIGHT: f32 = 14.0;
/// The part of a picture's width that is white at each side.
const PICTURE_RIM: f32 = 0.025;

const TITLE: TextStyle =
    TextStyle { size: 30.0, weight: Weight::Bold, alignment: Alignment::Centre };
const HEADING: TextStyle = TextStyle { size: 14.0, ..TITLE };
const SUBTITLE: TextStyle = TextStyle { weight: Weight::Regular, ..HEADING };
const PAGE_NUMBER: TextStyle = TextStyle { size: 9.0, ..SUBTITLE };
const PANEL_NAME: TextStyle =
    TextStyle { size: 10.0, weight: Weight::Bold, alignment: Alignment::Left };
const RULE: TextStyle = TextStyle { weight: Weight::Regular, ..PANEL_NAME };
const PANEL_NOTE: TextStyle = TextStyle { alignment: Alignment::Right, ..PAGE_NUMBER };

/// How many answers go on a page if all puzzles have plain rules and a side of at most 9.
const PLAIN_ANSWERS_PER_PAGE: usize = 12;
/// How many answers go on a page if some puzzle is larger, or has further rules.
const OTHER_ANSWERS_PER_PAGE: usize = 6;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
    /// 148 × 210 mm.
    A5,
    /// 5 × 8 inches.
    Inches5By8,
    /// 6 × 9 inches.
    Inches6By9,
    /// 7 × 10 inches.
    Inches7By10,
    /// 8 × 10 inches.
    Inches8By10,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[
        Self::A4,
        Self::Letter,
        Self::A5,
        Self::Inches5By8,
        Self::Inches6By9,
        Self::Inches7By10,
        Self::Inches8By10,
    ];

    /// Its name on the command line, from which it also parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
            Self::A5 => "a5",
            Self::Inches5By8 => "5x8",
            Self::Inches6By9 => "6x9",
            Self::Inches7By10 => "7x10",
            Self::Inches8By10 => "8x10",
        }
    }

    fn size(self) -> Size {
        match self {
            Self::A4 => Size { width: 595.28, height: 841.89 },
            Self::Letter => Size { width: 612.0, height: 792.0 },
            Self::A5 => Size { width: 419.53, height: 595.28 },
            Self::Inches5By8 => Size { width: 360.0, height: 576.0 },
            Self::Inches6By9 => Size { width: 432.0, height: 648.0 },
            Self::Inches7By10 => Size { width: 504.0, height: 720.0 },
            Self::Inches8By10 => Size { width: 576.0, height: 720.0 },
        }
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
    /// The puzzle, which is drawn with its rules.
    pub puzzle: Puzzle,
    /// The text after the puzzle's number. It is cut short if there is no room.
    pub title: Option<String>,
    /// The rating, which is shown above the puzzle.
    pub rating: Option<Rating>,
    /// The solution, which is shown at the back of the book.
    pub solution: Option<Grid>,
    /// Whether the puzzle is unique. The verdict is not printed, but lets a caller leave out a puzzle
    /// that is not unique.
    pub verdict: Verdict<()>,
}

impl BookEntry {
    /// An entry with a puzzle and nothing else.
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
    picture: Canvas,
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
        let mut document = Document::new(self.paper.size());
        if self.title.is_some() || entries.is_empty() {
            self.add_title_page(&mut document, entries.len());
        }
        self.add_rules(&mut document, entries);
        let first_puzzle_page = document.page_number();
        self.add_puzzles(&mut document, entries);
        self.add_answers(&mut document, entries, first_puzzle_page);
        document.finish(self.title.as_deref())
    }

    fn add_title_page(&self, document: &mut Document, puzzles: usize) {
        let paper = self.paper.size();
        let title = self.title.as_deref().unwrap_or_default();
        let room = paper.width - 2.0 * MARGIN;
        let mut place = Position { x: paper.width / 2.0, y: paper.height / 3.0 };
        for line in wrap(document, title, TITLE, room).iter().take(MOST_TITLE_LINES) {
            write_within(document, place, line, TITLE, room);
            place.y += TITLE_LINE_HEIGHT;
        }
        place.y += CAPTION_HEIGHT;
        let noun = if puzzles == 1 { "puzzle" } else { "puzzles" };
        document.write(place, &format!("{puzzles} {noun}"), SUBTITLE);
        document.end_page();
    }

    /// Explains the rules, unless all puzzles are plain.
    fn add_rules(&self, document: &mut Document, entries: &[BookEntry]) {
        let paper = self.paper.size();
        let mut lines = Vec::new();
        for sentence in book_rules::sentences(entries.iter().map(|entry| entry.puzzle.rules())) {
            lines.extend(wrap(document, &sentence, RULE, paper.width - 2.0 * MARGIN));
            lines.push(String::new());
        }
        lines.pop();
        let top = MARGIN + HEADING_HEIGHT + CAPTION_HEIGHT;
        for page in lines.chunks(((paper.height - top - MARGIN) / CAPTION_HEIGHT) as usize) {
            let mut place = Position { x: MARGIN, y: top };
            for line in page {
                document.write(place, line, RULE);
                place.y += CAPTION_HEIGHT;
            }
            self.add_page(document, "Rules", std::iter::empty(), 1);
        }
    }

    fn add_puzzles(&self, document: &mut Document, entries: &[BookEntry]) {
        let heading = self.title.as_deref().unwrap_or_default();
        let numbered: Vec<(usize, &BookEntry)> = (1..).zip(entries).collect();
        for page in numbered.chunks(self.per_page) {
            let panels = page.iter().map(|&(number, entry)| Panel::of_puzzle(number, entry));
            self.add_page(document, heading, panels, self.per_page);
        }
    }

    fn add_answers(
        &self,
        document: &mut Document,
        entries: &[BookEntry],
        first_puzzle_page: usize,
    ) {
        let are_plain = entries.iter().all(|entry| {
            let rules = entry.puzzle.rules();
            rules.is_plain() && rules.side() <= 9
        });
        let least_per_page =
            if are_plain { PLAIN_ANSWERS_PER_PAGE } else { OTHER_ANSWERS_PER_PAGE };
        let answers_per_page = self.per_page.max(least_per_page);
        let solved: Vec<(usize, &BookEntry)> =
            entries.iter().enumerate().filter(|(_, entry)| entry.solution.is_some()).collect();
        for page in solved.chunks(answers_per_page) {
            let panels = page.iter().map(|&(index, entry)| Panel {
                name: (index + 1).to_string(),
                note: format!("page {}", first_puzzle_page + index / self.per_page),
                picture: entry.puzzle.to_canvas(entry.solution.as_ref()),
            });
            self.add_page(document, "Answers", panels, answers_per_page);
        }
    }

    /// Lays some panels out on a page that is divided into this many slots.
    fn add_page(
        &self,
        document: &mut Document,
        heading: &str,
        panels: impl Iterator<Item = Panel>,
        slots: usize,
    ) {
        let paper = self.paper.size();
        let top = MARGIN + HEADING_HEIGHT;
        let body = Size { width: paper.width - 2.0 * MARGIN, height: paper.height - top - MARGIN };
        let head = Position { x: paper.width / 2.0, y: MARGIN + HEADING.size };
        write_within(document, head, heading, HEADING, body.width);
        let foot = Position { x: paper.width / 2.0, y: paper.height - 0.7 * MARGIN };
        document.write(foot, &document.page_number().to_string(), PAGE_NUMBER);

        let columns = best_columns(body, slots);
        let slot = slot_size(body, slots, columns);
        for (index, panel) in panels.enumerate() {
            let slot_corner = Position {
                x: MARGIN + slot.width * (index % columns) as f32,
                y: top + slot.height * (index / columns) as f32,
            };
            panel.draw(document, slot_corner, slot);
        }
        document.end_page();
    }
}

impl Panel {
    fn of_puzzle(number: usize, entry: &BookEntry) -> Self {
        let name = match &entry.title {
            Some(title) => format!("{number}. {title}"),
            None => number.to_string(),
        };
        let note = match entry.rating {
            Some(rating) => format!("{} {rating}", band_name(rating)).replace(">=", "≥ "),
            None => String::new(),
        };
        let no_solution = None;
        Self { name, note, picture: entry.puzzle.to_canvas(no_solution) }
    }

    fn draw(&self, document: &mut Document, slot_corner: Position, slot: Size) {
        let room = room_for_picture(slot);
        let size = Document::fitted_size(&self.picture, room);
        // Spare height is measured against a square, so that the captions of a row line up whatever
        // the shapes of their pictures.
        let spare_height = (room.height - size.height.max(room.width)).max(0.0);
        let x = slot_corner.x + (slot.width - size.width) / 2.0;
        let y = slot_corner.y + CAPTION_HEIGHT + spare_height / 3.0;
        document.draw(&self.picture, Position { x, y }, size.width);

        let rim = PICTURE_RIM * size.width;
        let left = Position { x: x + rim, y: y - 1.0 };
        let right = Position { x: x + size.width - rim, y: y - 1.0 };
        let note_width = document.width_of(&self.note, PANEL_NOTE);
        let room_for_name = size.width - 2.0 * rim - note_width - GAP;
        write_within(document, left, &self.name, PANEL_NAME, room_for_name);
        document.write(right, &self.note, PANEL_NOTE);
    }
}

/// The bands end before the direct steps, the naked and hidden sets, the chains, and the chains with branches.
fn band_name(rating: Rating) -> &'static str {
    match rating.least_tenths() {
        ..=16 => "Easy",
        17..=29 => "Medium",
        30..=64 => "Hard",
        65..=74 => "Expert",
        _ => "Extreme",
    }
}

/// The number of columns that makes a square picture largest. A tie goes to the fewest columns.
fn best_columns(body: Size, slots: usize) -> usize {
    let mut best = 1;
    let mut best_side = f32::NEG_INFINITY;
    for columns in 1..=slots {
        let room = room_for_picture(slot_size(body, slots, columns));
        let side = room.width.min(room.height);
        if side > best_side {
            best = columns;
            best_side = side;
        }
    }
    best
}

fn slot_size(body: Size, slots: usize, columns: usize) -> Size {
    let rows = slots.div_ceil(columns);
    Size { width: body.width / columns as f32, height: body.height / rows as f32 }
}

fn room_for_picture(slot: Size) -> Size {
    Size { width: slot.width - GAP, height: slot.height - GAP - CAPTION_HEIGHT }
}

/// Breaks a text between words, into lines that are at most `room` wide unless one word is wider.
fn wrap(document: &Document, text: &str, style: TextStyle, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        if let Some(line) = lines.last_mut() {
            let longer = format!("{line} {word}");
            if document.width_of(&longer, style) <= room {
                *line = longer;
                continue;
            }
        }
        lines.push(word.into());
    }
    lines
}

/// Writes a text, cut short with an ellipsis if it is wider than the room.
fn write_within(document: &mut Document, place: Position, text: &str, style: TextStyle, room: f32) {
    let mut shown = text.replace(char::is_control, " ");
    if document.width_of(&shown, style) > room {
        shown = cut_short(document, &shown, style, room);
    }
    document.write(place, &shown, style);
}

fn cut_short(document: &Document, text: &str, style: TextStyle, room: f32) -> String {
    let mut kept = String::new();
    let mut room_left = room - document.width_of("…", style);
    for character in text.chars() {
        room_left -= document.width_of(&character.to_string(), style);
        if room_left < 0.0 {
            break;
        }
        kept.push(character);
    }
    kept.push('…');
    kept
}
