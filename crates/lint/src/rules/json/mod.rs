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
