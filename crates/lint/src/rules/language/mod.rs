//! Rules about what `terraform validate` finds without a provider.

mod limit_exceeded;
mod syntax_error;

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] =
    &[&syntax_error::SyntaxError, &limit_exceeded::LimitExceeded];
