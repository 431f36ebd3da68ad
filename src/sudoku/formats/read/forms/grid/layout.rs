//! Weighs the ways in which some rows could be a grid: as they are, or within labels, a title, a
//! frame or the empty rows of a spreadsheet.

use super::row::{Cells, Kind, Row, RowCell, is_known};
use crate::sudoku::grid::Alphabet;
use crate::text::HeldLine;

/// A row that waits for its grid.
pub(super) struct Pending {
    pub line: u64,
    pub row: Row,
    /// Whether a blank line follows it.
    pub has_gap: bool,
    /// The line of the frame just above it, if there is one.
    pub frame_above: Vec<u8>,
    /// The words beside it, and those of the frames and comments that go with it.
    pub remarks: Vec<HeldLine>,
    /// Its bytes, after those of any frame above it, if they are kept.
    pub text: Vec<u8>,
}

/// A row as one reading has it.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    /// Its place among the pending rows.
    pub at: usize,
    pub cells: &'a [RowCell],
    pub kind: Kind,
}

pub(super) struct Layout<'a> {
    pub rows: Vec<Seen<'a>>,
    /// The pending rows that it accounts for.
    pub used: usize,
    /// The place of a first row that is rather a title.
    pub title: Option<usize>,
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    /// An empty row at its top or bottom is taken for one of its own.
    EmptyEdge,
    /// Empty rows stand both above and below, and some are its own.
    EitherEdge,
    /// Its first row or column counts upward.
    Labels,
    /// Two rows without givens stand where the lines of a frame would.
    Frame,
}

/// The rows that may belong to grids, and their usual width, which is never 0.
pub(super) fn view(pending: &[Pending]) -> (Vec<Seen<'_>>, usize) {
    let with_cells = || pending.iter().map(|own| &own.row).filter(|row| row.kind == Kind::Cells);
    let is_uneven = with_cells()
        .any(|row| row.by_place.as_ref().is_some_and(|cells| cells.len() != row.cells.len()));
    let are_full = with_cells().all(|row| row.cells.len() == with_cells().count());
    let by_place = is_uneven
        && !are_full
        && 3 * with_cells().filter(|row| row.by_place.is_some()).count() > 2 * with_cells().count();
    let cells = |row: &'_ Row| -> usize {
        row.by_place.as_ref().filter(|_| by_place).unwrap_or(&row.cells).len()
    };
    let widths = Vec::from_iter(with_cells().map(cells));
    let usual = widths
        .iter()
        .copied()
        .max_by_key(|&own| (widths.iter().filter(|&&width| width == own).count(), own == 9));
    // A 9×9 from a spreadsheet may have empty columns after it.
    let is_padded = pending.iter().all(|own| {
        own.row.cells.len() > 9
            && own.row.cells.len() == pending[0].row.cells.len()
            && (0..).zip(&own.row.cells).all(|(at, cell)| cell.text.len() <= usize::from(at < 9))
    });
    let is_labelled = with_cells().count() > 2
        && counts_up(with_cells().skip(1).filter_map(|row| row.cells.first()));
    let width = if is_padded && !is_labelled {
        9
    } else {
        usual.or(pending.first().map(|own| cells(&own.row))).unwrap_or(9).max(1)
    };
    let is_blank = |mark: u8| {
        usual.is_none()
            || with_cells().flat_map(|row| &row.cells).any(|cell| cell.text.as_bytes() == [mark])
    };
    let seen = pending.iter().enumerate().filter_map(|(at, Pending { row, .. })| {
        let cells: &Cells = row.by_place.as_ref().filter(|_| by_place).unwrap_or(&row.cells);
        let is_row = match row.kind {
            Kind::Uniform(b' ') => by_place,
            Kind::Uniform(mark) => cells.len() == width && is_blank(mark),
            Kind::Cells | Kind::Empty => true,
        };
        let kept = if is_padded
            || cells.get(width..).is_some_and(|rest| {
                rest.len() == 1 && rest[0].text.is_empty() && has_marks_for_blanks(pending)
            }) {
            width
        } else {
            cells.len()
        };
        is_row.then(|| Seen { at, cells: &cells[..kept.min(cells.len())], kind: row.kind })
    });
    (seen.collect(), width)
}

fn has_marks_for_blanks(pending: &[Pending]) -> bool {
    let has_mark =
        |own: &&Pending| own.row.cells.iter().any(|cell| matches!(&*cell.text, "0" | "."));
    pending.iter().filter(has_mark).count() > 1
}

fn label(cell: &str) -> Option<i32> {
    match cell.as_bytes() {
        [letter @ (b'a'..=b'z' | b'A'..=b'Z')] => Some(1000 + i32::from(*letter)),
        _ => cell.parse::<u16>().ok().map(i32::from),
    }
}

/// Whether the cells count up or down. Letters may skip one, as many leave out I.
fn counts_up<'a>(cells: impl IntoIterator<Item = &'a RowCell>) -> bool {
    let Some(labels) = cells.into_iter().map(|cell| label(&cell.text)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let all = |test: fn(i32, i32) -> bool| labels.windows(2).all(|pair| test(pair[0], pair[1]));
    labels.len() > 1
        && (all(|a, b| b == a + 1 || (a > 1000 && b == a + 2)) || all(|a, b| b == a - 1))
}

/// Whether a row numbers the columns, perhaps after a corner.
pub(super) fn is_header(row: &Seen<'_>) -> bool {
    let has_corner = row.cells.first().is_some_and(|cell| label(&cell.text).is_none());
    let labels = &row.cells[usize::from(has_corner)..];
    labels.len() >= 4 && counts_up(labels) && matches!(&*labels[0].text, "0" | "1" | "A" | "a")
}

/// Whether most steps down the first column are by one.
pub(super) fn seems_labelled(rows: &[Seen<'_>]) -> bool {
    let steps =
        rows.windows(2).filter(|pair| counts_up(pair.iter().filter_map(|row| row.cells.first())));
    steps.count() + 4 >= rows.len().max(7) || rows.first().is_some_and(is_header)
}

/// The first grid of rows that end where a grid must. `separators` is how many empty rows stand
/// between two grids, if that is known.
pub(super) fn fit<'a>(
    rows: &[Seen<'a>],
    width: usize,
    separators: Option<usize>,
    alphabet: Option<Alphabet>,
) -> Option<Layout<'a>> {
    let leading = rows.iter().take_while(|row| row.kind == Kind::Empty).count();
    let core = &rows[leading..];
    let first = rows.get(leading)?;
    let has_header = is_header(first);
    let is_title = first.cells.len() < 14
        && (first.cells.len() != width || first.cells.iter().any(|cell| !is_known(&cell.text)));
    let filled = core.iter().filter(|row| row.kind != Kind::Empty).count();
    let below = |margins| within_margins(&core[1..], width, margins, has_header);
    let titled = |layout: Layout<'a>| Layout { title: Some(first.at), ..layout };
    // Many a Latin square counts up along two edges, but no corner of labels holds the first value.
    let starts_with_letter =
        |row: &Seen<'_>| row.cells.first().is_some_and(|cell| label(&cell.text) > Some(1000));
    let may_have_margin = first.cells.len() != width
        || match &*first.cells[0].text {
            "1" => false,
            "0" => alphabet != Some(Alphabet::Hex),
            "A" | "a" => !core.get(1).is_some_and(starts_with_letter),
            _ => true,
        };
    (has_header && may_have_margin)
        .then(|| below((1, 0)).or_else(|| below((1, 1))))
        .flatten()
        .or_else(|| (has_header && filled == width + 1).then(|| below((0, 0))).flatten())
        .or_else(|| (is_title && filled == width + 1).then(|| below((0, 0)).map(titled)).flatten())
        .or_else(|| plain(rows, leading, width, separators))
        .or_else(|| has_header.then(|| below((0, 0))).flatten())
        .or_else(|| is_title.then(|| below((0, 0)).map(titled)).flatten())
        .or_else(|| {
            [(1, 0), (1, 1), (0, 1)]
                .into_iter()
                .find_map(|margins| within_margins(core, width, margins, false))
        })
        .or_else(|| framed(core, width))
}

/// A grid with so many columns of labels or of nothing on its left and right.
fn within_margins<'a>(
    rows: &[Seen<'a>],
    width: usize,
    (left, right): (usize, usize),
    has_header: bool,
) -> Option<Layout<'a>> {
    let side = width.checked_sub(left + right).filter(|&side| side >= 4)?;
    let (own, rest) = rows.split_at_checked(side)?;
    let is_margin = |column: usize| {
        let cells = own.iter().filter_map(|row| row.cells.get(column));
        own.iter().all(|row| row.cells.len() == width)
            && (counts_up(cells.clone()) || cells.into_iter().all(|cell| cell.text.is_empty()))
    };
    // What follows is nothing, the labels again, or more grids of this kind.
    let footer = usize::from(has_header && rest.len() == 1 && is_header(&rest[0]));
    let is_followed_well = rest.len() == footer
        || rest[0].kind == Kind::Empty
        || rest.len().is_multiple_of(side)
        || (has_header && is_header(&rest[0]));
    let fits =
        is_followed_well && (left == 0 || is_margin(0)) && (right == 0 || is_margin(width - 1));
    let trimmed = |row: &Seen<'a>| Seen {
        cells: if left + right > 0 { &row.cells[left..width - right] } else { row.cells },
        ..*row
    };
    fits.then(|| Layout {
        rows: own.iter().map(trimmed).collect(),
        used: rows[side + footer - 1].at + 1,
        title: None,
        doubt: (left + right == 0 && seems_labelled(own)).then_some(Doubt::Labels),
    })
}

/// A grid of just these rows, of which the first `leading` are empty.
fn plain<'a>(
    rows: &[Seen<'a>],
    leading: usize,
    side: usize,
    separators: Option<usize>,
) -> Option<Layout<'a>> {
    let is_filled = |row: &&Seen<'a>| row.kind != Kind::Empty;
    let layout = |own: Vec<Seen<'a>>, doubt: Option<Doubt>| {
        let is_line = |row: &Seen<'_>| matches!(row.kind, Kind::Uniform(b'-' | b'+' | b'_' | b'*'));
        let is_framed = own
            .windows(5)
            .any(|band| is_line(&band[0]) && is_line(&band[4]) && !band[1..4].iter().any(is_line));
        let doubt = doubt
            .or(is_framed.then_some(Doubt::Frame))
            .or(seems_labelled(&own).then_some(Doubt::Labels));
        Some(Layout { used: own.last()?.at + 1, rows: own, title: None, doubt })
    };
    let core = &rows[leading..];
    let end = core.iter().rposition(|row| is_filled(&row))? + 1;
    if end > side && core.iter().filter(is_filled).count() == side {
        return layout(core.iter().filter(is_filled).copied().collect(), None);
    }
    let length = core[..side.min(end)].iter().rposition(|row| is_filled(&row))? + 1;
    let trailing = core[length..].iter().take_while(|row| !is_filled(row)).count();
    let lacking = side - length;
    if lacking == 0 {
        let run = core.iter().take_while(is_filled).count();
        let is_followed_well =
            trailing > 0 || end.is_multiple_of(side) || (run > side && run.is_multiple_of(side));
        return layout(core[..side].to_vec(), None).filter(|_| is_followed_well);
    }
    let (above, doubt) = match separators.and_then(|separators| leading.checked_sub(separators)) {
        _ if leading + trailing < lacking => return None,
        Some(above) if above <= lacking && lacking - above <= trailing => (above, Doubt::EmptyEdge),
        _ if leading == 0 || trailing == 0 || leading + trailing == lacking => {
            (leading.min(lacking), Doubt::EmptyEdge)
        }
        _ => (leading.min(lacking), Doubt::EitherEdge),
    };
    layout(rows[leading - above..][..side].to_vec(), Some(doubt))
}

/// A 9×9 whose frame is drawn with the mark of its blanks.
fn framed<'a>(rows: &[Seen<'a>], width: usize) -> Option<Layout<'a>> {
    let is_line = |at: usize| rows.get(at).is_some_and(|row| matches!(row.kind, Kind::Uniform(_)));
    let top = [(1, 13), (0, 11), (1, 12), (0, 12)].into_iter().find_map(|(top, length)| {
        let lines = (0..length).filter(|at| (at + 1 - top) % 4 == 0 || *at < top);
        (rows.len().is_multiple_of(length) && lines.into_iter().all(is_line))
            .then_some((top, length))
    });
    let (top, length) = top.filter(|_| width == 9)?;
    let own = (0..11).filter(|at| at % 4 != 3).map(|at| rows[top + at]).collect();
    Some(Layout { rows: own, used: rows[length - 1].at + 1, title: None, doubt: None })
}
