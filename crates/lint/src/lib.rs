//! Rules, findings and fixes. Does no I/O, and knows no output format.

mod change;
mod check;
mod cycles;
mod data;
mod declared;
mod edits;
mod finding;
mod fingerprint;
mod flow;
mod identity;
mod json;
mod names;
mod replacing;
mod rule;
mod rules;
mod secrets;
mod suggest;
pub mod testing;

pub use change::{Change, check_change};
pub use check::{ActiveRule, Checked, Context, Groundwork, check_source, check_values};
pub use declared::{DeclaredRule, RuleError};
pub use finding::{Edit, Finding, Fix, Related, Safety, Severity, drop_repeats};
pub use fingerprint::fingerprints;
pub use replacing::{Ignored, ignored_at};
pub use rule::{Group, Meta, Options, Reporter, Rule};
pub use rules::built_in_rules;
pub use secrets::{Secrets, is_secret_name};
pub use suggest::{did_you_mean, nearest};
