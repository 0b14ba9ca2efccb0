//! Rules about `count` and `for_each`.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
