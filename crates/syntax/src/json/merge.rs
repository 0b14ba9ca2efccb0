//! Rewrites a file whose root is an array as one object.

use std::collections::BTreeMap;

use super::read::{Member, Node, Value, read};
use super::{is_comment, one_or_many};
use crate::input::Input;
use crate::{Source, Span};

const INDENT: &str = "  ";

/// The span of a JSON file's root array, and an object that declares the same blocks.
///
/// A kind of block that is written more than once becomes an array, which means the same as the
/// repeated key. Every value keeps its text, and the blocks of each kind their order.
pub fn merge_json_root(source: &Source) -> Option<(Span, String)> {
    let mut errors = Vec::new();
    let root = read(Input::of_source(source), &mut errors).filter(|_| errors.is_empty())?;
    let Value::Array(objects) = &root.value else { return None };
    let mut kinds = BTreeMap::<&str, Vec<&Member>>::new();
    for object in objects {
        let Value::Object(members) = &object.value else { return None };
        members.iter().for_each(|member| kinds.entry(&member.key.text).or_default().push(member));
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|members| members[0].key_span);
    let members = kinds.iter().flat_map(|members| merge(source, members));
    Some((root.span, enclose('{', members, '}')))
}

/// The members that stand for all those with one key.
fn merge(source: &Source, members: &[&Member]) -> Vec<String> {
    let key = source.slice(members[0].key_span);
    // A comment is read only as a string, so each keeps its own key.
    if members.len() == 1 || is_comment(members[0]) {
        return members
            .iter()
            .map(|member| format!("{key}: {}", dedented(source, &member.node)))
            .collect();
    }
    let values = members.iter().flat_map(|member| one_or_many(&member.node));
    vec![format!("{key}: {}", enclose('[', values.map(|node| dedented(source, node)), ']'))]
}

/// JSON strings hold no line break, so indentation is never part of a value.
fn dedented(source: &Source, node: &Node) -> String {
    let text = source.slice(node.span);
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    let indentation = &last_line[..last_line.len() - last_line.trim_start().len()];
    text.replace(&format!("\n{indentation}"), "\n")
}

fn enclose(open: char, items: impl Iterator<Item = String>, close: char) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() {
        return format!("{open}{close}");
    }
    let inner = items.join(",\n").replace('\n', &format!("\n{INDENT}"));
    format!("{open}\n{INDENT}{inner}\n{close}")
}
