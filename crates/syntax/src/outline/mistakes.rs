//! Puts what the scanner stumbled on into plain words, with a guess at what was meant.

use super::{Kind, Scanner, Token, word_length};
use crate::{SyntaxError, rejection};

type Mistake = Box<SyntaxError>;

const WRAP_IN_PARENTHESES: &str = "To spread an expression over lines, put it in parentheses.";
const ESCAPE_INTERPOLATION: &str = "For the text `${`, as in a shell script, write `$${`.";

impl Scanner<'_> {
    fn at_token(&self, token: Token, message: impl Into<String>) -> Mistake {
        // A line end has nothing to show, so point just before it.
        let end = if token.kind == Kind::Newline { token.start } else { token.end };
        self.input.error(token.start as usize..end as usize, message)
    }

    /// Names only symbols, since a word may be a part of a secret whose quotes went wrong.
    fn describe(&self, token: Token) -> String {
        match token.kind {
            Kind::Word => "a name".into(),
            Kind::Number => "a number".into(),
            Kind::Quote => "a string".into(),
            Kind::Newline => "the end of the line".into(),
            Kind::End if self.input.json_string.is_some() => "the end of the string".into(),
            Kind::End => "the end of the file".into(),
            _ => format!("`{}`", self.text_of(token)),
        }
    }

    fn after(&self, token: Token) -> &str {
        self.input.text[token.end as usize..].trim_start_matches([' ', '\t'])
    }

    fn before(&self, token: Token) -> &str {
        &self.input.text[..token.start as usize]
    }

    fn starts_line(&self, token: Token) -> bool {
        self.input.indent_at(token.start as usize).is_some()
    }

    pub(super) fn unexpected(&self, token: Token, expected: &str) -> Mistake {
        self.at_token(token, format!("expected {expected}, but found {}", self.describe(token)))
    }

    /// For a token straight after a whole value. `help` serves when nothing more is known.
    fn unexpected_after_value(&self, token: Token, expected: &str, help: &str) -> Mistake {
        let help = match (token.kind, self.text_of(token)) {
            (Kind::Assign, _) if self.after(token).starts_with('~') => "Use `regex` to match text.",
            (Kind::Assign, _) => "To compare two values, write `==`.",
            (Kind::Colon, _) => "A `:` belongs after a `?`, or after a key in `{` and `}`.",
            (Kind::Word, "and") => "Write `&&` for \"and\".",
            (Kind::Word, "or") => "Write `||` for \"or\".",
            (Kind::Word, "if" | "else") => "Write a choice as `condition ? this : that`.",
            (Kind::Word, "in") => "To test for a member, write `contains(list, value)`.",
            (Kind::Word | Kind::Number | Kind::Quote, _) if self.before(token).ends_with('"') => {
                "Inside a string, write a quote as `\\\"`."
            }
            (Kind::Word, _) if self.before(token).ends_with(|last: char| last.is_ascii_digit()) => {
                "Numbers are decimal, with no unit. Write other text in double quotes."
            }
            _ => help,
        };
        self.unexpected(token, expected).with_help(help)
    }

    /// When an inner bracket lacks its closer it takes the next one, and leaves `opener` open.
    /// The indentation gives it away.
    fn robbed_by(&self, opener: Token) -> Option<Token> {
        let indent = |token: Token| {
            let line_start = self.input.line_start(token.start as usize);
            self.input.after_indent(line_start) - line_start
        };
        let mut open = Vec::new();
        for (byte, &(start, end)) in self.outline.text.bytes().zip(&self.outline.places) {
            let written = *self.input.text.as_bytes().get(start as usize)?;
            let token = Token { kind: Kind::Open(written), start, end };
            match byte {
                _ if start < opener.start => {}
                b'(' | b'[' | b'{' => open.push(token),
                b')' | b']' | b'}' => {
                    let (inner, outer) = (open.pop()?, *open.last()?);
                    let closer_indent = self.input.indent_at(start as usize);
                    if closer_indent.is_some_and(|at| at < indent(inner) && at == indent(outer))
                        && inner.kind == opener.kind
                    {
                        return Some(inner);
                    }
                }
                _ => {}
            }
        }
        None
    }

    pub(super) fn unclosed(&self, opener: Token) -> Mistake {
        let opener = self.robbed_by(opener).unwrap_or(opener);
        let closer = match opener.kind {
            Kind::Open(b'(') => ')',
            Kind::Open(b'[') => ']',
            _ => '}',
        };
        self.at_token(opener, format!("this `{}` is never closed", self.text_of(opener)))
            .with_help(format!("Add the missing `{closer}`."))
    }

    pub(super) fn unclosed_string(&self, quote: Token) -> Mistake {
        let help = if self.input.text[..self.at].ends_with("\\\"") {
            "The last quote is escaped. Write `\\\\` for a backslash."
        } else {
            "Add the closing `\"`. For text of several lines, use `\\n` or a heredoc."
        };
        self.at_token(quote, "this string is not closed on its line").with_help(help)
    }

    pub(super) fn unclosed_heredoc(&self, opener: Token, marker: &str) -> Mistake {
        let start = opener.start as usize;
        let help = if self.input.text.trim_end().ends_with(marker) {
            format!("Add a newline after the closing `{marker}`.")
        } else {
            format!("End it with `{marker}` alone on a line. A `,` or `)` goes on the next line.")
        };
        let shown = start..start + self.text_of(opener).trim_end().len();
        self.input.error(shown, "this heredoc is never closed").with_help(help)
    }

    pub(super) fn bad_item_start(&self, token: Token) -> Mistake {
        let mistake = self.unexpected(token, "an argument or a block");
        match token.kind {
            Kind::Quote => {
                mistake.with_help("Write the name of an argument or block without quotes.")
            }
            Kind::Close(_) => self
                .at_token(token, format!("this {} closes nothing", self.describe(token)))
                .with_help("Remove it, or add the opening one that is missing above."),
            Kind::Heredoc | Kind::Infix
                if ["<<<<<<<", "=======", ">>>>>>>"]
                    .iter()
                    .any(|marker| self.input.text[token.start as usize..].starts_with(marker)) =>
            {
                self.at_token(token, "this is the marker of a merge conflict")
                    .with_help("Resolve the conflict and remove its markers.")
            }
            Kind::Question
            | Kind::Colon
            | Kind::Dot
            | Kind::Infix
            | Kind::Star
            | Kind::Minus
            | Kind::Open(b'[') => mistake.with_help(WRAP_IN_PARENTHESES),
            Kind::Comma => mistake.with_help("Arguments and blocks need no commas between them."),
            _ => mistake,
        }
    }

    /// `first` came after the name, and `token` is where the header went wrong.
    pub(super) fn bad_header(&self, name: Token, first: Token, token: Token) -> Mistake {
        let has_labels = first.start != token.start;
        let ends_line = token.ends_line();
        if ends_line && self.after(token).trim_start().starts_with('{') {
            return self
                .at_token(name, "the `{` of this block must be on the same line as its name")
                .with_help("Move the `{` up.");
        }
        let mistake = match (has_labels, ends_line) {
            (true, false) => self.unexpected(token, "a label or `{`"),
            (false, false) => self.unexpected(token, "`=` or `{`"),
            (_, true) => self.at_token(name, "this is neither an argument nor a block"),
        };
        mistake.with_help(match token.kind {
            Kind::Assign => {
                "A block has no `=` before its `{`, and an argument's name is one word."
            }
            Kind::Colon => "Set an argument with `=`, not `:`.",
            Kind::Dot | Kind::Open(b'[') => "An argument's name is one word, with no `.` or `[`.",
            _ => "Write an argument as `name = value`, and a block as `name { ... }`.",
        })
    }

    pub(super) fn bad_argument_end(&self, token: Token) -> Mistake {
        let help = match token.kind {
            Kind::Comma => "Remove the comma: each argument stands on its own line.",
            Kind::Close(b'}') => "Put the `}` of a block on its own line.",
            Kind::Close(_) => "Remove it, or add the opening one that is missing.",
            Kind::Open(b'{') => "Put an operator before it, or remove the `=` to make a block.",
            _ => "Put each argument on its own line, and text in double quotes.",
        };
        self.unexpected_after_value(token, "a new line after the argument", help)
    }

    pub(super) fn bad_block_end(&self, token: Token) -> Mistake {
        self.unexpected(token, "a new line after the block").with_help(match token.kind {
            Kind::Comma => "Remove the comma: each block stands on its own lines.",
            _ => "Put what follows the `}` on the next line.",
        })
    }

    pub(super) fn bad_one_line_body(&self, token: Token) -> Mistake {
        self.at_token(
            token,
            "a block that starts on the line of its `{` holds one argument, then `}`",
        )
        .with_help("Start a new line after the `{`, and give each item its own line.")
    }

    pub(super) fn missing_value(&self, token: Token) -> Mistake {
        let mistake = self.unexpected(token, "a value");
        let before = self.before(token).trim_end_matches([' ', '\t']);
        mistake.with_help(match (token.kind, self.text_of(token)) {
            (Kind::Newline, _) if before.ends_with('=') && !before.ends_with("==") => {
                "Start the value on the same line as its `=`."
            }
            (Kind::Newline, _) => WRAP_IN_PARENTHESES,
            (Kind::Dot, _) if self.after(token).starts_with(|next: char| next.is_ascii_digit()) => {
                "Start a number with a digit, as in `0.5`."
            }
            (Kind::Comma, _) => "Remove the comma, or put it straight after the value before it.",
            (Kind::Assign, _) if before.ends_with('=') => "Write `==` or `!=` to compare.",
            (_, "+") => "Remove the `+`.",
            (_, "<") => "A heredoc starts with `<<` and a name, as in `<<EOT`.",
            _ if self.outline.text.ends_with("${") => ESCAPE_INTERPOLATION,
            (Kind::Question | Kind::Colon | Kind::Infix, _) if self.starts_line(token) => {
                WRAP_IN_PARENTHESES
            }
            _ => "Add the missing value. Text goes in double quotes.",
        })
    }

    pub(super) fn unfinished_conditional(&self, token: Token) -> Mistake {
        self.unexpected(token, "the `:` of a conditional").with_help(match token.kind {
            Kind::Newline if self.after(token).starts_with(':') => WRAP_IN_PARENTHESES,
            _ => "Give both results, as in `condition ? this : null`.",
        })
    }

    pub(super) fn bad_step(&self, dot: Token, step: Token) -> Mistake {
        let mistake = self.at_token(dot, "expected an attribute name after this `.`");
        match step.kind {
            Kind::Newline => mistake.with_help(WRAP_IN_PARENTHESES),
            Kind::Quote | Kind::Open(_) => mistake.with_help("Write an index as `value[key]`."),
            _ => mistake,
        }
    }

    /// Whether `stop` belongs to what stands around the brackets, which were then left open.
    fn is_outside(&self, stop: Token) -> bool {
        let after = self.after(stop);
        let starts_item = stop.kind == Kind::Word
            && self.starts_line(stop)
            && after.starts_with(['=', '{', '"'])
            && !after.starts_with("==");
        starts_item || matches!(stop.kind, Kind::Close(_) | Kind::End)
    }

    pub(super) fn bad_members_end(&self, opener: Token, stop: Token) -> Mistake {
        let (expected, help) = match opener.kind {
            _ if self.is_outside(stop) => return self.unclosed(opener),
            Kind::Open(b'(') => ("`,` or `)`", "Put a comma between arguments."),
            _ => ("`,` or `]`", "Put a comma between items, even on separate lines."),
        };
        self.unexpected_after_value(stop, expected, help)
    }

    pub(super) fn bad_parentheses_end(&self, opener: Token, stop: Token) -> Mistake {
        if self.is_outside(stop) {
            return self.unclosed(opener);
        }
        self.unexpected_after_value(
            stop,
            "`)`",
            "Parentheses hold one value. Write a list in `[` and `]`.",
        )
    }

    pub(super) fn misplaced_ellipsis(&self, ellipsis: Token) -> Mistake {
        self.at_token(
            ellipsis,
            "`...` may only stand between the last argument of a call and its `)`",
        )
        .with_help("To join lists, use `concat`.")
    }

    pub(super) fn bad_index_end(&self, opener: Token, stop: Token) -> Mistake {
        if self.is_outside(stop) {
            return self.unclosed(opener);
        }
        self.unexpected(stop, "`]`").with_help(match stop.kind {
            Kind::Colon => "Use `slice` for a part of a list.",
            Kind::Newline => "Write `[*]` on one line.",
            _ => "An index is one value. If this is a list, put a comma before it.",
        })
    }

    pub(super) fn bad_for_end(&self, opener: Token, stop: Token) -> Mistake {
        if self.is_outside(stop) {
            return self.unclosed(opener);
        }
        rejection::malformed_for(self.input.span(stop.range()))
    }

    pub(super) fn bad_control_end(&self, opener: Token, stop: Token) -> Mistake {
        if matches!(stop.kind, Kind::Quote | Kind::End) || self.starts_line(stop) {
            return self.unclosed(opener);
        }
        let help = match self.text_of(opener).starts_with('$') {
            true => ESCAPE_INTERPOLATION,
            false => "Only `if` and `for` take an expression. Nest an `if` inside an `else`.",
        };
        self.unexpected(stop, "`}`").with_help(help)
    }

    pub(super) fn missing_assign(&self, key: Token, token: Token) -> Mistake {
        let is_one_word = key.start as usize + word_length(&self.input.text[key.start as usize..])
            == self.before(token).trim_end().len();
        self.unexpected(token, "`=` after the key").with_help(match token.kind {
            Kind::Open(b'{') if is_one_word => "An object holds no blocks. Write `name = { ... }`.",
            _ if token.starts_value() => "Write `key = value`, with quotes around an unusual key.",
            _ => "An object holds `key = value` pairs. A list is written in `[` and `]`.",
        })
    }

    pub(super) fn bad_object_item_end(&self, token: Token) -> Mistake {
        let help = "Put a comma or a new line between items, and text in double quotes.";
        self.unexpected_after_value(token, "`,`, `}` or a new line", help)
    }
}
