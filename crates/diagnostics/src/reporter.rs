//! Where a rule puts its findings.

use rustc_hash::FxHashMap;
use tfsight_analysis::{Declaration, DeclarationKind, Deployment, Instance, Module};
pub use tfsight_syntax::de::Options;
use tfsight_syntax::{NameFilter, Span};

use crate::near_names::NearNames;
use crate::{Finding, Group, Meta, Precision, Severity};

/// Collects one rule's findings.
pub struct Reporter<'r> {
    pub options: &'r Options,
    pub meta: &'r Meta,
    pub findings: &'r mut Vec<Finding>,
    /// How many names the rule has gone through in search of near ones.
    searched: usize,
    /// By the identity of the module.
    near_names: FxHashMap<usize, NearNames>,
}

/// Keeps thousands of wrong names among thousands of right ones from taking minutes.
const MAX_SEARCHED_NAMES: usize = 100_000;
/// Thousands of resources may all be called `this`.
const MAX_NEAR_NAMES: usize = 256;

impl<'r> Reporter<'r> {
    pub fn new(meta: &'r Meta, options: &'r Options, findings: &'r mut Vec<Finding>) -> Self {
        Self { options, meta, findings, searched: 0, near_names: FxHashMap::default() }
    }

    /// What of an instance a rule must look at, if it judges each argument by its value alone.
    /// Once the rule has found a fault, any argument may repeat it.
    pub fn unjudged(&self, instance: &Instance<'_>) -> NameFilter {
        if self.findings.is_empty() { instance.changed } else { NameFilter::ALL }
    }

    /// Whether a search for a near name among `count` of the user's own is still worth its time.
    pub fn may_search(&mut self, count: usize) -> bool {
        self.searched += count;
        self.searched <= MAX_SEARCHED_NAMES
    }

    /// The declarations that `name` may be a typo for: all of them while a search is worth its
    /// time, and then those that are one typo away.
    pub fn candidates<'m>(
        &mut self,
        name: &str,
        kind: DeclarationKind,
        module: &'m Module,
    ) -> Vec<&'m Declaration> {
        if self.may_search(module.declarations.len()) {
            return module.declared(kind).collect();
        }
        let names = || NearNames::of(module.declarations.iter().map(|it| &*it.name));
        let near = self.near_names.entry(module.identity()).or_insert_with(names).near(name);
        let near = near.take(MAX_NEAR_NAMES).map(|position| &module.declarations[position]);
        near.filter(|it| it.kind == kind).collect()
    }

    /// Attributes what `check` reports to a deployment. In an inferred one nothing is an error,
    /// unless a team's own rule says so.
    pub fn within(&mut self, deployment: Option<&Deployment<'_>>, check: impl FnOnce(&mut Self)) {
        let start = self.findings.len();
        check(self);
        let Some(deployment) = deployment.filter(|it| !it.is_plain()) else { return };
        for finding in self.findings.iter_mut().skip(start) {
            finding.deployments = vec![deployment.name.clone()];
            if !deployment.is_declared && self.meta.group != Group::Custom {
                finding.severity = finding.severity.min(Severity::Warning);
            }
        }
    }

    /// Adds a finding of the rule's default severity.
    pub fn report(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        let Meta { id, severity, group, .. } = self.meta;
        let precision =
            if *group == Group::Validate { Precision::General } else { Precision::Specific };
        self.findings.push_mut(Finding { precision, ..Finding::new(id, *severity, span, message) })
    }
}

/// Gathers the effects of each cause under one finding.
pub struct Causes<K>(FxHashMap<K, usize>);

impl<K> Default for Causes<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Eq + std::hash::Hash> Causes<K> {
    /// The finding that a cause has already. Otherwise the next one reported becomes it.
    pub fn earlier<'r>(&mut self, cause: K, out: &'r mut Reporter<'_>) -> Option<&'r mut Finding> {
        let position = *self.0.entry(cause).or_insert(out.findings.len());
        out.findings.get_mut(position)
    }
}
