//! Rules about what `terraform validate` finds without a provider.

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[];
