//! Which tool runs a module, Terraform or OpenTofu, and in which versions.
//!
//! Only an upper bound rules a feature out: under `>= 1.0` the newest release may be in use.

mod early_syntax;
mod evidence;

use tfsight_providers::{Constraints, Version};
use tfsight_syntax::Span;
use tfsight_syntax::language::{Release, Support, Tool};

pub use evidence::Pin;

use crate::{CallGraph, Module};

/// What shows the tool or its version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub kind: EvidenceKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvidenceKind {
    Setting,
    RequiredVersion,
    /// A `required_version` in a `.tf` file, which OpenTofu ignores from 1.12 on.
    SharedRequiredVersion,
    TofuFile,
    LockFile,
    VersionFile,
}

impl EvidenceKind {
    /// The others may be stale, or hold only on some machines.
    pub fn is_binding(self) -> bool {
        matches!(self, Self::Setting | Self::RequiredVersion | Self::TofuFile)
    }
}

/// One tool that may be in use.
#[derive(Clone, Debug)]
struct Candidate {
    tool: Tool,
    versions: Constraints,
    /// What keeps newer versions out.
    pinned_by: Option<Evidence>,
}

/// What may run one root module.
#[derive(Clone, Debug)]
struct Toolchain {
    candidates: Vec<Candidate>,
    /// What rules the other tool out.
    chosen_by: Option<Evidence>,
    /// What shows that the code is for Terraform 0.11, if nothing else says what runs it.
    early_form: Option<Span>,
}

/// What may run a module, under each root that it is part of.
#[derive(Clone, Debug, Default)]
pub struct Toolchains {
    roots: Vec<Toolchain>,
    /// The module's own version constraints that no version in use meets.
    pub conflicts: Vec<Conflict>,
}

#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    pub required: Evidence,
    pub with: Evidence,
}

/// Why a feature will be refused.
pub struct Refusal {
    /// Nothing, if both tools may be in use.
    pub tool: Option<Tool>,
    /// Empty if no recent release of either tool has the feature.
    pub evidence: Vec<Evidence>,
}

impl Toolchains {
    /// `setting` is what the user says, and replaces what files suggest.
    pub fn of<'w>(graph: &CallGraph<'w>, module: &'w Module, setting: Option<&Pin>) -> Self {
        let mut roots = vec![module];
        if !graph.is_entry(module) {
            roots = graph.with_ancestors(module);
            roots.retain(|ancestor| graph.is_entry(ancestor));
        }
        if roots.is_empty() {
            roots.push(module);
        }
        let mut conflicts = Vec::new();
        let of_root = |root| Toolchain::of(graph, root, module, setting, &mut conflicts);
        Self { roots: roots.into_iter().map(of_root).collect(), conflicts }
    }

    /// Nothing, if under every root some tool and version that may be in use has the feature.
    pub fn refusal(&self, support: Support) -> Option<Refusal> {
        if support == Support::ALWAYS {
            return None;
        }
        self.roots.iter().find_map(|root| root.refusal(support))
    }

    pub fn accepts(&self, support: Support) -> bool {
        self.refusal(support).is_none()
    }

    /// Whether under every root a stated lower bound is a release that still had the feature.
    pub fn starts_before_removal(&self, support: Support) -> bool {
        let Some(removed) = support.removed_in.map(first_version) else { return false };
        let is_old = |it: &Candidate| {
            it.versions.least().is_some_and(|least| least.minor > 0 && least < removed)
        };
        self.roots.iter().all(|root| root.candidates.iter().any(is_old))
    }

    /// What ties the module to Terraform 0.11 or earlier, whose language is another one.
    pub fn predates_language(&self) -> Option<Span> {
        let old_pin = |root: &Toolchain| match &root.candidates[..] {
            [only] if !only.reaches(Tool::Terraform.first_release()) => {
                only.pinned_by.map(|it| it.span)
            }
            _ => root.early_form,
        };
        let pins: Option<Vec<_>> = self.roots.iter().map(old_pin).collect();
        pins?.into_iter().next()
    }

    /// The same, where only the syntax shows it, so that a later release is free to run the code.
    pub fn early_form(&self) -> Option<Span> {
        self.predates_language().and(self.roots.iter().find_map(|root| root.early_form))
    }
}

impl Toolchain {
    fn of<'w>(
        graph: &CallGraph<'w>,
        root: &'w Module,
        module: &Module,
        setting: Option<&Pin>,
        conflicts: &mut Vec<Conflict>,
    ) -> Self {
        let workspace = graph.workspace;
        let pins = match setting {
            Some(setting) => vec![setting.clone()],
            None => evidence::version_files(workspace, root),
        };
        let chosen = match setting {
            Some(setting) => Some((setting.tool, setting.evidence)),
            None => {
                evidence::tofu_file(module).or_else(|| evidence::tofu_file(root)).or_else(|| {
                    let named = pins.iter().map(|pin| (pin.tool, pin.evidence));
                    let mut all = evidence::lock_file(workspace, root).into_iter().chain(named);
                    all.next().filter(|first| all.all(|other| other.0 == first.0))
                })
            }
        };
        let mut candidates = Vec::new();
        for tool in Tool::ALL.into_iter().filter(|&tool| chosen.is_none_or(|it| it.0 == tool)) {
            let mut candidate = Candidate::any(tool);
            let is_root = root.identity() == module.identity();
            let own = evidence::constraints(module, tool, chosen.is_some());
            let above = if is_root {
                Vec::new()
            } else {
                evidence::constraints(root, tool, chosen.is_some())
            };
            let wrapper =
                setting.is_none().then(|| evidence::terragrunt_constraint(workspace, root, tool));
            let pinned = pins.iter().filter(|pin| pin.tool == tool);
            let outer = above.iter().chain(pinned).chain(wrapper.iter().flatten());
            // With no tool chosen, a constraint that no OpenTofu meets leaves Terraform alone.
            let is_possible = |pin: &Pin| Candidate::any(tool).narrow(pin);
            if chosen.is_none() && !own.iter().chain(&above).all(is_possible) {
                continue;
            }
            let mut narrowed_by = Vec::<&Pin>::new();
            for (position, pin) in own.iter().chain(outer).enumerate() {
                if candidate.narrow(pin) {
                    narrowed_by.extend((position < own.len()).then_some(pin));
                } else if let Some(unmet) = narrowed_by.iter().find(|own| own.excludes(pin))
                    && unmet.evidence.kind.is_binding()
                    && (chosen.is_some() || tool == Tool::Terraform)
                {
                    conflicts.push(Conflict { required: unmet.evidence, with: pin.evidence });
                }
            }
            candidates.push(candidate);
        }
        let is_open =
            chosen.is_none() && evidence::constraints(root, Tool::Terraform, false).is_empty();
        let early_form = is_open.then(|| early_syntax::removed_form(graph, root)).flatten();
        Self { candidates, chosen_by: chosen.map(|(_, evidence)| evidence), early_form }
    }

    fn refusal(&self, support: Support) -> Option<Refusal> {
        if self.candidates.is_empty() || self.candidates.iter().any(|it| it.accepts(support)) {
            return None;
        }
        let has_it = |tool| support.first_in(tool).is_some() && support.removed_in.is_none();
        let is_candidate = |tool| self.candidates.iter().any(|it| it.tool == tool);
        let is_by_choice = Tool::ALL.into_iter().any(|tool| has_it(tool) && !is_candidate(tool));
        let mut evidence = Vec::from_iter(self.chosen_by.filter(|_| is_by_choice));
        // Where nothing chose the tool, a constraint has ruled the other one out.
        let is_relevant = |it: &&Candidate| has_it(it.tool) || is_by_choice && evidence.is_empty();
        let pins: Vec<_> =
            self.candidates.iter().filter(is_relevant).flat_map(|it| it.pinned_by).collect();
        evidence.extend(pins);
        evidence.dedup_by_key(|it| it.span);
        let tool = match &self.candidates[..] {
            [only] => Some(only.tool),
            _ => None,
        };
        Some(Refusal { tool, evidence })
    }
}

impl Candidate {
    fn any(tool: Tool) -> Self {
        let versions = match tool {
            Tool::Terraform => Constraints::default(),
            Tool::OpenTofu => Constraints::at_least(first_version(tool.first_release())),
        };
        Self { tool, versions, pinned_by: None }
    }

    /// False, and no change, if that would leave no version.
    fn narrow(&mut self, pin: &Pin) -> bool {
        let versions = self.versions.intersect(&pin.versions);
        if versions.least().is_none() {
            return false;
        }
        if versions.end() != self.versions.end() {
            self.pinned_by = Some(pin.evidence);
        }
        self.versions = versions;
        true
    }

    fn reaches(&self, release: Release) -> bool {
        self.versions.intersect(&Constraints::at_least(first_version(release))).least().is_some()
    }

    /// A removed feature counts only where the constraints keep today's releases out.
    fn accepts(&self, support: Support) -> bool {
        support.first_in(self.tool).is_some_and(|first| self.reaches(first))
            && support.removed_in.is_none_or(|removed| {
                self.versions.allows_older_than(&first_version(removed))
                    && !self.reaches(self.tool.last_known_release())
            })
    }
}

fn first_version(release: Release) -> Version {
    Version::new(release.major.into(), release.minor.into(), 0)
}
