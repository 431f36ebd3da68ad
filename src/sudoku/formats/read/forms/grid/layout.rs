//! Weighs the ways in which some rows could be a grid: as they are, or within labels, a title, a
//! frame or the empty rows of a spreadsheet.

use super::row::{Row, RowCell, RowKind, is_known};
use crate::sudoku::grid::Alphabet;
use crate::text::HeldLine;

/// A row that waits for its grid.
pub(super) struct PendingRow {
    pub line: u64,
    pub row: Row,
    /// Whether a blank line follows it.
    pub has_gap: bool,
    /// The line of the frame just above it, if there is one.
    pub frame_above: Vec<u8>,
    /// The words beside the row, and in the frames and comments that go with it.
    pub remarks: Vec<HeldLine>,
    /// Its bytes, after those of any frame above it, if they are kept.
    pub text: Vec<u8>,
}

/// A pending row, with the cells that one reading takes from it.
#[derive(Clone, Copy)]
pub(super) struct RowView<'a> {
    /// Its place among the pending rows.
    pub at: usize,
    pub cells: &'a [RowCell],
    pub kind: RowKind,
}

/// One reading of the first pending rows as a grid.
pub(super) struct Layout<'a> {
    pub rows: Vec<RowView<'a>>,
    /// The pending rows that it accounts for.
    pub used: usize,
    /// The place of a first row that is rather a title.
    pub title: Option<usize>,
    pub ambiguity: Option<Ambiguity>,
}

/// Why the rows of a grid could also be read in another way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ambiguity {
    /// An empty row at its top or bottom is taken for a row of the grid.
    EmptyEdge,
    /// Empty rows stand both above and below, and some belong to the grid.
    EitherEdge,
    /// Its first row or column counts upward.
    Labels,
    /// Two rows without givens stand where the lines of a frame would.
    Frame,
}

/// The rows that may belong to grids, and their usual width, which is never 0.
pub(super) fn view(pending: &[PendingRow]) -> (Vec<RowView<'_>>, usize) {
    let all_rows = pending.iter().map(|waiting| &waiting.row);
    let value_rows = Vec::from_iter(all_rows.filter(|row| row.kind == RowKind::Cells));
    let blanks = blanks_of(&value_rows);
    let usual_width = commonest_width(&value_rows, blanks);
    let is_padded = is_padded_nine(pending);
    let is_labelled = value_rows.len() > 2
        && is_label_sequence(value_rows[1..].iter().filter_map(|row| row.cells.first()));
    let width = if is_padded && !is_labelled {
        9
    } else {
        let first_width = pending.first().map(|first| cells_of(&first.row, blanks).len());
        usual_width.or(first_width).unwrap_or(9).max(1)
    };

    let is_blank = |mark: u8| {
        let mut cells = value_rows.iter().flat_map(|row| &row.cells);
        value_rows.is_empty() || cells.any(|cell| cell.text.as_bytes() == [mark])
    };
    let mut rows = Vec::new();
    for (at, PendingRow { row, .. }) in pending.iter().enumerate() {
        let mut cells = cells_of(row, blanks);
        let is_row = match row.kind {
            RowKind::Uniform(b' ') => blanks == Blanks::Spaces,
            RowKind::Uniform(mark) => cells.len() == width && is_blank(mark),
            RowKind::Cells | RowKind::Empty => true,
        };
        if !is_row {
            continue;
        }
        let ends_with_separator = cells.len() == width + 1 && cells[width].text.is_empty();
        if is_padded || (ends_with_separator && has_marks_for_blanks(pending)) {
            cells = &cells[..width.min(cells.len())];
        }
        rows.push(RowView { at, cells, kind: row.kind });
    }
    (rows, width)
}

/// How the blanks of some rows are written.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    /// As marks or as empty fields.
    Written,
    /// As spaces, so that only its place tells which cell a digit is in.
    Spaces,
}

fn blanks_of(value_rows: &[&Row]) -> Blanks {
    let has_two_readings =
        |row: &&Row| row.by_place.as_ref().is_some_and(|cells| cells.len() != row.cells.len());
    let is_ambiguous = value_rows.iter().any(has_two_readings);
    let is_square = value_rows.iter().all(|row| row.cells.len() == value_rows.len());
    let evenly_spaced = value_rows.iter().filter(|row| row.by_place.is_some()).count();
    if is_ambiguous && !is_square && 3 * evenly_spaced > 2 * value_rows.len() {
        Blanks::Spaces
    } else {
        Blanks::Written
    }
}

fn cells_of(row: &Row, blanks: Blanks) -> &[RowCell] {
    match &row.by_place {
        Some(cells) if blanks == Blanks::Spaces => cells,
        _ => &row.cells,
    }
}

/// The width that most rows have. A tie goes to 9.
fn commonest_width(rows: &[&Row], blanks: Blanks) -> Option<usize> {
    let widths = Vec::from_iter(rows.iter().map(|row| cells_of(row, blanks).len()));
    let frequency = |wanted: usize| widths.iter().filter(|&&width| width == wanted).count();
    widths.iter().copied().max_by_key(|&width| (frequency(width), width == 9))
}

/// Whether the rows are a 9×9 from a spreadsheet, with empty columns after it.
fn is_padded_nine(pending: &[PendingRow]) -> bool {
    pending.iter().all(|waiting| {
        let cells = &waiting.row.cells;
        cells.len() > 9
            && cells.len() == pending[0].row.cells.len()
            && cells[..9].iter().all(|cell| cell.text.len() <= 1)
            && cells[9..].iter().all(|cell| cell.text.is_empty())
    })
}

fn has_marks_for_blanks(pending: &[PendingRow]) -> bool {
    let is_mark = |cell: &RowCell| matches!(&*cell.text, "0" | ".");
    pending.iter().filter(|waiting| waiting.row.cells.iter().any(is_mark)).count() > 1
}

/// Letters count from here, so that no step of one leads from a small number to a letter.
const LETTER_LABELS: i32 = 1000;

/// The place of a number or a letter in a sequence of labels.
fn label(cell: &str) -> Option<i32> {
    match cell.as_bytes() {
        [letter @ (b'a'..=b'z' | b'A'..=b'Z')] => Some(LETTER_LABELS + i32::from(*letter)),
        _ => cell.parse::<u16>().ok().map(i32::from),
    }
}

/// Whether the cells count up or down. Letters may skip one, as many leave out I.
fn is_label_sequence<'a>(cells: impl IntoIterator<Item = &'a RowCell>) -> bool {
    let Some(labels) = cells.into_iter().map(|cell| label(&cell.text)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let steps = || labels.windows(2).map(|pair| (pair[0], pair[1] - pair[0]));
    let rises = steps().all(|(from, step)| step == 1 || (from > LETTER_LABELS && step == 2));
    let falls = steps().all(|(_, step)| step == -1);
    labels.len() > 1 && (rises || falls)
}

/// Whether a row numbers the columns, perhaps after a corner.
pub(super) fn is_header(row: &RowView<'_>) -> bool {
    let has_corner = row.cells.first().is_some_and(|cell| label(&cell.text).is_none());
    let labels = if has_corner { &row.cells[1..] } else { row.cells };
    labels.len() >= 4
        && is_label_sequence(labels)
        && matches!(&*labels[0].text, "0" | "1" | "A" | "a")
}

/// Whether most steps down the first column are by one.
pub(super) fn seems_labelled(rows: &[RowView<'_>]) -> bool {
    let steps = rows
        .windows(2)
        .filter(|pair| is_label_sequence(pair.iter().filter_map(|row| row.cells.first())));
    steps.count() + 4 >= rows.len().max(7) || rows.first().is_some_and(is_header)
}

/// The first grid of rows that end where a grid must. `separators` is how many empty rows stand
/// between two grids, if that is known. The readings are tried from the likeliest on.
pub(super) fn fit<'a>(
    rows: &[RowView<'a>],
    width: usize,
    separators: Option<usize>,
    alphabet: Option<Alphabet>,
) -> Option<Layout<'a>> {
    let leading = rows.iter().take_while(|row| row.kind == RowKind::Empty).count();
    let core = &rows[leading..];
    let first = core.first()?;
    let has_header = is_header(first);
    let is_title = first.cells.len() < 14
        && (first.cells.len() != width || first.cells.iter().any(|cell| !is_known(&cell.text)));
    let has_one_extra_row =
        core.iter().filter(|row| row.kind != RowKind::Empty).count() == width + 1;
    let top = if has_header { Top::Header } else { Top::NoHeader };
    let below_first = |margins| within_margins(&core[1..], width, margins, top);
    let below_title = || {
        let layout = below_first(Margins::NONE)?;
        Some(Layout { title: Some(first.at), ..layout })
    };

    if has_header
        && may_have_corner(core, width, alphabet)
        && let Some(layout) = [Margins::LEFT, Margins::BOTH].into_iter().find_map(below_first)
    {
        return Some(layout);
    }
    if has_header
        && has_one_extra_row
        && let Some(layout) = below_first(Margins::NONE)
    {
        return Some(layout);
    }
    if is_title
        && has_one_extra_row
        && let Some(layout) = below_title()
    {
        return Some(layout);
    }
    if let Some(layout) = plain(rows, leading, width, separators) {
        return Some(layout);
    }
    if has_header && let Some(layout) = below_first(Margins::NONE) {
        return Some(layout);
    }
    if is_title && let Some(layout) = below_title() {
        return Some(layout);
    }
    for margins in [Margins::LEFT, Margins::BOTH, Margins::RIGHT] {
        if let Some(layout) = within_margins(core, width, margins, Top::NoHeader) {
            return Some(layout);
        }
    }
    framed(core, width)
}

/// Whether the header in the first row may start with the corner above a column of labels. Many a
/// Latin square counts up along two edges, but no corner of labels holds the first value.
fn may_have_corner(rows: &[RowView<'_>], width: usize, alphabet: Option<Alphabet>) -> bool {
    let header = rows[0].cells;
    if header.len() != width {
        return true;
    }
    let starts_with_letter = |row: &RowView<'_>| {
        row.cells.first().is_some_and(|cell| label(&cell.text) > Some(LETTER_LABELS))
    };
    match &*header[0].text {
        "1" => false,
        "0" => alphabet != Some(Alphabet::Hex),
        "A" | "a" => !rows.get(1).is_some_and(starts_with_letter),
        _ => true,
    }
}

/// How many columns of labels or of nothing stand on either side of a grid.
#[derive(Clone, Copy, PartialEq)]
struct Margins {
    left: usize,
    right: usize,
}

impl Margins {
    const NONE: Self = Self { left: 0, right: 0 };
    const LEFT: Self = Self { left: 1, right: 0 };
    const RIGHT: Self = Self { left: 0, right: 1 };
    const BOTH: Self = Self { left: 1, right: 1 };
}

/// Whether a row of labels stands above a grid.
#[derive(Clone, Copy, PartialEq)]
enum Top {
    Header,
    NoHeader,
}

/// A grid in the first rows, between these margins.
fn within_margins<'a>(
    rows: &[RowView<'a>],
    width: usize,
    margins: Margins,
    top: Top,
) -> Option<Layout<'a>> {
    let Margins { left, right } = margins;
    let side = width.checked_sub(left + right).filter(|&side| side >= 4)?;
    let (grid, rest) = rows.split_at_checked(side)?;
    let is_margin = |column: usize| {
        let cells = || grid.iter().filter_map(|row| row.cells.get(column));
        grid.iter().all(|row| row.cells.len() == width)
            && (is_label_sequence(cells()) || cells().all(|cell| cell.text.is_empty()))
    };
    let has_margins = (left == 0 || is_margin(0)) && (right == 0 || is_margin(width - 1));
    // What follows is nothing, the labels again, or more grids of this kind.
    let repeats_header = top == Top::Header && rest.first().is_some_and(is_header);
    let is_followed_well =
        rest.len().is_multiple_of(side) || rest[0].kind == RowKind::Empty || repeats_header;
    if !has_margins || !is_followed_well {
        return None;
    }
    let has_footer = repeats_header && rest.len() == 1;
    let last = if has_footer { rest[0] } else { grid[side - 1] };
    let mut grid = grid.to_vec();
    let mut ambiguity = None;
    if margins != Margins::NONE {
        for row in &mut grid {
            row.cells = &row.cells[left..width - right];
        }
    } else if seems_labelled(&grid) {
        ambiguity = Some(Ambiguity::Labels);
    }
    Some(Layout { rows: grid, used: last.at + 1, title: None, ambiguity })
}

/// A grid of just these rows, of which the first `leading` are empty.
fn plain<'a>(
    rows: &[RowView<'a>],
    leading: usize,
    side: usize,
    separators: Option<usize>,
) -> Option<Layout<'a>> {
    let is_filled = |row: &RowView<'a>| row.kind != RowKind::Empty;
    let core = &rows[leading..];
    let end = core.iter().rposition(is_filled)? + 1;
    let filled = Vec::from_iter(core.iter().copied().filter(is_filled));
    if end > side && filled.len() == side {
        return layout_of(filled);
    }
    let length = core[..side.min(end)].iter().rposition(is_filled)? + 1;
    let trailing = core[length..].iter().take_while(|row| !is_filled(row)).count();
    let lacking = side - length;
    if lacking == 0 {
        let run = core.iter().take_while(|row| is_filled(row)).count();
        let is_followed_well =
            trailing > 0 || end.is_multiple_of(side) || (run > side && run.is_multiple_of(side));
        return if is_followed_well { layout_of(core[..side].to_vec()) } else { None };
    }

    // The rows that the grid lacks are among the empty ones above and below it.
    if leading + trailing < lacking {
        return None;
    }
    let known_above = separators.and_then(|separators| leading.checked_sub(separators));
    let known_above = known_above.filter(|&above| above <= lacking && lacking - above <= trailing);
    let has_one_reading =
        known_above.is_some() || leading == 0 || trailing == 0 || leading + trailing == lacking;
    let ambiguity = if has_one_reading { Ambiguity::EmptyEdge } else { Ambiguity::EitherEdge };
    let above = known_above.unwrap_or(leading.min(lacking));
    let layout = layout_of(rows[leading - above..][..side].to_vec())?;
    Some(Layout { ambiguity: Some(ambiguity), ..layout })
}

/// The layout of just these rows, with a doubt if some of them could be a frame or labels.
fn layout_of(rows: Vec<RowView<'_>>) -> Option<Layout<'_>> {
    let is_line =
        |row: &RowView<'_>| matches!(row.kind, RowKind::Uniform(b'-' | b'+' | b'_' | b'*'));
    let is_framed_band = |band: &[RowView<'_>]| {
        is_line(&band[0]) && is_line(&band[4]) && !band[1..4].iter().any(is_line)
    };
    let ambiguity = if rows.windows(5).any(is_framed_band) {
        Some(Ambiguity::Frame)
    } else if seems_labelled(&rows) {
        Some(Ambiguity::Labels)
    } else {
        None
    };
    let used = rows.last()?.at + 1;
    Some(Layout { rows, used, title: None, ambiguity })
}

/// A 9×9 whose frame is drawn with the mark of its blanks.
fn framed<'a>(rows: &[RowView<'a>], width: usize) -> Option<Layout<'a>> {
    if width != 9 {
        return None;
    }
    let is_line =
        |at: usize| rows.get(at).is_some_and(|row| matches!(row.kind, RowKind::Uniform(_)));
    // A frame may have a line above the first row, one below the last, both or neither.
    for (lines_above, height) in [(1, 13), (0, 11), (1, 12), (0, 12)] {
        let mut places_of_lines = (0..height).filter(|at| (at + 1 - lines_above) % 4 == 0);
        if rows.len().is_multiple_of(height) && places_of_lines.all(is_line) {
            let grid = (0..11).filter(|at| at % 4 != 3).map(|at| rows[lines_above + at]).collect();
            return Some(Layout {
                rows: grid,
                used: rows[height - 1].at + 1,
                title: None,
                ambiguity: None,
            });
        }
    }
    None
}
