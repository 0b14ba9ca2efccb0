//! Turns Terraform text into a compact tree with spans. Does no I/O and knows no Terraform
//! semantics. Parsing always gives a tree, plus the errors, so a broken file stays useful.

mod source;
mod tree;
mod walk;

pub use smol_str::SmolStr;
pub use source::{FileId, Position, Source, Span};
pub use tree::*;
