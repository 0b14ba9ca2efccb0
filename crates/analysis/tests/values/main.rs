//! What expressions evaluate to.

mod answers;
mod in_modules;
mod knowledge;
mod limits;
mod soundness;

use tfsight_analysis::{Arena, Outcome, Value, evaluate_expression};
use tfsight_syntax::{FileId, Source, parse_expression};

fn source(text: impl Into<Vec<u8>>) -> Source {
    Source::new(FileId(0), "main.tf".into(), text.into())
}

fn evaluate<'a>(arena: &'a Arena, text: &str, names: &[(&'a str, Value<'a>)]) -> Outcome<'a> {
    let expr =
        parse_expression(&source(text)).unwrap_or_else(|error| panic!("{text}: {}", error.message));
    evaluate_expression(arena, arena.alloc(expr), names)
}
