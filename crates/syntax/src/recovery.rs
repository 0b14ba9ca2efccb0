//! Finds where a broken top-level item was meant to end, from the look of the lines after it.

use crate::input::{BYTE_ORDER_MARK, Input};
use crate::outline::{Outline, Scanner, word_length};
use crate::{SyntaxError, language};

pub(crate) struct BrokenItem<'a> {
    input: Input<'a>,
    start: usize,
    indent: usize,
    is_block: bool,
}

impl<'a> BrokenItem<'a> {
    pub fn new(input: Input<'a>, start: usize) -> Self {
        let line = &input.text[start..];
        let after_name = line[word_length(line)..].trim_start_matches([' ', '\t']);
        let is_block = !after_name.starts_with('=')
            && (after_name.starts_with(['{', '"'])
                || language::top_level_labels(&line[..word_length(line)]).is_some());
        Self { input, start, indent: indent_at(input.text, start).unwrap_or(0), is_block }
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
        let mut tokens = outline.places.iter().map(|&(start, _)| start as usize);
        if let Some(next) = tokens.find(|&at| at > self.start && self.starts_next_item(at)) {
            let alone = Input { text: &self.input.text[..next], ..self.input };
            let rescanned =
                Scanner::new(alone, self.start, &mut Outline::default()).top_level_item();
            return (rescanned.err().unwrap_or(error), next);
        }
        let ran_out = stopped == self.input.text.len();
        let from = if ran_out {
            error.span.start as usize
        } else {
            self.line_start(stopped.saturating_sub(1))
        };
        (error, self.next_item(from.max(self.start)))
    }

    fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', &self.input.text.as_bytes()[..offset]).unwrap_or(0)
    }

    /// The first item on a line that starts after `from`.
    fn next_item(&self, from: usize) -> usize {
        let text = self.input.text;
        memchr::memchr_iter(b'\n', &text.as_bytes()[from..])
            .map(|newline| {
                text.len() - text[from + newline + 1..].trim_start_matches([' ', '\t']).len()
            })
            .find(|&at| self.starts_next_item(at))
            .unwrap_or(text.len())
    }

    fn starts_next_item(&self, at: usize) -> bool {
        if indent_at(self.input.text, at).is_none_or(|indent| indent > self.indent) {
            return false;
        }
        let line = self.input.text[at..].lines().next().unwrap_or_default();
        let (name, rest) = line.split_at(word_length(line));
        if name.is_empty() || rest.trim_start().starts_with('=') {
            return !name.is_empty() && !self.is_block;
        }
        let Some((labels, _)) = rest.split_once('{') else { return false };
        let labels = labels.split(['"', ' ', '\t']).filter(|label| !label.is_empty()).count();
        match language::top_level_labels(name) {
            Some(expected) => labels == expected,
            // Settings and rule files have top-level blocks of their own.
            None => self.input.text[self.start..].starts_with(name) && rest.starts_with(" \""),
        }
    }
}

/// The width of the indentation, if nothing else stands before `offset` on its line.
fn indent_at(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    let starts_line = before.ends_with('\n') || before.is_empty() || before == BYTE_ORDER_MARK;
    starts_line.then_some(offset - before.len())
}
