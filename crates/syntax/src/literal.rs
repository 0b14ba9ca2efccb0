//! Decodes the literal text of strings and heredocs, recording where each byte was written.

use std::ops::Range;

use smol_str::SmolStr;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::Literal;
use crate::error::Parsed;
use crate::input::Input;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quoting {
    Quoted,
    /// `<<EOT` and template files, where a backslash is only a backslash.
    Verbatim,
    /// `<<-EOT`
    Indented,
}

/// The text between two interpolations or directives.
pub(crate) struct Run {
    pub range: Range<usize>,
    /// It follows a `~}`.
    pub strips_start: bool,
    /// A `${~` or `%{~` follows it.
    pub strips_end: bool,
}

#[derive(Default)]
pub(crate) struct LiteralBuilder {
    text: String,
    start: u32,
    shifts: Vec<(u32, u32)>,
    /// The offset that would come next without a shift.
    expected: usize,
}

impl LiteralBuilder {
    pub fn at(start: usize) -> Self {
        Self { start: start as u32, expected: start, ..Self::default() }
    }

    /// Appends `text`, which was written at `offset`.
    pub fn push(&mut self, text: &str, offset: usize) {
        if self.text.is_empty() {
            self.start = offset as u32;
        } else if offset != self.expected {
            self.shifts.pop_if(|(at, _)| *at as usize == self.text.len());
            self.shifts.push((self.text.len() as u32, offset as u32));
        }
        self.text.push_str(text);
        self.expected = offset + text.len();
    }

    /// Appends a character that an escape sequence at `written` stands for.
    pub fn push_escaped(&mut self, character: char, written: Range<usize>) {
        self.push(character.encode_utf8(&mut [0; 4]), written.start);
        self.push("", written.end);
    }

    /// Appends a part of another literal, keeping its places.
    fn push_part(&mut self, literal: &Literal, part: Range<usize>) {
        let passed = literal.shifts.partition_point(|&(at, _)| at as usize <= part.start);
        let cuts = literal.shifts[passed..].iter().map(|&(at, _)| at as usize);
        let mut start = part.start;
        for end in cuts.take_while(|&at| at <= part.end).chain([part.end]) {
            self.push(&literal.text[start..end], literal.file_offset(start) as usize);
            start = end;
        }
    }

    /// Appends a part of the input as it stands.
    fn copy(&mut self, input: Input, part: Range<usize>) {
        match input.json_string {
            None => self.push(&input.text[part.clone()], part.start),
            Some(string) => self.push_part(string, part),
        }
    }

    /// Appends a part of the input, decoding `$${`, `%%{` and, if quoted, backslashes.
    fn decode(&mut self, input: Input, part: Range<usize>, quoting: Quoting) -> Parsed<()> {
        let bytes = &input.text.as_bytes()[..part.end];
        let mut copied = part.start;
        for found in memchr::memchr3_iter(b'\\', b'$', b'%', &bytes[part.start..]) {
            let at = part.start + found;
            let (character, length) = match bytes[at..] {
                _ if at < copied => continue,
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => (char::from(bytes[at]), 2),
                [b'\\', ..] if quoting == Quoting::Quoted => escape(input, at..part.end)?,
                _ => continue,
            };
            self.copy(input, copied..at);
            self.push_escaped(character, input.span(at..at + length).range());
            copied = at + length;
        }
        self.copy(input, copied..part.end);
        Ok(())
    }

    pub fn finish(self) -> Literal {
        Literal { text: self.text.into(), start: self.start, shifts: self.shifts.into() }
    }
}

/// The character and the length of the escape sequence that `rest` starts with.
fn escape(input: Input, rest: Range<usize>) -> Parsed<(char, usize)> {
    let text = &input.text[rest.clone()];
    let written = rest.start..rest.start + text.ceil_char_boundary(2);
    let digits = match text.as_bytes().get(1) {
        Some(b'n') => return Ok(('\n', 2)),
        Some(b'r') => return Ok(('\r', 2)),
        Some(b't') => return Ok(('\t', 2)),
        Some(&byte @ (b'"' | b'\\')) => return Ok((char::from(byte), 2)),
        Some(b'u') => 4,
        Some(b'U') => 8,
        _ => {
            return Err(input.error(written, "this is not an escape sequence").with_help(
                r#"Write `\\` for a backslash. The others are `\n`, `\r`, `\t`, `\"`, `\u` and `\U`."#,
            ));
        }
    };
    let character = text.get(2..2 + digits).and_then(hex_value).and_then(char::from_u32);
    character.map(|character| (character, 2 + digits)).ok_or_else(|| {
        let message = format!("this escape needs the {digits} hex digits of a Unicode character");
        input.error(written, message).with_help(r"Write `\\` for a backslash.")
    })
}

pub(crate) fn hex_value(digits: &str) -> Option<u32> {
    digits.chars().try_fold(0, |value, digit| Some(value << 4 | digit.to_digit(16)?))
}

/// Text that was written as it is at `start` in the file.
fn verbatim(text: &str, start: u32) -> Literal {
    Literal { text: SmolStr::new(text), start, shifts: Box::default() }
}

/// Decodes what stands between the quotes of a string.
pub(crate) fn quoted(input: Input, range: Range<usize>) -> Parsed<Literal> {
    let text = &input.text[range.clone()];
    let needs_work = |byte: u8| !byte.is_ascii() | (byte == b'\\') | (byte == b'{');
    // Folding without an early exit lets the compiler vectorise the test.
    if input.json_string.is_none() && !text.bytes().fold(false, |any, byte| any | needs_work(byte))
    {
        return Ok(verbatim(text, range.start as u32));
    }
    let mut builder = LiteralBuilder::default();
    builder.decode(input, range, Quoting::Quoted)?;
    Ok(normalized(builder.finish()))
}

/// Decodes the runs of one template. A run with nothing written in it gives `None`.
pub(crate) fn template(
    input: Input,
    runs: &[Run],
    quoting: Quoting,
) -> Parsed<Vec<Option<Literal>>> {
    let indent = if quoting == Quoting::Indented { common_indent(input, runs) } else { 0 };
    let decode = |(index, run): (usize, &Run)| match quoting {
        _ if run.range.is_empty() => Ok(None),
        Quoting::Quoted => Ok(Some(stripped(quoted(input, run.range.clone())?, run))),
        Quoting::Verbatim | Quoting::Indented => {
            let mut builder = LiteralBuilder::default();
            builder.text.reserve(run.range.len());
            for line in lines(input, run, index == 0) {
                let text = &input.text[line.range.clone()];
                let removed = if line.is_indented { indent } else { 0 };
                let skipped: usize = text.chars().take(removed).map(char::len_utf8).sum();
                builder.decode(input, line.range.start + skipped..line.range.end, quoting)?;
            }
            Ok(Some(normalized(builder.finish())))
        }
    };
    runs.iter().enumerate().map(decode).collect()
}

fn strip(text: &str, start: bool, end: bool) -> Range<usize> {
    let rest = if start { text.trim_start() } else { text };
    let kept = if end { rest.trim_end() } else { rest };
    let skipped = text.len() - rest.len();
    skipped..skipped + kept.len()
}

fn stripped(literal: Literal, run: &Run) -> Literal {
    if !run.strips_start && !run.strips_end {
        return literal;
    }
    let mut builder = LiteralBuilder::default();
    builder.push_part(&literal, strip(&literal.text, run.strips_start, run.strips_end));
    builder.finish()
}

struct Line {
    range: Range<usize>,
    /// `<<-` measures and removes its indentation.
    is_indented: bool,
}

/// Outside quotes, a strip marker reaches no further than one line, and acts before the dedent.
fn lines<'a>(input: Input<'a>, run: &'a Run, is_first: bool) -> impl Iterator<Item = Line> + 'a {
    let mut start = run.range.start;
    let mut follows_newline = is_first;
    input.text[run.range.clone()].split_inclusive('\n').map(move |line| {
        let end = start + line.len();
        let strips_start = run.strips_start && start == run.range.start;
        let kept = strip(line, strips_start, run.strips_end && end == run.range.end);
        let text = &line[kept.clone()];
        let is_blank = text.ends_with('\n') && text.trim_start().is_empty();
        let line = Line {
            range: start + kept.start..start + kept.end,
            is_indented: follows_newline && !is_blank,
        };
        (start, follows_newline) = (end, text.ends_with('\n'));
        line
    })
}

fn common_indent(input: Input, runs: &[Run]) -> usize {
    let mut least = usize::MAX;
    for (index, run) in runs.iter().enumerate() {
        let mut ends_line = index == 0;
        for line in lines(input, run, index == 0) {
            let text = &input.text[line.range];
            if line.is_indented {
                least = least.min(text.chars().take_while(|each| each.is_whitespace()).count());
            }
            ends_line = text.ends_with('\n');
        }
        let interpolation_starts_line = ends_line && index + 1 < runs.len();
        if interpolation_starts_line {
            return 0;
        }
    }
    least
}

/// Terraform keeps every string in normal form C.
pub(crate) fn normalized(literal: Literal) -> Literal {
    let text = literal.text.as_str();
    if text.is_ascii() || is_nfc(text) {
        return literal;
    }
    let mut builder = LiteralBuilder::default();
    let mut start = 0;
    // Nothing composes with what stands before an ASCII character.
    let cuts = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii()).map(|(at, _)| at);
    for end in cuts.chain([text.len()]) {
        let chunk = &text[start..end];
        if is_nfc(chunk) {
            builder.push_part(&literal, start..end);
        } else {
            let written = literal.file_offset(start) as usize..literal.file_offset(end) as usize;
            chunk.nfc().for_each(|character| builder.push_escaped(character, written.clone()));
        }
        start = end;
    }
    builder.finish()
}
