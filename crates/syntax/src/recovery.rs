//! Finds where a broken top-level item was meant to end, from the look of the lines after it.

use crate::input::Input;
use crate::outline::{Outline, Scanner, word_length};
use crate::{SyntaxError, language};

pub(crate) struct BrokenItem<'a> {
    input: Input<'a>,
    start: usize,
    indent: usize,
    /// The file holds blocks, so a line like `name = value` is inside one.
    is_among_blocks: bool,
}

impl<'a> BrokenItem<'a> {
    pub fn new(input: Input<'a>, start: usize, follows_blocks: bool) -> Self {
        let (name, rest) = split_word(&input.text[start..]);
        let is_block = !rest.starts_with('=')
            && (rest.starts_with('{') || language::top_level_labels(name).is_some());
        let indent = input.indent_at(start).unwrap_or(0);
        Self { input, start, indent, is_among_blocks: follows_blocks || is_block }
    }

    /// Takes the scanner's error, where it stopped and what it had outlined. Returns the error to
    /// report and where to go on.
    pub fn recover(
        &self,
        error: Box<SyntaxError>,
        stopped: usize,
        outline: &Outline,
    ) -> (Box<SyntaxError>, usize) {
        // If the scanner ran on into the next item, the cause is something left open before it.
        let is_next = |&at: &usize| at > self.start && self.starts_next_item(at);
        let outlined = outline.places.iter().map(|&(start, _)| start as usize).find(is_next);
        let set_aside = outline.set_aside.iter().map(|aside| aside.start as usize).find(is_next);
        if let Some(next) = outlined.into_iter().chain(set_aside).min() {
            let alone = Input { text: &self.input.text[..next], ..self.input };
            let rescanned =
                Scanner::new(alone, self.start, &mut Outline::default()).top_level_item();
            return (rescanned.err().unwrap_or(error), self.comments_above(next));
        }
        let ran_out = stopped == self.input.text.len();
        let last_read = if ran_out { error.span.start as usize } else { stopped.saturating_sub(1) };
        let next = self.next_item(self.input.line_start(last_read));
        (error, next.map_or(self.input.text.len(), |next| self.comments_above(next)))
    }

    /// The first item on the line that starts at `line_start` or on a later one.
    fn next_item(&self, line_start: usize) -> Option<usize> {
        let newlines = memchr::memchr_iter(b'\n', &self.input.text.as_bytes()[line_start..]);
        std::iter::once(line_start)
            .chain(newlines.map(|newline| line_start + newline + 1))
            .map(|line_start| self.input.after_indent(line_start))
            .find(|&at| at > self.start && self.starts_next_item(at))
    }

    /// Goes back over the comment lines above an item, which may hold its suppressions.
    fn comments_above(&self, item: usize) -> usize {
        let mut top = self.input.line_start(item);
        loop {
            let above = self.input.line_start(top.saturating_sub(1));
            if above <= self.start {
                return top;
            }
            let line = self.input.text[above..top].trim_start();
            if !line.is_empty() && !line.starts_with('#') && !line.starts_with("//") {
                return top;
            }
            top = above;
        }
    }

    fn starts_next_item(&self, at: usize) -> bool {
        if self.input.indent_at(at).is_none_or(|indent| indent > self.indent) {
            return false;
        }
        let (name, rest) = split_word(self.input.text[at..].lines().next().unwrap_or_default());
        if name.is_empty() || rest.starts_with('=') {
            return !name.is_empty() && !self.is_among_blocks;
        }
        let Some((labels, _)) = rest.split_once('{') else { return false };
        let count = labels.split(['"', ' ', '\t']).filter(|label| !label.is_empty()).count();
        match language::top_level_labels(name) {
            Some(expected) => count == expected,
            // Settings and rule files have top-level blocks of their own.
            None => count > 0 && split_word(&self.input.text[self.start..]).0 == name,
        }
    }
}

/// The identifier that `text` starts with, if any, and the rest from its next token.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(word_length(text));
    (word, rest.trim_start_matches([' ', '\t']))
}
