//! Text to parse, with its way back to the file.

use std::ops::Range;

use crate::{FileId, Literal, Source, Span, SyntaxError};

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file's text, or a decoded JSON string that holds native syntax.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub text: &'a str,
    pub file: FileId,
    pub json_string: Option<&'a Literal>,
}

impl<'a> Input<'a> {
    pub fn of_source(source: &'a Source) -> Self {
        Self { text: &source.text, file: source.id, json_string: None }
    }

    pub fn of_json_string(file: FileId, string: &'a Literal) -> Self {
        Self { text: &string.text, file, json_string: Some(string) }
    }

    /// The offset after any byte-order mark.
    pub fn start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }

    #[inline]
    pub fn span(&self, range: Range<usize>) -> Span {
        match self.json_string {
            None => Span::new(self.file, range),
            Some(string) => Span {
                file: self.file,
                start: string.file_offset(range.start),
                end: string.file_offset(range.end),
            },
        }
    }

    /// The span of the character at `offset`, which is empty at the end.
    pub fn char_span(&self, offset: usize) -> Span {
        self.span(offset..self.text.ceil_char_boundary(offset + 1))
    }

    #[cold]
    pub fn error(&self, range: Range<usize>, message: impl Into<String>) -> Box<SyntaxError> {
        SyntaxError::invalid(self.span(range), message)
    }
}
