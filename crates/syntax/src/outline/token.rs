//! Splits native syntax into tokens, passing over spaces and collecting comments.

use std::ops::Range;

use unicode_id_start::{is_id_continue, is_id_start};

use super::Scanner;
use crate::SyntaxError;
use crate::error::Parsed;
use crate::source::INVALID_BYTE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    /// The opening quote of a string.
    Quote,
    /// The `<<` of a heredoc.
    Heredoc,
    Open(u8),
    Close(u8),
    /// `~}`
    StripClose,
    Assign,
    Colon,
    Comma,
    Question,
    Dot,
    Ellipsis,
    Minus,
    Not,
    Star,
    /// Any other symbol that stands between two values.
    Infix,
    Newline,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn ends_line(self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::End)
    }

    pub fn starts_value(self) -> bool {
        use Kind::*;
        matches!(self.kind, Word | Number | Quote | Heredoc | Open(_))
    }
}

const IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        byte += 1;
    }
    table
};

/// The length of the identifier that `text` starts with, or 0.
#[inline]
pub(crate) fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_word_byte = |byte: &u8| IS_WORD_BYTE[usize::from(*byte)];
    let quads = bytes.as_chunks::<4>().0.iter().take_while(|quad| quad.iter().all(is_word_byte));
    let mut length = 4 * quads.count();
    length += bytes[length..].iter().take_while(|byte| is_word_byte(byte)).count();
    match bytes.first() {
        None | Some(b'0'..=b'9' | b'-') => 0,
        _ if bytes.get(length).is_none_or(u8::is_ascii) => length,
        _ => unicode_word_length(text),
    }
}

#[cold]
fn unicode_word_length(text: &str) -> usize {
    if !text.starts_with(|first| first == '_' || is_id_start(first)) {
        return 0;
    }
    text.find(|each| each != '-' && !is_id_continue(each)).unwrap_or(text.len())
}

/// Counts leading spaces eight at a time, since formatted files are full of them.
#[inline]
fn space_count(bytes: &[u8]) -> usize {
    let mut count = 0;
    while let Some(&chunk) = bytes[count..].first_chunk() {
        let others = u64::from_le_bytes(chunk) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return count + others.trailing_zeros() as usize / 8;
        }
        count += chunk.len();
    }
    count + bytes[count..].iter().take_while(|&&byte| byte == b' ').count()
}

/// Like Terraform, this takes any mix of digits, dots and exponents that does not end in a dot.
fn number_length(bytes: &[u8]) -> usize {
    let (mut at, mut length) = (0, 0);
    loop {
        at += match bytes[at..] {
            [b'.', ..] => {
                at += 1;
                continue;
            }
            [b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 3,
            _ => return length,
        };
        length = at;
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn token(&mut self) -> Parsed<Token> {
        let bytes = self.input.text.as_bytes();
        loop {
            let start = self.at + space_count(&bytes[self.at..]);
            self.at = start;
            let (kind, length) = match bytes[start..] {
                [] => (Kind::End, 0),
                [b'\t', ..] => {
                    self.at += 1;
                    continue;
                }
                [b'#', ..] | [b'/', b'/' | b'*', ..] => {
                    self.comment()?;
                    continue;
                }
                [b'\n', ..] => (Kind::Newline, 1),
                [b'\r', b'\n', ..] => (Kind::Newline, 2),
                [b'"', ..] => (Kind::Quote, 1),
                [b'0'..=b'9', ..] => (Kind::Number, number_length(&bytes[start..])),
                [byte @ (b'(' | b'[' | b'{'), ..] => (Kind::Open(byte), 1),
                [byte @ (b')' | b']' | b'}'), ..] => (Kind::Close(byte), 1),
                [b'~', b'}', ..] => (Kind::StripClose, 2),
                [b'<', b'<', ..] => (Kind::Heredoc, 2),
                [b'=' | b'!' | b'<' | b'>', b'=', ..]
                | [b'=', b'>', ..]
                | [b'&', b'&', ..]
                | [b'|', b'|', ..]
                | [b':', b':', ..] => (Kind::Infix, 2),
                [b'+' | b'/' | b'%' | b'<' | b'>', ..] => (Kind::Infix, 1),
                [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
                [b'.', ..] => (Kind::Dot, 1),
                [b'=', ..] => (Kind::Assign, 1),
                [b':', ..] => (Kind::Colon, 1),
                [b',', ..] => (Kind::Comma, 1),
                [b'?', ..] => (Kind::Question, 1),
                [b'-', ..] => (Kind::Minus, 1),
                [b'!', ..] => (Kind::Not, 1),
                [b'*', ..] => (Kind::Star, 1),
                _ => match word_length(self.rest()) {
                    0 => return Err(self.stray_character(start)),
                    length => (Kind::Word, length),
                },
            };
            self.at += length;
            return Ok(Token { kind, start: start as u32, end: self.at as u32 });
        }
    }

    pub(super) fn token_after_newlines(&mut self) -> Parsed<Token> {
        loop {
            let token = self.token()?;
            if token.kind != Kind::Newline {
                return Ok(token);
            }
        }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.input.text[self.at..]
    }

    pub(super) fn text_of(&self, token: Token) -> &'a str {
        &self.input.text[token.range()]
    }

    #[inline(never)]
    fn comment(&mut self) -> Parsed<()> {
        let (start, rest) = (self.at, self.rest());
        let length = if let Some(inside) = rest.strip_prefix("/*") {
            let length = memchr::memmem::find(inside.as_bytes(), b"*/").ok_or_else(|| {
                self.input
                    .error(start..start + 2, "this comment is never closed")
                    .with_help("End it with `*/`.")
            })?;
            length + "/**/".len()
        } else {
            memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())
        };
        self.at += length;
        let shown = rest[..length].trim_end_matches('\r');
        self.outline.comments.push(self.input.span(start..start + shown.len()));
        Ok(())
    }

    #[cold]
    pub(super) fn stray_character(&self, offset: usize) -> Box<SyntaxError> {
        let rest = &self.input.text[offset..];
        let character = rest.chars().next().unwrap_or_default();
        let span = self.input.char_span(offset);
        let help = match character {
            INVALID_BYTE if self.input.is_lossy => {
                return SyntaxError::invalid(span, "this text is not UTF-8")
                    .with_help("Save the file in the UTF-8 encoding.");
            }
            '\'' | '`' | '“' | '”' | '‘' | '’' => {
                "Write strings in straight double quotes."
            }
            '&' => "Write `&&` for \"and\". There are no bitwise operators.",
            '|' => "Write `||` for \"or\". There are no bitwise operators.",
            '^' => "Use `pow` for powers. There are no bitwise operators.",
            ';' => "Put each argument on its own line, with no semicolon.",
            '\\' => "To continue an expression on the next line, put it in parentheses.",
            '$' if rest.starts_with("${") => "Outside a string, leave out the `${` and its `}`.",
            '\r' => "End lines with LF or CRLF.",
            _ if character.is_whitespace() => "Replace it with an ordinary space.",
            _ => "Remove it, or put the text in double quotes.",
        };
        let shown = match character {
            '`' => "a backtick".to_owned(),
            _ if character.is_ascii_graphic() => format!("`{character}`"),
            _ => format!("the character U+{:04X}", u32::from(character)),
        };
        SyntaxError::invalid(span, format!("{shown} is not allowed here")).with_help(help)
    }
}
