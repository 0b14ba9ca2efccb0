//! The built-in rules under `rules/`, as `build.rs` has indexed them.

use std::borrow::Cow::Borrowed;
use std::sync::OnceLock;

use tfsight_analysis::data::parse_embedded;
use tfsight_syntax::NameFilter;

use super::check::Check;
use super::index::{About::*, Entry, Index, Reach::*};
use super::{DeclaredRule, Defaults};
use crate::{Group, Meta, Severity};

macro_rules! built_in {
    (
        $id:literal, $group:ident, $severity:ident, $is_on:literal, $summary:literal,
        $explanation:literal, $fails:literal, $passes:literal, $options:literal, $text:literal,
        $entries:expr, $abouts:literal
    ) => {
        DeclaredRule {
            meta: Meta {
                id: Borrowed($id),
                group: Group::$group,
                severity: Severity::$severity,
                is_on_by_default: $is_on,
                summary: Borrowed($summary),
                explanation: Borrowed($explanation),
                fails: Borrowed($fails),
                passes: Borrowed($passes),
            },
            defaults: Defaults { text: Borrowed($options), read: OnceLock::new() },
            index: Index { text: Borrowed($text), entries: Borrowed(&$entries), abouts: $abouts },
            loaded: Vec::new(),
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/rules.rs"));

pub(super) fn check(number: usize) -> &'static Check {
    static PARSED: [OnceLock<Box<Check>>; CHECK_COUNT] = [const { OnceLock::new() }; CHECK_COUNT];
    PARSED[number].get_or_init(|| {
        let [start, end] = CHECKS[number].map(|offset| offset as usize);
        let file = parse_embedded(&CHECK_TEXT[start..end]);
        Box::new(Check::read(&file.blocks[0]).expect("tests read every built-in check"))
    })
}
