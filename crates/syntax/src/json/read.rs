//! Reads JSON into values with spans. serde_json judges the syntax, so this only walks text that
//! is known to be right.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::error::Parsed;
use crate::input::Input;
use crate::limits::{self, MAX_NESTING};
use crate::literal::{self, LiteralBuilder};
use crate::source::INVALID_BYTE;
use crate::{Literal, Span, SyntaxError, leaf};

pub(super) struct Node {
    pub value: Value,
    pub span: Span,
    /// False for an object or array that an error cut short.
    pub is_whole: bool,
}

pub(super) enum Value {
    Null,
    Bool(bool),
    Number(f64),
    String(Literal),
    Array(Vec<Node>),
    Object(Vec<Member>),
}

pub(super) struct Member {
    pub key: Literal,
    pub key_span: Span,
    pub node: Node,
}

/// Returns as much as stands before any error.
pub(super) fn read(input: Input, errors: &mut Vec<SyntaxError>) -> Option<Node> {
    let mut reader = Reader { input, at: input.start(), error: None };
    let refusal = check(input).err();
    if let Some(error) = &refusal {
        reader.input.text = &input.text[..error.span.start as usize];
    }
    let root = reader.node(0);
    errors.extend(refusal.or(reader.error).map(|error| *error));
    if input.start() > 0 {
        let error =
            input.error(0..input.start(), "a JSON file must not start with a byte-order mark");
        errors.push(*error.with_help("Save it as UTF-8 without one."));
    }
    root
}

fn check(input: Input) -> Parsed<()> {
    let text = &input.text[input.start()..];
    // Terraform lets bytes that are not UTF-8 pass in a JSON string.
    let checked =
        if input.is_lossy { Cow::from(text.replace(INVALID_BYTE, "?")) } else { text.into() };
    let Err(error) = serde_json::from_str::<IgnoredAny>(&checked) else { return Ok(()) };
    let earlier: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
    let offset = text.floor_char_boundary((earlier + error.column()).saturating_sub(1));
    let (before, after) = text.split_at(offset);
    let whole = error.to_string();
    let reason = match whole.split(" at line ").next().unwrap_or_default() {
        _ if error.is_eof() => "the file ends too soon",
        _ if after.starts_with(['}', ']']) && before.trim_end().ends_with(',') => {
            "no comma may follow the last item"
        }
        _ if after.starts_with(['#', '/']) => "a comment must be written as a `\"//\"` key",
        _ if after.starts_with(INVALID_BYTE) => "the text is not UTF-8",
        reason if reason.starts_with("control character") => {
            "a string must end on its line, and a tab in it is written `\\t`"
        }
        "expected ident" | "expected value" => "expected a value; text goes in double quotes",
        reason => reason,
    };
    let span = input.char_span(input.start() + offset);
    Err(SyntaxError::invalid(span, format!("this is not valid JSON: {reason}")))
}

struct Reader<'a> {
    input: Input<'a>,
    at: usize,
    /// A limit that was passed, after which nothing more is read.
    error: Option<Box<SyntaxError>>,
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<u8> {
        let rest = &self.input.text.as_bytes()[self.at..];
        let skipped = rest.iter().position(|byte| !b" \t\r\n,:".contains(byte))?;
        self.at += skipped;
        Some(rest[skipped])
    }

    fn stop<T>(&mut self, error: Box<SyntaxError>) -> Option<T> {
        self.error = Some(error);
        self.at = self.input.text.len();
        None
    }

    fn node(&mut self, depth: usize) -> Option<Node> {
        let first = self.peek()?;
        let start = self.at;
        let (value, is_whole) = match first {
            b'[' | b'{' if depth == MAX_NESTING => {
                return self.stop(limits::too_deep(self.input.char_span(start)));
            }
            b'[' => {
                let (items, is_whole) = self.items(|reader| reader.node(depth + 1));
                (Value::Array(items), is_whole)
            }
            b'{' => {
                let (members, is_whole) = self.items(|reader| reader.member(depth + 1));
                (Value::Object(members), is_whole)
            }
            b'"' => (Value::String(self.string()?), true),
            _ => (self.scalar()?, true),
        };
        Some(Node { value, span: self.input.span(start..self.at), is_whole })
    }

    fn items<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> (Vec<T>, bool) {
        self.at += 1;
        let mut items = Vec::new();
        while !matches!(self.peek(), Some(b']' | b'}')) {
            let Some(item) = read(self) else { return (items, false) };
            items.push(item);
        }
        self.at += 1;
        (items, true)
    }

    fn member(&mut self, depth: usize) -> Option<Member> {
        self.peek()?;
        let start = self.at;
        let key = self.string()?;
        Some(Member { key, key_span: self.input.span(start..self.at), node: self.node(depth)? })
    }

    fn scalar(&mut self) -> Option<Value> {
        let start = self.at;
        let rest = &self.input.text[start..];
        self.at = self.input.text.len();
        let length = rest.find([' ', '\t', '\r', '\n', ',', ']', '}']).unwrap_or(rest.len());
        let value = match &rest[..length] {
            "null" => Value::Null,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            digits => match leaf::number(digits, self.input.span(start..start + length)) {
                Ok(number) => Value::Number(number),
                Err(error) => return self.stop(error),
            },
        };
        self.at = start + length;
        Some(value)
    }

    fn string(&mut self) -> Option<Literal> {
        let text = self.input.text;
        let mut at = self.at + 1;
        self.at = text.len();
        let mut builder = LiteralBuilder::at(at);
        loop {
            let end = at + memchr::memchr2(b'"', b'\\', &text.as_bytes()[at..])?;
            builder.push(&text[at..end], at);
            if text.as_bytes()[end] == b'"' {
                self.at = end + 1;
                return Some(builder.finish());
            }
            let (character, length) = escape(&text[end..])?;
            at = end + length;
            builder.push_escaped(character, end..at);
        }
    }
}

/// The character and the length of the escape sequence that `text` starts with.
fn escape(text: &str) -> Option<(char, usize)> {
    let unit =
        |at: usize| Some(literal::hex_value(text.get(at..at + 6)?.strip_prefix("\\u")?)? as u16);
    let character = match text.as_bytes().get(1)? {
        b'u' => {
            let decoded = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?;
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Some((character, 6 * character.len_utf16()));
        }
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &other => char::from(other),
    };
    character.is_ascii().then_some((character, 2))
}
