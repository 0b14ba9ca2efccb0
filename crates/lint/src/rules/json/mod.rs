//! Rules about JSON in strings.

mod json_accidental_escape;
mod json_double_encoded;
mod json_duplicate_key;
mod json_heredoc;
mod json_invalid;
mod json_shape;
mod json_unescaped_value;

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[
    &json_invalid::JsonInvalid,
    &json_accidental_escape::JsonAccidentalEscape,
    &json_duplicate_key::JsonDuplicateKey,
    &json_double_encoded::JsonDoubleEncoded,
    &json_unescaped_value::JsonUnescapedValue,
    &json_shape::JsonShape,
    &json_heredoc::JsonHeredoc,
];

/// A configuration with this expression as a policy, and variables of each kind.
#[cfg(test)]
fn with_policy(expression: &str) -> String {
    let variables = [
        ("text", "string"),
        ("size", "number"),
        ("on", "bool"),
        ("list", "list(string)"),
        ("map", "map(string)"),
        ("password", "string"),
        ("role_arn", "string"),
    ];
    let declare = |(name, ty)| format!("variable \"{name}\" {{ type = {ty} }}\n");
    let variables = variables.map(declare).concat();
    format!("{variables}resource \"aws_iam_policy\" \"p\" {{\n  policy = {expression}\n}}\n")
}

#[cfg(test)]
fn with_heredoc(text: &str) -> String {
    with_policy(&format!("<<-JSON\n    {text}\n  JSON"))
}
