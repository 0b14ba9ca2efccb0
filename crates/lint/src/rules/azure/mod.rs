//! Rules about Azure machines and their extensions.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
