//! Rules about JSON in strings.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
