//! Finds the strings in an expression from its text, which may be broken, or JSON, or a script.

use std::ops::Range;

pub use tfsight_analysis::secret_names::is_name_character;

/// Anything shorter is found in too many places by chance.
pub const MIN_SECRET_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Inside<'t> {
    Brackets,
    /// A string that ends with this delimiter; for a heredoc, its marker.
    String {
        end: &'t str,
        is_heredoc: bool,
        is_secret: bool,
    },
}

/// Adds the text of each string in `range`, less its holes, and returns where reading stopped.
/// With `is_open_ended`, that is the first comma, line end or closer outside any bracket.
pub fn find(
    text: &str,
    range: Range<usize>,
    is_open_ended: bool,
    found: &mut Vec<Range<usize>>,
) -> usize {
    let text = &text[..range.end];
    let (mut at, mut stack) = (range.start, Vec::new());
    // A block that is commented out goes on in the comments below it, and no further.
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let is_commented = is_open_ended && is_comment(&text[line_start..]);
    while let Some(character) = text[at..].chars().next() {
        if let Some(&Inside::String { end, is_heredoc, is_secret }) = stack.last() {
            let (length, stop) = if is_heredoc {
                heredoc_run(&text[at..], end)
            } else {
                quoted_run(&text[at..], end)
            };
            let after = &text[at + length + stop.len()..];
            let is_hole = stop.ends_with('{');
            if is_secret && (is_hole || stack.len() == 1 || !is_after_key(after)) {
                found.push(at..at + length);
            }
            match is_hole {
                true => stack.push(Inside::Brackets),
                false => _ = stack.pop(),
            }
            at += length + stop.len();
            continue;
        }
        let rest = &text[at..];
        let mut length = character.len_utf8();
        if let Some(end) = ["\"", "\\\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
            stack.push(Inside::String { end, is_heredoc: false, is_secret: is_value(&text[..at]) });
            length = end.len();
        } else if let Some((end, opener)) = heredoc_opener(rest) {
            stack.push(Inside::String { end, is_heredoc: true, is_secret: true });
            length = opener;
        } else if matches!(character, '(' | '[' | '{') {
            stack.push(Inside::Brackets);
        } else if is_open_ended && stack.is_empty() && ",;\n)]}".contains(character) {
            break;
        } else if is_commented && character == '\n' {
            let next = rest.trim_start();
            if !is_comment(next) {
                break;
            }
            length = rest.len() - next.len() + 1;
        } else if matches!(character, ')' | ']' | '}') {
            stack.pop();
        } else if character == '#' && text[..at].ends_with(char::is_whitespace) {
            length = rest.find('\n').unwrap_or(rest.len());
        }
        at += length;
    }
    at
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The length of the text up to a hole or the end of the string, and what stopped it.
fn quoted_run<'t>(text: &'t str, end: &str) -> (usize, &'t str) {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if text[at..].starts_with(end) {
            return (at, &text[at..at + end.len()]);
        } else if opens_hole(text, at) {
            return (at, &text[at..at + 2]);
        } else if character == '\n' {
            return (at, "");
        } else if character == '\\' && end != "'" {
            characters.next();
        }
    }
    (text.len(), "")
}

fn heredoc_run<'t>(text: &'t str, marker: &str) -> (usize, &'t str) {
    for (at, character) in text.char_indices() {
        if opens_hole(text, at) {
            return (at, &text[at..at + 2]);
        }
        let next_line = (character == '\n').then(|| text[at + 1..].lines().next()).flatten();
        if let Some(line) = next_line.filter(|line| line.trim() == marker) {
            return (at, &text[at..at + 1 + line.len()]);
        }
    }
    (text.len(), "")
}

/// A hole that never closes on its line is more likely part of a password.
fn opens_hole(text: &str, at: usize) -> bool {
    let rest = &text[at..];
    (rest.starts_with("${") || rest.starts_with("%{"))
        && !text[..at].ends_with(['$', '%'])
        && rest[2..].bytes().find(|byte| b"}(\n".contains(byte)).is_some_and(|byte| byte != b'\n')
}

/// The marker, and the length of the opener.
fn heredoc_opener(text: &str) -> Option<(&str, usize)> {
    let line = text.strip_prefix("<<")?.lines().next()?;
    let marker = line.trim_start_matches('-').trim_end();
    let is_marker = !marker.is_empty() && marker.chars().all(is_name_character);
    is_marker.then_some((marker, 2 + line.len()))
}

/// Whether a string after this text is a value, not a key, a file's name or part of a test.
fn is_value(before: &str) -> bool {
    let is_index = before
        .strip_suffix('[')
        .is_some_and(|base| base.ends_with(|c| is_name_character(c) || c == ')' || c == ']'));
    let before = before.trim_end();
    let call = before.strip_suffix(',').and_then(|it| it.rsplit_once(['(', ',', '\n']));
    let is_key = call.is_some_and(|(function, _)| function.ends_with("lookup"));
    !is_index
        && !is_key
        && !["==", "!=", "file(", "filebase64("].iter().any(|end| before.ends_with(end))
}

/// A space before the colon is how a conditional is written.
fn is_after_key(after: &str) -> bool {
    let next = after.trim_start_matches([' ', '\t']);
    after.starts_with(':') || next.starts_with('=') && !next.starts_with("==")
}

/// Adds the places where a decoded secret is written. Its quotes and backslashes may be escaped
/// there, so the parts between them are looked for.
pub fn find_copies(text: &str, secret: &str, found: &mut Vec<Range<usize>>) {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let parts = secret.split(['"', '\'', '\\', '\n']).map(str::trim);
    for part in parts.filter(|part| part.len() >= MIN_SECRET_BYTES) {
        for start in memchr::memmem::find_iter(text.as_bytes(), part) {
            let end = start + part.len();
            let is_key = text[end..].starts_with(": ") || text[end..].starts_with(" = ");
            if !text[..start].ends_with(is_in_name)
                && !text[end..].starts_with(is_in_name)
                && !is_key
            {
                found.push(start..end);
            }
        }
    }
}

/// Splits secrets at lines and quotes, and leaves out JSON's keys and punctuation, so that a
/// fault in secret JSON can still be shown.
pub fn without_structure(text: &str, secrets: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let is_structure = |c: char| c.is_whitespace() || "{}[],:\\".contains(c);
    let mut kept = Vec::new();
    for secret in secrets {
        let mut start = secret.start;
        for segment in text[secret.clone()].split(['"', '\n']) {
            let end = start + segment.len();
            let is_key = segment.trim_end_matches('\\').chars().all(is_name_character)
                && text[secret.start..start].ends_with('"')
                && (text[end..secret.end].strip_prefix('"'))
                    .is_some_and(|after| after.trim_start().starts_with(':'));
            if !is_key && !segment.chars().all(is_structure) {
                let value = segment.strip_prefix(": ").unwrap_or(segment).trim_start();
                let value_start = end - value.len();
                kept.push(value_start..value_start + value.trim_end().len());
            }
            start = end + 1;
        }
    }
    kept
}
