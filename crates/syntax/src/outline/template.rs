//! Outlines strings, heredocs and template files: their text stays out, their expressions go in.

use super::expression::Newlines;
use super::{Kind, PLACEHOLDER, Scanner, TemplateText, Token, word_length};
use crate::SyntaxError;
use crate::error::Parsed;
use crate::literal::{self, Quoting, Run};
use crate::source::INVALID_BYTE;

/// What ends a template.
#[derive(Clone, Copy)]
enum Ending<'a> {
    Quote,
    Marker(&'a str),
    Input,
}

/// A directive that waits for its end.
struct OpenDirective<'a> {
    keyword: &'a str,
    token: Token,
}

/// The bytes at which the search through literal text must look closer.
const IS_SPECIAL: [bool; 256] = {
    let mut table = [false; 256];
    let special = [b'"', b'\\', b'$', b'%', b'\n', b'\r', INVALID_BYTE as u8];
    let mut index = 0;
    while index < special.len() {
        table[special[index] as usize] = true;
        index += 1;
    }
    table
};

fn line_end_length(text: &str) -> Option<usize> {
    ["\n", "\r\n"].into_iter().find(|line_end| text.starts_with(line_end)).map(str::len)
}

impl<'a> Scanner<'a> {
    /// Outlines the whole input as one template.
    pub fn whole_template(&mut self) -> Parsed<()> {
        let opener = Token { kind: Kind::Quote, start: self.at as u32, end: self.at as u32 };
        let first_end = self.pass_text(opener, Ending::Input)?;
        self.template(opener, first_end, Ending::Input, Quoting::Verbatim)
    }

    pub(super) fn string(&mut self, quote: Token) -> Parsed<()> {
        let first_end = self.pass_text(quote, Ending::Quote)?;
        if first_end.is_none() {
            return self.template(quote, None, Ending::Quote, Quoting::Quoted);
        }
        self.emit(PLACEHOLDER, self.since(quote));
        Ok(())
    }

    pub(super) fn label(&mut self, quote: Token) -> Parsed<()> {
        match self.pass_text(quote, Ending::Quote)? {
            Some(_) => Ok(()),
            None => Err(self
                .input
                .error(self.at..self.at + 2, "a block label cannot hold an interpolation")
                .with_help("Labels are fixed. For several instances, use `for_each`.")),
        }
    }

    pub(super) fn heredoc(&mut self, angles: Token) -> Parsed<()> {
        let is_indented = self.rest().starts_with('-');
        self.at += usize::from(is_indented);
        let (marker, after) = self.rest().split_at(word_length(self.rest()));
        self.at += marker.len();
        let Some(line_end) = line_end_length(after).filter(|_| !marker.is_empty()) else {
            return Err(self
                .input
                .error(
                    self.since(angles).range(),
                    "a heredoc starts with `<<`, a name and a newline",
                )
                .with_help(
                    "Write `<<EOT`, with no quotes and nothing after it, not even a space.",
                ));
        };
        self.at += line_end;
        let (opener, ending) = (self.since(angles), Ending::Marker(marker));
        let first_end = match self.pass_marker(marker) {
            None => self.pass_text(opener, ending)?,
            empty => empty,
        };
        let quoting = if is_indented { Quoting::Indented } else { Quoting::Verbatim };
        self.template(opener, first_end, ending, quoting)
    }

    /// Goes on from the first run of text, for which `pass_text` gave `end`.
    fn template(
        &mut self,
        opener: Token,
        mut end: Option<usize>,
        ending: Ending,
        quoting: Quoting,
    ) -> Parsed<()> {
        let slot = self.outline.templates.len();
        let start = opener.start as usize;
        self.outline.templates.push(TemplateText { start, literals: Vec::new() });
        self.emit("\"", opener);
        let (mut runs, mut open) = (Vec::new(), Vec::new());
        let (mut run_start, mut strips_start) = (opener.end as usize, false);
        loop {
            let strips_end = end.is_none() && self.rest()[2..].starts_with('~');
            runs.push(Run { range: run_start..end.unwrap_or(self.at), strips_start, strips_end });
            if end.is_some() {
                break;
            }
            strips_start = self.control(strips_end, &mut open)?.kind == Kind::StripClose;
            run_start = self.at;
            end = self.pass_text(opener, ending)?;
        }
        if let Some(directive) = open.last() {
            return Err(self.unended_directive(directive));
        }
        self.emit("\"", self.since(opener));
        self.outline.templates[slot].literals = literal::template(self.input, &runs, quoting)?;
        Ok(())
    }

    /// Passes literal text. At the template's ending, passes that too and returns where the text
    /// ended. At a `${` or `%{`, stops before it.
    fn pass_text(&mut self, opener: Token, ending: Ending) -> Parsed<Option<usize>> {
        let bytes = self.input.text.as_bytes();
        loop {
            let is_plain = |byte: &&u8| !IS_SPECIAL[usize::from(**byte)];
            self.at += bytes[self.at..].iter().take_while(is_plain).count();
            let at = self.at;
            self.at += match (&bytes[at..], ending) {
                ([b'"', ..], Ending::Quote) => {
                    self.at += 1;
                    return Ok(Some(at));
                }
                ([b'$' | b'%', b'{', ..], _) => return Ok(None),
                ([b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..], _) => 3,
                ([b'\\', b'"' | b'\\', ..], Ending::Quote) => 2,
                ([], Ending::Input) => return Ok(Some(at)),
                ([], Ending::Marker(marker)) => return Err(self.unclosed_heredoc(opener, marker)),
                ([] | [b'\n' | b'\r', ..], Ending::Quote) => {
                    return Err(self.unclosed_string(opener));
                }
                ([b'\n', ..], Ending::Marker(marker)) => {
                    self.at += 1;
                    match self.pass_marker(marker) {
                        None => continue,
                        end => return Ok(end),
                    }
                }
                ([b'\r', b'\n', ..], _) => 1,
                ([b'\r', ..], Ending::Marker(_)) => return Err(self.stray_character(at)),
                // After a lone CR, Terraform takes all the rest as text.
                ([b'\r', ..], Ending::Input) => bytes.len() - at,
                ([byte, ..], _) if char::from(*byte) == INVALID_BYTE && self.input.is_lossy => {
                    return Err(self.stray_character(at));
                }
                _ => 1,
            };
        }
    }

    /// Passes the line that starts here, up to its line end, if it holds the marker alone.
    fn pass_marker(&mut self, marker: &str) -> Option<usize> {
        let is_space = |each: char| each.is_whitespace() && !matches!(each, '\n' | '\r');
        let after = self.rest().trim_start_matches(is_space).strip_prefix(marker)?;
        let line_end = after.trim_start_matches(is_space);
        line_end_length(line_end)?;
        Some(std::mem::replace(&mut self.at, self.input.text.len() - line_end.len()))
    }

    /// Outlines an interpolation or a directive, and returns its closing brace.
    fn control(&mut self, strips: bool, open: &mut Vec<OpenDirective<'a>>) -> Parsed<Token> {
        let start = self.at as u32;
        let is_interpolation = self.rest().starts_with('$');
        self.at += 2 + usize::from(strips);
        let opener = Token { kind: Kind::Open(b'{'), start, end: self.at as u32 };
        let mark = self.mark();
        self.emit(if is_interpolation { "${" } else { "%{" }, opener);
        let first = self.token_after_newlines()?;
        let stop = self.nested(opener, |scanner| match is_interpolation {
            true => scanner.required_expression(first, Newlines::Ignored),
            false => scanner.directive(opener, first, open),
        })?;
        if !matches!(stop.kind, Kind::Close(b'}') | Kind::StripClose) {
            return Err(self.bad_control_end(opener, stop));
        }
        if self.is_leaf_since(mark + "${".len()) {
            self.set_leaf_aside(mark, Some(self.since(opener)));
        } else {
            self.emit("}", stop);
        }
        Ok(stop)
    }

    fn directive(
        &mut self,
        opener: Token,
        word: Token,
        open: &mut Vec<OpenDirective<'a>>,
    ) -> Parsed<Token> {
        let keyword = self.text_of(word);
        let token = self.since(opener);
        match (keyword, open.last_mut()) {
            ("if" | "for", _) => open.push(OpenDirective { keyword, token }),
            ("else", Some(last)) if last.keyword == "if" => last.keyword = keyword,
            ("endif", Some(OpenDirective { keyword: "if" | "else", .. }))
            | ("endfor", Some(OpenDirective { keyword: "for", .. })) => drop(open.pop()),
            ("endif" | "endfor", Some(last)) => return Err(self.unended_directive(last)),
            ("else" | "endif" | "endfor", _) => {
                let begins = if keyword == "endfor" { "for" } else { "if" };
                let message = format!("this `{keyword}` belongs to no open `%{{ {begins} }}`");
                return Err(self.input.error(token.range(), message));
            }
            _ => {
                return Err(self
                    .input
                    .error(
                        opener.range(),
                        "expected `if`, `else`, `endif`, `for` or `endfor` after `%{`",
                    )
                    .with_help("For the text `%{`, write `%%{`."));
            }
        }
        self.emit(keyword, word);
        self.emit(" ", word);
        let next = self.token_after_newlines()?;
        match keyword {
            "if" => self.required_expression(next, Newlines::Ignored),
            "for" => self.for_clauses(next),
            _ => Ok(next),
        }
    }

    #[cold]
    fn unended_directive(&self, directive: &OpenDirective) -> Box<SyntaxError> {
        let keyword = if directive.keyword == "for" { "for" } else { "if" };
        self.input
            .error(directive.token.range(), format!("this `%{{ {keyword} }}` is never ended"))
            .with_help(format!("End it with `%{{ end{keyword} }}`."))
    }
}
