//! Turns Terraform text into a compact tree with spans. Does no I/O and evaluates nothing.
//! Parsing always gives a tree, plus the errors, so a broken file stays useful.
//!
//! Native syntax goes through `outline`, hcl-edit and `lower`. JSON syntax goes through `json`.

mod attributes;
pub mod de;
mod error;
mod format;
mod input;
mod json;
pub mod language;
mod leaf;
mod lex;
mod limits;
mod line_ends;
mod literal;
mod lower;
mod name_filter;
mod native;
mod outline;
mod recovery;
mod rejection;
mod source;
mod suggest;
mod tree;
mod walk;

use std::sync::Arc;

pub use attributes::Attributes;
pub use format::{Gap, Style, format, misspaced};
use input::Input;
pub use json::merge_json_root;
pub use lex::{Token, TokenKind, Tokens, tokens};
pub use limits::{MAX_ERRORS, MAX_FILE_BYTES, MAX_ITEM_TOKENS, MAX_NESTING, MAX_OPERATOR_CHAIN};
pub use line_ends::CODE_IN_COMMENT;
pub use name_filter::NameFilter;
pub use smol_str::SmolStr;
pub use source::{FileId, INVALID_BYTE, Position, Source, Span};
pub use suggest::{a_block, did_you_mean, nearest};
pub use tree::*;

/// Parses a file: as JSON syntax if its name ends in `.json`, and as native syntax otherwise.
/// JSON holds blocks if [`language::of_file`] knows the name, and plain values otherwise.
///
/// In native syntax an error costs the argument that it is in, and in JSON the block.
pub fn parse(source: Arc<Source>) -> File {
    let mut file = File {
        source: Arc::clone(&source),
        attributes: Vec::new(),
        blocks: Vec::new(),
        comments: Vec::new(),
        errors: Vec::new(),
        unparsed: Vec::new(),
        is_whole: true,
    };
    let input = Input::of_source(&source);
    let is_json = source.path.as_os_str().as_encoded_bytes().ends_with(b".json");
    let grammar = language::of_file(&source.path);
    match limits::check_size(&source) {
        Err(error) => file.errors.push(*error),
        Ok(()) if is_json => json::parse_into(&mut file, input, grammar),
        Ok(()) => native::parse_into(&mut file, input, grammar.unwrap_or(&language::FILE)),
    }
    file.unparsed.sort_unstable();
    // A broken argument may also be a repeat.
    file.unparsed.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    file.errors.sort_by_key(|error| error.span);
    if let Some(error) = file.errors.get(MAX_ERRORS) {
        let last = limits::too_many_errors(error.span);
        file.errors.truncate(MAX_ERRORS);
        file.errors.push(*last);
    }
    file.is_whole &= file.errors.iter().all(|error| error.kind != SyntaxErrorKind::Limit);
    file
}

/// Parses the whole text as a template, as `templatefile` does.
pub fn parse_template(source: &Source) -> Result<Template, SyntaxError> {
    limits::check_size(source)
        .and_then(|()| native::template(Input::of_source(source)))
        .map_err(|error| *error)
}

/// Parses the whole text as one expression, which may span lines.
pub fn parse_expression(source: &Source) -> Result<Expr, SyntaxError> {
    limits::check_size(source)
        .and_then(|()| native::expression(Input::of_source(source)))
        .map_err(|error| *error)
}

/// Whether the text could be written as a bare name.
pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && lex::word_length(text) == text.len()
}
