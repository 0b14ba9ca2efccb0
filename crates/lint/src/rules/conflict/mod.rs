//! Rules about resources that work against each other.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
