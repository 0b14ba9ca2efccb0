//! Rules about what destroys a resource and creates it again.

mod deferred_data_replace;
mod flow;

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[&deferred_data_replace::DeferredDataReplace];
