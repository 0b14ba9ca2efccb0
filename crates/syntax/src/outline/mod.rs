//! The pre-pass. It rewrites native syntax as an outline for hcl-edit, which then builds the tree.
//!
//! hcl-edit differs from Terraform on newlines, heredocs, escapes, numbers and repeated keys, and
//! is slow on long text and large objects. So the outline leaves all of those out:
//!
//! | Written | In the outline |
//! |---|---|
//! | spaces, comments, newlines that end nothing | nothing |
//! | `var.zone`, `1.5`, `"text"`, a plain heredoc | `a` |
//! | `"vm-${var.n}"`, and a heredoc like it | `"${a}"` |
//! | `{ x = 1, y = 2 }` | `[a,a,a,a]` |
//! | the names in one body | `a`, `b`, `c` and so on |
//!
//! Each byte of the outline knows its place in the input, where names and text are read from.

mod body;
mod expression;
mod mistakes;
mod template;
mod token;

use std::ops::Range;

use token::{Kind, Token};
pub(crate) use token::{starts_word, word_length};

use crate::error::Parsed;
use crate::input::Input;
use crate::limits::{self, MAX_NESTING};
use crate::{Literal, Span};

/// Stands for any name, number or plain string.
const PLACEHOLDER: &str = "a";

#[derive(Default)]
pub(crate) struct Outline {
    pub text: String,
    /// For each byte of `text`, the start and end in the input of the token that it stands for.
    pub places: Vec<(u32, u32)>,
    /// In the order of their starts.
    pub templates: Vec<TemplateText>,
    pub comments: Vec<Span>,
}

pub(crate) struct TemplateText {
    pub start: usize,
    /// The text before, between and after the interpolations and directives.
    pub literals: Vec<Option<Literal>>,
}

impl Outline {
    pub fn clear(&mut self) {
        self.text.clear();
        self.places.clear();
        self.templates.clear();
        self.comments.clear();
    }

    /// The part of the input that a part of the outline stands for.
    #[inline]
    pub fn written(&self, range: Range<usize>) -> Range<usize> {
        self.places[range.start].0 as usize..self.places[range.end - 1].1 as usize
    }
}

pub(crate) struct Scanner<'a> {
    input: Input<'a>,
    outline: &'a mut Outline,
    /// The offset of the next byte to read.
    pub at: usize,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(input: Input<'a>, at: usize, outline: &'a mut Outline) -> Self {
        Self { input, outline, at, depth: 0 }
    }

    #[inline]
    fn emit(&mut self, text: &str, token: Token) {
        self.outline.text.push_str(text);
        self.outline.places.extend(std::iter::repeat_n((token.start, token.end), text.len()));
    }

    fn emit_as_written(&mut self, token: Token) {
        self.emit(self.text_of(token), token);
    }

    /// The token from the start of `first` to where the scanner stands.
    fn since(&self, first: Token) -> Token {
        Token { end: self.at as u32, ..first }
    }

    fn nested<T>(&mut self, opener: Token, scan: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(limits::too_deep(self.input.span(opener.range())));
        }
        self.depth += 1;
        let scanned = scan(self);
        self.depth -= 1;
        scanned
    }

    /// Outlines the whole input as one expression.
    pub fn whole_expression(&mut self) -> Parsed<()> {
        let first = self.token_after_newlines()?;
        let stop = self.required_expression(first, expression::Newlines::Ignored)?;
        if stop.kind == Kind::End { Ok(()) } else { Err(self.unexpected(stop, "the end")) }
    }
}
