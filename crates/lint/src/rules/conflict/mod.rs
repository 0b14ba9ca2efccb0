//! Rules about resources that work against each other.

mod authoritative_conflict;
mod duplicate_name;
mod hardcoded_secret;
mod inline_vs_standalone;
mod subnet_outside_range;

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[
    &inline_vs_standalone::InlineVsStandalone,
    &authoritative_conflict::AuthoritativeConflict,
    &duplicate_name::DuplicateName,
    &subnet_outside_range::SubnetOutsideRange,
    &hardcoded_secret::HardcodedSecret,
];
