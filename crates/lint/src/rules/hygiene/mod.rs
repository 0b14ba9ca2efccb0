//! Rules about tidiness: tflint's core rules.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
