//! The few lines of a file that a snippet shows, made safe to print and cut to a readable width.

use std::ops::{Range, RangeInclusive};

use tfsight_syntax::{Source, Span};

use crate::inert::{is_active, write_visibly};

/// A longer line is cut.
pub const MAX_LINE_BYTES: usize = 200;
const BYTES_BEFORE_FOCUS: usize = 60;

pub struct Excerpt {
    pub text: String,
    /// For each character shown and each line end, its offsets in the file and in `text`.
    offsets: Vec<(usize, usize)>,
}

impl Excerpt {
    /// `shown` is the file's text with its secrets masked. A long line is cut around `focus`.
    pub fn new(source: &Source, shown: &str, lines: RangeInclusive<u32>, focus: Span) -> Self {
        let mut excerpt = Self { text: String::new(), offsets: Vec::new() };
        for line in lines {
            excerpt.push_line(shown, source.line_span(line).range(), focus.start as usize);
        }
        excerpt
    }

    fn push_line(&mut self, shown: &str, line: Range<usize>, focus: usize) {
        let is_far = line.len() > MAX_LINE_BYTES && (line.start..=line.end).contains(&focus);
        let start = if is_far { focus.saturating_sub(BYTES_BEFORE_FOCUS) } else { 0 };
        let start = shown.floor_char_boundary(start.max(line.start));
        let end = shown.floor_char_boundary(line.end.min(start + MAX_LINE_BYTES));
        self.text.push_str(if start > line.start { "…" } else { "" });
        for (at, character) in shown[start..end].char_indices() {
            self.offsets.push((start + at, self.text.len()));
            if is_active(&self.text, character) {
                write_visibly(character, &mut self.text);
            } else {
                self.text.push(character);
            }
        }
        self.offsets.push((end, self.text.len()));
        self.text.push_str(if end < line.end { "…\n" } else { "\n" });
    }

    /// The part of `text` that shows the span.
    pub fn range(&self, span: Span) -> Range<usize> {
        let offset = |in_file: u32| {
            let passed = self.offsets.partition_point(|(at, _)| *at <= in_file as usize);
            self.offsets[passed.saturating_sub(1)].1
        };
        offset(span.start)..offset(span.end)
    }
}
