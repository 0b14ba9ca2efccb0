//! Rules about what `terraform validate` finds with a provider's schema.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
