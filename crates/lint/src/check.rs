//! Runs rules on one module.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashSet;
use tfsight_analysis::{
    Arena, CallGraph, Certainty, Deployment, InputSource, Module, Plan, References, Request,
    Scenario, Toolchains, Versions, Workspace, evaluate,
};
use tfsight_syntax::File;

use crate::declared::Passed;
use crate::rules::{SchemaMismatches, follows_from_syntax_error};
use crate::{Finding, Interests, Options, Reporter, Rule, Secrets, Severity, Unchecked};
use tfsight_json::Documents;

/// These fit in the processor's cache, so that only the first rule waits for them.
const INSTANCES_AT_ONCE: usize = 128;

#[derive(Clone, Copy)]
pub struct ActiveRule<'r> {
    pub rule: &'r dyn Rule,
    pub options: &'r Options,
}

/// The module being checked, and what is known about it from source.
pub struct Context<'a> {
    pub workspace: &'a Workspace,
    pub graph: &'a CallGraph<'a>,
    pub module: &'a Module,
    pub references: &'a References<'a>,
    pub versions: &'a Versions<'a>,
    pub deployments: &'a [Deployment<'a>],
    /// The tfvars files that any deployment reads, each once.
    pub var_files: &'a [Arc<File>],
    toolchains: &'a OnceLock<Toolchains>,
    pub(crate) mismatches: &'a OnceLock<SchemaMismatches>,
    pub(crate) passed: &'a Mutex<Passed>,
}

/// Owns what a [`Context`] lends out.
pub struct SemanticModel<'a> {
    graph: &'a CallGraph<'a>,
    module: &'a Module,
    references: References<'a>,
    versions: Versions<'a>,
    deployments: &'a [Deployment<'a>],
    var_files: Vec<Arc<File>>,
    toolchains: OnceLock<Toolchains>,
    mismatches: OnceLock<SchemaMismatches>,
    passed: Mutex<Passed>,
}

impl<'a> SemanticModel<'a> {
    /// With no deployments, the module is taken as a plain root.
    pub fn new(
        graph: &'a CallGraph<'a>,
        module: &'a Module,
        deployments: &'a [Deployment<'a>],
    ) -> Self {
        let mut seen = FxHashSet::default();
        let var_files = (module.automatic_values.iter())
            .chain(deployments.iter().flat_map(Deployment::var_files))
            .filter(|file| seen.insert(Arc::as_ptr(file)))
            .cloned()
            .collect();
        Self {
            graph,
            module,
            references: References::of(module),
            versions: Versions::new(graph, module),
            deployments,
            var_files,
            toolchains: OnceLock::new(),
            mismatches: OnceLock::new(),
            passed: Mutex::default(),
        }
    }

    /// Without this, the tool and its version are taken from the files alone.
    #[must_use]
    pub fn with_toolchains(self, toolchains: Toolchains) -> Self {
        Self { toolchains: toolchains.into(), ..self }
    }

    pub fn context(&'a self) -> Context<'a> {
        let Self {
            graph,
            module,
            references,
            versions,
            deployments,
            var_files,
            toolchains,
            mismatches,
            passed,
        } = self;
        let workspace = graph.workspace;
        Context {
            workspace,
            graph,
            module,
            references,
            versions,
            deployments,
            var_files,
            toolchains,
            mismatches,
            passed,
        }
    }
}

impl<'a> Context<'a> {
    pub fn toolchains(&self) -> &'a Toolchains {
        self.toolchains.get_or_init(|| Toolchains::of(self.graph, self.module, None))
    }

    pub fn evaluate(&self, arena: &'a Arena) -> Vec<Plan<'a>> {
        evaluate(arena, &self.request())
    }

    pub fn request(&self) -> Request<'a, 'a> {
        let Self { graph, module, references, versions, deployments, .. } = *self;
        let has_callers = !graph.is_entry(module);
        Request { graph, module, references, versions, deployments, has_callers }
    }
}

#[derive(Default)]
pub struct Checked {
    /// In no useful order, and with repeats. They may lie in modules that this one calls.
    pub findings: Vec<Finding>,
    pub unchecked: Vec<Unchecked>,
    /// Whoever shows source or edits must mask these there.
    pub secrets: Secrets,
}

impl Checked {
    pub fn extend(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.unchecked.extend(other.unchecked);
        self.secrets.extend(other.secrets);
    }

    /// Takes in the findings of [`check_source`], whose messages may quote these secrets.
    #[must_use]
    pub fn with(mut self, mut findings: Vec<Finding>, workspace: &Workspace) -> Self {
        findings.append(&mut self.findings);
        findings.retain(|finding| !follows_from_syntax_error(finding, workspace));
        self.secrets.mask_messages(workspace, &mut findings);
        Self { findings, ..self }
    }
}

impl FromIterator<Self> for Checked {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.into_iter().for_each(|part| all.extend(part));
        all
    }
}

/// The half of a check that needs no evaluation, so that it can run beside the other.
pub fn check_source<'a>(model: &'a SemanticModel<'a>, rules: &[ActiveRule<'_>]) -> Vec<Finding> {
    let (cx, mut findings) = (&model.context(), Vec::new());
    for active in rules {
        active.rule.check_module(cx, &mut active.reporter(&mut findings));
    }
    check_expressions(cx, rules, &mut findings);
    attribute_to_deployments(cx, &mut findings);
    findings
}

/// A finding in a deployment's own tfvars file holds in the deployments that read the file.
fn attribute_to_deployments(cx: &Context<'_>, findings: &mut [Finding]) {
    if cx.deployments.iter().all(|deployment| deployment.inputs.is_empty()) {
        return;
    }
    for finding in findings {
        let reads = |deployment: &&Deployment<'_>| {
            let mut files = deployment.inputs.iter().filter_map(InputSource::as_file);
            files.any(|file| file.source.id == finding.span.file)
        };
        let readers: Vec<_> = cx.deployments.iter().filter(reads).collect();
        if !readers.is_empty() && readers.iter().all(|deployment| !deployment.is_declared) {
            finding.severity = finding.severity.min(Severity::Warning);
        }
        finding.deployments.extend(readers.iter().map(|deployment| deployment.name.clone()));
    }
}

/// The half that evaluates. Its messages are masked by [`Checked::with`].
pub fn check_values<'a>(
    model: &'a SemanticModel<'a>,
    arena: &'a Arena,
    rules: &[ActiveRule<'a>],
) -> Checked {
    let cx = &model.context();
    check_plans(cx, &cx.evaluate(arena), rules)
}

/// [`check_values`], for plans that are evaluated already.
pub fn check_plans<'a>(cx: &Context<'a>, plans: &[Plan<'a>], rules: &[ActiveRule<'a>]) -> Checked {
    let wanting = |wanted| rules.iter().filter(move |it| it.rule.interests().contains(wanted));
    let mut on_values: Vec<_> = wanting(Interests::VALUES).map(|it| (it, Vec::new())).collect();
    // One plan at a time, so that it stays in the processor's cache.
    for plan in plans {
        let instances: Vec<_> = plan.new_instances().collect();
        for few in instances.chunks(INSTANCES_AT_ONCE) {
            for (active, found) in &mut on_values {
                let out = &mut active.reporter(found);
                out.within(plan.deployment, |out| active.rule.check_instances(few, plan, out));
            }
        }
        for (active, found) in &mut on_values {
            active.reporter(found).within(plan.deployment, |out| {
                if plan.scenario == Scenario::Open {
                    active.rule.check_open_plan(plan, cx, out);
                }
                active.rule.check_plan(plan, cx, out);
            });
        }
    }
    let mut findings: Vec<_> = on_values.into_iter().flat_map(|(_, found)| found).collect();
    if wanting(Interests::JSON).next().is_some() {
        let documents = Documents::of(plans);
        for active in wanting(Interests::JSON) {
            let out = &mut active.reporter(&mut findings);
            for (json, plan) in &documents {
                out.within(plan.deployment, |out| active.rule.check_json(json, plan, out));
            }
        }
    }
    findings.retain(|finding| finding.certainty != Certainty::Never);
    let secrets = Secrets::find(cx.module, cx.var_files, plans);
    let unchecked =
        plans.iter().flat_map(|plan| &plan.cutoffs).copied().map(Unchecked::cutoff).collect();
    Checked { findings, unchecked, secrets }
}

fn check_expressions(cx: &Context<'_>, rules: &[ActiveRule<'_>], findings: &mut Vec<Finding>) {
    let visitors: Vec<_> = rules
        .iter()
        .filter(|active| active.rule.interests().contains(Interests::EXPRESSIONS))
        .collect();
    if visitors.is_empty() {
        return;
    }
    let metas: Vec<_> = visitors.iter().map(|active| active.rule.meta()).collect();
    for block in cx.module.files.iter().flat_map(|file| &file.blocks) {
        block.walk(&mut |expr| {
            for (active, meta) in visitors.iter().zip(&metas) {
                active.rule.check_expression(
                    expr,
                    cx,
                    &mut Reporter::new(meta, active.options, findings),
                );
            }
        });
    }
}

impl<'r> ActiveRule<'r> {
    pub fn reporter(self, findings: &'r mut Vec<Finding>) -> Reporter<'r> {
        Reporter::new(self.rule.meta(), self.options, findings)
    }
}
