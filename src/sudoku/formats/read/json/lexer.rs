//! Tokens, a byte at a time.

use serde_json::Value;

use crate::sudoku::formats::read::tidy;

pub(super) enum Token {
    /// Whether it follows a name directly, as in `int[]` or `array(`.
    Open {
        is_brace: bool,
        is_named: bool,
    },
    Close,
    Comma,
    Colon,
    /// A string in quotes.
    Text(String),
    /// A number, a constant, or a name.
    Word(Value),
    /// The line ended within a string.
    Unterminated,
}

#[derive(Default)]
pub(super) struct Lexer {
    state: State,
    pending: Vec<u8>,
    follows_name: bool,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Between,
    Quoted {
        quote: u8,
        is_escaped: bool,
    },
    Comment,
}

impl Lexer {
    pub fn push(&mut self, byte: u8, emit: &mut impl FnMut(Token)) {
        match self.state {
            State::Comment if byte == b'\n' => self.state = State::Between,
            State::Comment => {}
            State::Quoted { quote, is_escaped }
                if byte == b'\n' || (byte == quote && !is_escaped) =>
            {
                let text = tidy::text(&std::mem::take(&mut self.pending));
                let unescaped =
                    text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
                emit(if byte == quote {
                    Token::Text(unescaped.flatten().unwrap_or(text.into()))
                } else {
                    Token::Unterminated
                });
                self.state = State::Between;
            }
            State::Quoted { quote, is_escaped } => {
                self.pending.push(byte);
                self.state = State::Quoted { quote, is_escaped: byte == b'\\' && !is_escaped };
            }
            State::Between
                if !byte.is_ascii_whitespace() && !b"[]{}(),:;=\"'#/".contains(&byte) =>
            {
                self.pending.push(byte)
            }
            State::Between => self.punctuation(byte, emit),
        }
    }

    fn punctuation(&mut self, byte: u8, emit: &mut impl FnMut(Token)) {
        let (word, is_open) = (std::mem::take(&mut self.pending), b"[{(".contains(&byte));
        let is_named = is_open && (self.follows_name || !word.is_empty());
        if !word.is_empty() && !is_open && word != b"new" {
            emit(Token::Word(word_value(&tidy::text(&tidy::plain(&word)))));
        }
        // `int[][]` is all one name.
        self.follows_name =
            is_named && byte == b'[' || self.follows_name && byte == b']' && word.is_empty();
        match byte {
            b'[' | b'{' | b'(' => emit(Token::Open { is_brace: byte == b'{', is_named }),
            b']' | b'}' | b')' => emit(Token::Close),
            b',' | b';' => emit(Token::Comma),
            b':' => emit(Token::Colon),
            b'"' | b'\'' => self.state = State::Quoted { quote: byte, is_escaped: false },
            b'#' | b'/' => self.state = State::Comment,
            _ => {}
        }
    }
}

fn word_value(word: &str) -> Value {
    match word {
        "null" | "None" | "nil" | "$null" | "NULL" => Value::Null,
        "true" | "True" => true.into(),
        "false" | "False" => false.into(),
        // A long run of digits is a puzzle, which a float would round.
        _ if word.len() > 15 => word.into(),
        _ => word.trim_end_matches('.').parse().map_or_else(|_| word.into(), Value::Number),
    }
}
