//! What the parser refuses although Terraform may accept it.

use crate::error::Parsed;
use crate::{Source, Span, SyntaxError};

/// The largest file that is parsed.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// Levels of blocks, brackets, templates and conditionals inside one another.
pub const MAX_NESTING: usize = 64;
/// Operators in one chain, such as `a + b + c`, with those of the chains in its parentheses.
pub const MAX_OPERATOR_CHAIN: usize = 128;
/// Operators, brackets and the like in one top-level block or argument, about one to a token.
/// Plain values do not count. hcl-edit takes some 300 bytes for each.
pub const MAX_ITEM_TOKENS: usize = 1_000_000;
/// After this many errors the rest of a file is not read.
pub const MAX_ERRORS: usize = 50;

pub(crate) fn check_size(source: &Source) -> Parsed<()> {
    if source.text.len() <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("this file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Err(SyntaxError::limit(Span::new(source.id, 0..0), message)
        .with_help("Split it into several files."))
}

pub(crate) fn too_many_tokens(span: Span) -> Box<SyntaxError> {
    SyntaxError::limit(span, format!("this holds more than the limit of {MAX_ITEM_TOKENS} tokens"))
        .with_help("Split it into several blocks.")
}

pub(crate) fn too_deep(span: Span) -> Box<SyntaxError> {
    SyntaxError::limit(
        span,
        format!("this is nested deeper than the limit of {MAX_NESTING} levels"),
    )
    .with_help("Move an inner part into a local value.")
}

pub(crate) fn too_many_operators(span: Span) -> Box<SyntaxError> {
    let message = format!("this chain is longer than the limit of {MAX_OPERATOR_CHAIN} operators");
    SyntaxError::limit(span, message)
        .with_help("Split it into local values, or use `sum`, `alltrue` or `anytrue`.")
}

pub(crate) fn too_many_errors(span: Span) -> Box<SyntaxError> {
    let message = format!("this file has more syntax errors than the limit of {MAX_ERRORS}");
    SyntaxError::limit(span, message)
}

pub(crate) fn number_too_large(span: Span) -> Box<SyntaxError> {
    SyntaxError::limit(span, format!("this number is larger than the limit of {:.1e}", f64::MAX))
}
