//! Checks and reads the options of a rule.

use serde_json::Value;

use crate::{Options, did_you_mean, nearest};

#[derive(Clone, Copy)]
pub enum Expected {
    Bool,
    Text,
    Texts,
    OneOf(&'static [&'static str]),
    /// A block or a map, which the rule checks itself.
    Nested,
}

pub fn check(options: &Options, known: &[(&str, Expected)]) -> Result<(), String> {
    for (name, value) in options {
        let Some((_, expected)) = known.iter().find(|(known, _)| known == name) else {
            let near = nearest(name, known.iter().map(|(name, _)| *name));
            let hint = near.map(|near| format!(". {}", did_you_mean(near))).unwrap_or_default();
            return Err(format!("this rule has no option `{name}`{hint}"));
        };
        let wanted = match (expected, value) {
            (Expected::Bool, Value::Bool(_)) | (Expected::Text, Value::String(_)) => continue,
            (Expected::Texts, Value::Array(items)) if items.iter().all(Value::is_string) => {
                continue;
            }
            (Expected::OneOf(words), Value::String(word)) if words.contains(&&**word) => continue,
            (Expected::Nested, _) if as_block(value).is_some() => continue,
            (Expected::Bool, _) => "true or false".to_owned(),
            (Expected::Text, _) => "a string".to_owned(),
            (Expected::Texts, _) => "a list of strings".to_owned(),
            (Expected::OneOf(words), _) => format!("\"{}\"", words.join("\" or \"")),
            (Expected::Nested, _) => "one block or map".to_owned(),
        };
        return Err(format!("the option `{name}` must be {wanted}"));
    }
    Ok(())
}

pub fn flag(options: &Options, name: &str) -> Option<bool> {
    options.get(name)?.as_bool()
}

pub fn text<'o>(options: &'o Options, name: &str) -> Option<&'o str> {
    options.get(name)?.as_str().filter(|text| !text.is_empty())
}

pub fn block<'o>(options: &'o Options, name: &str) -> Option<&'o Options> {
    as_block(options.get(name)?)
}

fn as_block(value: &Value) -> Option<&Options> {
    match value {
        Value::Array(blocks) if blocks.len() == 1 => blocks[0].as_object(),
        _ => value.as_object(),
    }
}
