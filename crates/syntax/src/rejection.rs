//! Puts hcl-edit's refusal of an outline into plain words.

use hcl::edit::parser;

use crate::input::Input;
use crate::outline::Outline;
use crate::{Span, SyntaxError, limits};

#[cold]
pub(crate) fn malformed_for(span: Span) -> Box<SyntaxError> {
    SyntaxError::invalid(span, "this does not fit here in a `for` expression")
        .with_help("Write `[for v in items : value]` or `{ for k, v in items : key => value }`.")
}

#[cold]
pub(crate) fn explain(input: Input, outline: &Outline, error: &parser::Error) -> Box<SyntaxError> {
    let offset = error.location().offset().min(outline.text.len() - 1);
    let written = outline.written(offset..offset + 1);
    let span = input.span(written.clone());
    if error.message().contains("chained binary operators") {
        return limits::too_many_operators(span);
    }
    if error.message().contains("nesting depth") {
        return limits::too_deep(span);
    }
    let (before, after) = outline.text.split_at(offset);
    let inside = innermost_brackets(before);
    let (message, help) = if before.ends_with("::a") || before.ends_with("::") {
        ("expected a function call here", "Write `provider::name::function(...)`.")
    } else if inside.starts_with("%{for ") {
        ("this `for` directive is malformed", "Write `%{ for value in items }`.")
    } else if inside.starts_with("[for ") || inside.starts_with("{for ") {
        return malformed_for(span);
    } else if after.starts_with("=>") {
        ("`=>` belongs in a `for` expression", "Write `=` to set a key, and `>=` to compare.")
    } else {
        ("this does not fit here in an expression", "Check the operators around it.")
    };
    input.error(written, message).with_help(help)
}

/// The end of `outline` from the last bracket that is still open.
fn innermost_brackets(outline: &str) -> &str {
    let mut closed = 0;
    for (at, byte) in outline.bytes().enumerate().rev() {
        match byte {
            b')' | b']' | b'}' => closed += 1,
            b'(' | b'[' | b'{' if closed > 0 => closed -= 1,
            b'{' if outline[..at].ends_with('%') && outline[at..].starts_with("{for ") => {
                return &outline[at - 1..];
            }
            b'(' | b'[' | b'{' => return &outline[at..],
            _ => {}
        }
    }
    outline
}
