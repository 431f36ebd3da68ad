//! Rewrites a regular expression with only the constructs that ISS reads correctly.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

/// A pattern for the same lines of values from 1 to `side`, which is at most 9. It has only digits,
/// `.`, lists in brackets, groups, `|` and counts. `None` if there is no such pattern, as where no
/// line matches.
pub(super) fn plain(pattern: &str, side: usize) -> Option<String> {
    let hir = ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()?;
    let writer = Writer { values: Vec::from_iter((b'1'..).take(side)) };
    match writer.piece(&hir, Place { is_first: true, is_last: true }) {
        Ok(Some(piece)) if !piece.text.is_empty() => Some(piece.text),
        _ => None,
    }
}

/// The pattern has an assertion other than `^` at its very start or `$` at its very end.
struct Unsupported;

/// Whether a part of a pattern is always at the start of the line, or at its end.
#[derive(Clone, Copy)]
struct Place {
    is_first: bool,
    is_last: bool,
}

/// A rewritten part of a pattern. The default matches just the empty line.
#[derive(Default)]
struct Piece {
    text: String,
    /// Whether a count may follow the text without brackets.
    is_atom: bool,
    /// Whether the text has a count without an upper bound.
    has_loop: bool,
}

/// A piece, or `None` if nothing matches.
type Written = Result<Option<Piece>, Unsupported>;

struct Writer {
    /// The symbol of each value.
    values: Vec<u8>,
}

impl Writer {
    fn piece(&self, hir: &Hir, place: Place) -> Written {
        match hir.kind() {
            HirKind::Empty => Ok(Some(Piece::default())),
            HirKind::Look(Look::Start) if place.is_first => Ok(Some(Piece::default())),
            HirKind::Look(Look::End) if place.is_last => Ok(Some(Piece::default())),
            HirKind::Look(_) => Err(Unsupported),
            HirKind::Literal(literal) => Ok(self.literal(&literal.0)),
            HirKind::Class(class) => Ok(self.class(class)),
            HirKind::Capture(capture) => self.piece(&capture.sub, place),
            HirKind::Concat(parts) => self.sequence(parts, place),
            HirKind::Alternation(branches) => self.choice(branches, place),
            HirKind::Repetition(repetition) => self.repetition(repetition),
        }
    }

    fn literal(&self, symbols: &[u8]) -> Option<Piece> {
        if !symbols.iter().all(|symbol| self.values.contains(symbol)) {
            return None;
        }
        let text = String::from_iter(symbols.iter().copied().map(char::from));
        Some(Piece { text, is_atom: symbols.len() == 1, has_loop: false })
    }

    fn class(&self, class: &Class) -> Option<Piece> {
        let has = |symbol: u8| match class {
            Class::Bytes(class) => {
                class.iter().any(|range| (range.start()..=range.end()).contains(&symbol))
            }
            Class::Unicode(class) => {
                class.iter().any(|range| (range.start()..=range.end()).contains(&symbol.into()))
            }
        };
        let members = self.values.iter().copied().filter(|&symbol| has(symbol));
        let members = String::from_iter(members.map(char::from));
        let text = match members.len() {
            0 => return None,
            1 => members,
            count if count == self.values.len() => ".".into(),
            _ => format!("[{members}]"),
        };
        Some(Piece { text, is_atom: true, has_loop: false })
    }

    fn sequence(&self, parts: &[Hir], place: Place) -> Written {
        let mut whole = Piece::default();
        for (index, part) in parts.iter().enumerate() {
            let is_first = place.is_first && index == 0;
            let is_last = place.is_last && index == parts.len() - 1;
            let Some(piece) = self.piece(part, Place { is_first, is_last })? else {
                return Ok(None);
            };
            whole.text += &piece.text;
            whole.has_loop |= piece.has_loop;
        }
        Ok(Some(whole))
    }

    fn choice(&self, branches: &[Hir], place: Place) -> Written {
        let mut pieces = Vec::new();
        for branch in branches {
            if let Some(piece) = self.piece(branch, place)? {
                pieces.push(piece);
            }
        }
        let has_loop = pieces.iter().any(|piece| piece.has_loop);
        let may_be_empty = pieces.iter().any(|piece| piece.text.is_empty());
        let mut texts = Vec::from_iter(pieces.iter().map(|piece| piece.text.as_str()));
        texts.retain(|text| !text.is_empty());
        if texts.is_empty() {
            return Ok(if may_be_empty { Some(Piece::default()) } else { None });
        }
        if may_be_empty {
            texts.push("");
        }
        Ok(Some(Piece { text: format!("({})", texts.join("|")), is_atom: true, has_loop }))
    }

    fn repetition(&self, repetition: &Repetition) -> Written {
        let Repetition { min, max, ref sub, .. } = *repetition;
        let Some(piece) = self.piece(sub, Place { is_first: false, is_last: false })? else {
            return Ok(if min == 0 { Some(Piece::default()) } else { None });
        };
        if piece.text.is_empty() {
            return Ok(Some(piece));
        }
        let atom = if piece.is_atom { piece.text.clone() } else { format!("({})", piece.text) };
        let text = if piece.has_loop {
            // ISS skips a group by a jump to its end, from where it may enter a loop of the group.
            // An empty branch skips it safely.
            let copies = |count: u32| piece.text.repeat(count as usize);
            match (min, max) {
                (0, None) => format!("({atom}+|)"),
                (_, None) => format!("{}{atom}+", copies(min - 1)),
                (_, Some(max)) => {
                    copies(min) + &format!("({}|)", piece.text).repeat((max - min) as usize)
                }
            }
        } else {
            atom + &quantifier(min, max)
        };
        Ok(Some(Piece { text, is_atom: false, has_loop: piece.has_loop || max.is_none() }))
    }
}

fn quantifier(min: u32, max: Option<u32>) -> String {
    match (min, max) {
        (0, Some(1)) => "?".into(),
        (0, None) => "*".into(),
        (1, None) => "+".into(),
        (_, None) => format!("{{{min},}}"),
        (_, Some(max)) if max == min => format!("{{{min}}}"),
        (_, Some(max)) => format!("{{{min},{max}}}"),
    }
}
