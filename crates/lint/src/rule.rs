//! What a rule is.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use tfsight_analysis::{Instance, Plan};
use tfsight_syntax::{Expr, Span};

use crate::json::Document;
use crate::{Change, Context, Finding, Severity};

/// A rule's settings from the configuration file. Nested blocks are objects, or arrays of them.
pub type Options = serde_json::Map<String, serde_json::Value>;

/// Implement the hooks that the rule needs. One fault may be reported many times, as a module is
/// evaluated under each caller; repeats at one span are dropped later.
pub trait Rule: Send + Sync {
    fn meta(&self) -> &Meta;

    /// Says what is wrong with the options that a user gave.
    fn check_options(&self, options: &Options) -> Result<(), String> {
        options
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(format!("this rule has no option `{name}`")))
    }

    /// Once for each module, on its source.
    fn check_module(&self, _cx: &Context<'_>, _out: &mut Reporter<'_>) {}

    /// Whether `check_expression` should be called.
    fn visits_expressions(&self) -> bool {
        false
    }

    /// For each expression in a module's configuration files, parents first.
    fn check_expression(&self, _expr: &Expr, _cx: &Context<'_>, _out: &mut Reporter<'_>) {}

    /// Once for each evaluated instance of a resource or data source, in the module or in one that it calls.
    fn check_instance<'a>(
        &'a self,
        _instance: &'a Instance<'a>,
        _plan: &Plan<'a>,
        _out: &mut Reporter<'_>,
    ) {
    }

    /// Once for each string of a plan that has to be JSON. Only for rules of the `json` group.
    fn check_json<'a>(&self, _json: &Document<'a>, _plan: &Plan<'a>, _out: &mut Reporter<'_>) {}

    /// Once for each plan of a module.
    fn check_plan<'a>(&self, _plan: &Plan<'a>, _cx: &Context<'a>, _out: &mut Reporter<'_>) {}

    /// With `--since`: once for each entry module that is in both revisions.
    fn check_change(&self, _change: &Change<'_>, _out: &mut Reporter<'_>) {}
}

#[derive(Clone, Debug)]
pub struct Meta {
    pub id: Cow<'static, str>,
    pub group: Group,
    pub severity: Severity,
    pub is_on_by_default: bool,
    /// One sentence.
    pub summary: Cow<'static, str>,
    /// Markdown: what happens, why, what to write instead, and any options.
    pub explanation: Cow<'static, str>,
    /// A configuration that the rule reports, and its twin that it does not. `# file: PATH` lines
    /// start further files. Tests run both.
    pub fails: Cow<'static, str>,
    pub passes: Cow<'static, str>,
}

impl Meta {
    /// Its severity, or `off`.
    pub fn default_state(&self) -> &'static str {
        if self.is_on_by_default { self.severity.as_str() } else { "off" }
    }

    /// Its documentation, in Markdown.
    pub fn page(&self) -> String {
        let (group, severity) = (self.group.as_str(), self.severity.as_str());
        let state = if self.is_on_by_default { "on" } else { "off" };
        let head = format!(
            "# {}\n\n{}\n\nGroup `{group}`, severity `{severity}`, {state} by default.",
            self.id, self.summary
        );
        let examples = [("Reported", &self.fails), ("Accepted", &self.passes)]
            .into_iter()
            .filter(|(_, example)| !example.is_empty());
        let examples = examples
            .map(|(title, example)| format!("{title}:\n\n```hcl\n{}\n```", example.trim_end()));
        let sections: Vec<_> = [head, self.explanation.to_string()]
            .into_iter()
            .filter(|text| !text.is_empty())
            .chain(examples)
            .collect();
        sections.join("\n\n") + "\n"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    Replace,
    Count,
    Json,
    Azure,
    Conflict,
    Validate,
    Hygiene,
    /// A team's own rules.
    Custom,
}

impl Group {
    pub const ALL: [Self; 8] = [
        Self::Replace,
        Self::Count,
        Self::Json,
        Self::Azure,
        Self::Conflict,
        Self::Validate,
        Self::Hygiene,
        Self::Custom,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Replace => "replace",
            Self::Count => "count",
            Self::Json => "json",
            Self::Azure => "azure",
            Self::Conflict => "conflict",
            Self::Validate => "validate",
            Self::Hygiene => "hygiene",
            Self::Custom => "custom",
        }
    }
}

/// Writes a built-in rule's `meta` method. Add `off` after the severity for a rule that is off by default.
macro_rules! meta {
    (
        $id:literal, $group:ident, $severity:ident $(, $off:ident)?;
        summary: $summary:expr, explanation: $explanation:expr, fails: $fails:expr, passes: $passes:expr $(,)?
    ) => {
        fn meta(&self) -> &$crate::Meta {
            use std::borrow::Cow::Borrowed;
            static META: $crate::Meta = $crate::Meta {
                id: Borrowed($id),
                group: $crate::Group::$group,
                severity: $crate::Severity::$severity,
                is_on_by_default: stringify!($($off)?).is_empty(),
                summary: Borrowed($summary),
                explanation: Borrowed($explanation.trim_ascii()),
                fails: Borrowed($fails.trim_ascii_start()),
                passes: Borrowed($passes.trim_ascii_start()),
            };
            &META
        }
    };
}
pub(crate) use meta;

/// Collects one rule's findings.
pub struct Reporter<'r> {
    pub options: &'r Options,
    pub(crate) meta: &'r Meta,
    pub(crate) findings: &'r mut Vec<Finding>,
    /// How many names the rule has gone through in search of near ones.
    pub(crate) searched: usize,
}

/// Keeps thousands of wrong names among thousands of right ones from taking minutes.
const MAX_SEARCHED_NAMES: usize = 500_000;

impl Reporter<'_> {
    /// Whether a search for a near name among `count` of the user's own is still worth its time.
    pub fn may_search(&mut self, count: usize) -> bool {
        self.searched += count;
        self.searched <= MAX_SEARCHED_NAMES
    }

    /// Adds a finding of the rule's default severity.
    pub fn report(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        self.findings.push_mut(Finding {
            rule: (&*self.meta.id).into(),
            severity: self.meta.severity,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            fix: None,
        })
    }
}

/// Gathers the effects of each cause under one finding.
pub struct Causes<K>(FxHashMap<K, usize>);

impl<K: Eq + std::hash::Hash> Causes<K> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// The finding that a cause has already. Otherwise the next one reported becomes it.
    pub fn earlier<'r>(&mut self, cause: K, out: &'r mut Reporter<'_>) -> Option<&'r mut Finding> {
        let position = *self.0.entry(cause).or_insert(out.findings.len());
        out.findings.get_mut(position)
    }
}
