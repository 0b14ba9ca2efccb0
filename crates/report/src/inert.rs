//! Keeps a user's text from becoming a terminal escape, markup or a command to a CI runner.
//!
//! Runners obey `##[` and `##vso[` anywhere in a line, and `::` at its start. Any format may be
//! printed in a log, so each one escapes them in its own way.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;

/// Whether `character`, coming after `before`, could act instead of being shown.
pub fn is_active(before: &str, character: char) -> bool {
    match character {
        '[' => before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with("##"),
        // Line separators, changes of writing direction, and what XML forbids.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control() && character != '\t',
    }
}

/// Passes each character for which `needs_escape` holds through `write_escape`.
fn escape(
    text: &str,
    needs_escape: impl Fn(&str, char) -> bool,
    write_escape: impl Fn(char, &mut String),
) -> Cow<'_, str> {
    let (mut escaped, mut copied) = (String::new(), 0);
    for (at, character) in text.char_indices() {
        if needs_escape(&text[..at], character) {
            escaped.push_str(&text[copied..at]);
            write_escape(character, &mut escaped);
            copied = at + character.len_utf8();
        }
    }
    if copied == 0 { text.into() } else { (escaped + &text[copied..]).into() }
}

pub fn write_visibly(character: char, out: &mut String) {
    match character {
        '[' | ':' => out.extend(['\\', character]),
        _ => out.extend(character.escape_default()),
    }
}

/// One line that is safe in a terminal and a CI log. What could act is shown with a backslash.
pub fn inert(text: &str) -> Cow<'_, str> {
    let opens_command = |before: &str, character| character == ':' && before.trim_start() == ":";
    escape(text, |before, c| is_active(before, c) || opens_command(before, c), write_visibly)
}

/// For an element or a quoted attribute.
pub fn xml(text: &str) -> Cow<'_, str> {
    escape(
        text,
        |before, c| is_active(before, c) || matches!(c, '<' | '>' | '&' | '"' | '\t'),
        |character, out| match character {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '"' => out.push_str("&quot;"),
            '[' | '\n' | '\t' => _ = write!(out, "&#{};", character as u32),
            _ => write_visibly(character, out),
        },
    )
}

/// A code span, inside which Markdown has no markup, mentions or links. It fits in a table cell.
pub fn markdown_code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    format!("{fence} {} {fence}", inert(text).replace('|', "\\|"))
}

/// One line of Markdown that shows exactly `text`, apart from that its code spans stay code.
pub fn markdown(text: &str) -> String {
    let text = inert(text);
    let mut pieces = text.split('`').enumerate().peekable();
    let mut out = String::new();
    while let Some((position, piece)) = pieces.next() {
        let follows_opening = position % 2 == 1;
        if follows_opening && pieces.peek().is_some() && is_plain_code(piece) {
            _ = write!(out, "`{piece}`");
            continue;
        }
        let closing = if follows_opening && pieces.peek().is_some() { "\\`" } else { "" };
        out.push_str(if follows_opening { "\\`" } else { "" });
        for (at, character) in piece.char_indices() {
            match character {
                // Inside a word it starts no emphasis.
                '_' if piece[..at].ends_with(char::is_alphanumeric) => out.push('_'),
                '<' => out.push_str("&lt;"),
                '>' => out.push_str("&gt;"),
                '\\' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '&' | '#' => {
                    out.extend(['\\', character]);
                }
                // A word joiner stops a mention.
                '@' => out.push_str("@&#8288;"),
                _ => out.push(character),
            }
        }
        out.push_str(closing);
    }
    out
}

/// Text that stays harmless even if a reader pairs the backticks around it differently.
fn is_plain_code(text: &str) -> bool {
    !text.is_empty() && !text.contains(['<', '|', '\\', '@']) && !text.contains("](")
}

/// Writes indented JSON that decodes to exactly `value`, and is safe in a terminal and a CI log.
pub fn write_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    // Outside strings, JSON holds nothing active but its line ends.
    let json = serde_json::to_string_pretty(value)?;
    let json = escape(
        &json,
        |before, character| character != '\n' && is_active(before, character),
        |character, out| _ = write!(out, "\\u{:04x}", character as u32),
    );
    writeln!(out, "{json}")
}
