//! Runs the rules on every module in view.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_analysis::{CallGraph, Deployment, Module, Toolchains, Workspace};
use tfsight_lint::{ActiveRule, Checked, Finding, Group, Secrets, Severity, Unchecked};
use tfsight_syntax::{File, SmolStr};

use crate::config::Profile;
use crate::deployments::Schedule;
use crate::deployments::terragrunt::Chosen;
use crate::discover::parts::parts;
use crate::run::conclusion::Conclusion;
use crate::run::load::load;
use crate::run::module::check_module;
use crate::run::notices;
use crate::run::parallel::{self, catch_panic};
use crate::run::review::Review;
use crate::{Configs, Error, Linter, Targets};

/// A repository with more files for each thread is checked in parts, to bound its memory.
const FILES_PER_THREAD: usize = 2500;

/// Modules checked so far, for another thread to show.
#[derive(Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}

#[derive(Default)]
pub struct Outcome {
    /// By path and position.
    pub findings: Vec<Finding>,
    /// Whoever shows source or edits must mask these.
    pub secrets: Secrets,
    /// The linted modules and their configuration files.
    pub modules: usize,
    pub files: usize,
    /// The ids of the rules that ran on any module.
    pub rules: BTreeSet<SmolStr>,
    /// What a reader should know about the run, one line each.
    pub notices: Vec<String>,
    /// What was not looked at, by kind and place.
    pub unchecked: Vec<Unchecked>,
    /// What could not be linted, so that findings may be missing.
    pub failures: Vec<Error>,
    /// Some callers have yet to be checked.
    pub is_partial: bool,
}

impl Outcome {
    pub fn worst(&self) -> Option<Severity> {
        self.findings.iter().map(|finding| finding.severity).max()
    }

    /// By path, as the ids of files follow the order of loading, which differs from run to run.
    pub(crate) fn sort(&mut self, workspace: &Workspace) {
        let unchecked = self.unchecked.iter().filter_map(|it| it.span);
        let spans = self.findings.iter().map(|finding| finding.span).chain(unchecked);
        let files: FxHashSet<_> = spans.map(|span| span.file).collect();
        let mut sources: Vec<_> = files.into_iter().map(|id| workspace.source(id)).collect();
        sources.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let ranks: FxHashMap<_, _> = sources.iter().map(|source| source.id).zip(0..).collect();
        self.findings.sort_by_cached_key(|it| (ranks[&it.span.file], it.span.start));
        self.unchecked.sort();
        self.unchecked.sort_by_key(|it| (it.kind, it.span.map(|span| ranks[&span.file])));
        self.unchecked.dedup();
    }
}

/// One module, and what it is checked with.
pub struct Job<'w> {
    pub module: &'w Module,
    /// Its findings are wanted for their own sake, not only for their effect on other modules.
    pub is_linted: bool,
    /// None for a module that is only called.
    pub deployments: Vec<Deployment<'w>>,
    /// The workspaces that it names, and that are taken as not deployed.
    pub stubs: Vec<SmolStr>,
    /// The Terragrunt unit that the module is composed for.
    pub unit: Option<Chosen<'w>>,
}

impl Job<'_> {
    /// Leaves out the files that Terraform loads by itself.
    pub fn var_files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.deployments.iter().flat_map(Deployment::var_files)
    }
}

#[derive(Default)]
pub struct Done {
    pub checked: Checked,
    /// Positions in the linter's rules.
    pub rules: Vec<usize>,
    pub unchecked_providers: Vec<notices::WithoutFacts>,
}

impl Linter {
    /// `configs` come from [`Linter::configure`].
    pub fn check_with(&mut self, targets: &Targets, configs: &Configs) -> Result<Outcome, Error> {
        if let Some(base) = &self.base {
            return self.check_since(base, targets, configs);
        }
        let folders: Vec<_> =
            targets.in_view().filter(|folder| !configs.excludes(folder, true)).collect();
        // Any module may be the one that a unit, a named tfvars file or a `--var` is meant for.
        let is_whole = targets.may_have_units
            || targets.named_var_files().next().is_some()
            || !self.settings.inputs.is_empty();
        let enough = || FILES_PER_THREAD * parallel::idle_threads();
        let parts = match is_whole || folders.len() < 2 {
            true => vec![folders],
            false => {
                parts(&self.workspace, &folders, self.settings.part_size.unwrap_or_else(enough))
            }
        };
        self.progress.done.store(0, Ordering::Relaxed);
        let (mut conclusion, mut later) = (Conclusion::default(), parts.iter().flatten().count());
        for (position, folders) in parts.iter().enumerate() {
            if position > 0 {
                self.workspace.release_trees();
            }
            let (modules, panicked) = load(&self.workspace, folders);
            let Schedule { graph, jobs, failures } = self.schedule(&modules, targets, configs)?;
            later -= folders.len();
            let done = self.progress.done.load(Ordering::Relaxed);
            self.progress.total.store(done + jobs.len() + later, Ordering::Relaxed);
            let results = self.run_all(&graph, &jobs, configs);
            let review = Review::new(self, targets, configs, &jobs);
            conclusion.add(review, &graph, results, Checked::default());
            conclusion.outcome.failures.extend(panicked.into_iter().map(panic_in).chain(failures));
        }
        Ok(conclusion.finish(self, targets, configs))
    }

    /// One result for each job, in order: nothing where it panicked.
    fn run_all<'w>(
        &self,
        graph: &'w CallGraph<'w>,
        jobs: &[Job<'w>],
        configs: &Configs,
    ) -> Vec<Option<Done>> {
        let mut order: Vec<_> = (0..jobs.len()).collect();
        order.sort_by_key(|&position| Reverse(jobs[position].module.declarations.len()));
        let mut results = parallel::map(&order, |&position| {
            let done = catch_panic(|| self.run(graph, &jobs[position], configs));
            self.progress.done.fetch_add(1, Ordering::Relaxed);
            (position, done)
        });
        results.sort_unstable_by_key(|(position, _)| *position);
        results.into_iter().map(|(_, done)| done).collect()
    }

    pub(crate) fn run<'w>(
        &self,
        graph: &'w CallGraph<'w>,
        job: &Job<'w>,
        configs: &Configs,
    ) -> Done {
        self.run_with(graph, job, configs, |toolchains, rules| {
            check_module(graph, job, toolchains, rules)
        })
    }

    /// Chooses the rules for a job, and has `check` run them.
    pub(crate) fn run_with<'w>(
        &self,
        graph: &'w CallGraph<'w>,
        job: &Job<'w>,
        configs: &Configs,
        check: impl FnOnce(&Toolchains, &[ActiveRule<'_>]) -> Checked,
    ) -> Done {
        let Job { module, is_linted, unit, .. } = job;
        let tool = configs.chain_above(&module.folder).iter().rev().find_map(|it| it.tool.as_ref());
        let toolchains = Toolchains::of(graph, module, tool);
        let old = toolchains.predates_language();
        let unchecked = Vec::from_iter(old.filter(|_| *is_linted).map(Unchecked::old_language));
        if old.is_some() && toolchains.early_form().is_none() {
            return Done {
                checked: Checked { unchecked, ..Checked::default() },
                ..Done::default()
            };
        }
        let paths = module.files.iter().map(|file| &*file.source.path);
        let profiles = Profile::all_of(
            &self.settings,
            configs.chain_above(&module.folder),
            &module.folder,
            paths,
        );
        // A configuration file's own rules hold where it is in force.
        let configured =
            configs.chain_above(&module.folder).iter().flat_map(|config| &config.rule_folders);
        let rule_folders: Vec<_> = self.settings.rule_folders.iter().chain(configured).collect();
        let chosen: Vec<_> = (self.rules.with_files().enumerate())
            .filter(|(_, (_, file))| {
                file.is_none_or(|file| rule_folders.iter().any(|folder| file.starts_with(folder)))
            })
            // How tidy a caller is has no effect on what it calls.
            .filter(|(_, (rule, _))| *is_linted || rule.meta().group != Group::Hygiene)
            // All that is wrong with code in the old syntax has that one cause.
            .filter(|(_, (rule, _))| old.is_none() || rule.meta().id == "unsupported-feature")
            .filter_map(|(position, (rule, _))| {
                let profile = profiles.iter().find(|profile| profile.is_on(rule.meta()))?;
                Some((position, rule, profile.options(&rule.meta().id)))
            })
            .collect();
        let active: Vec<_> =
            chosen.iter().map(|(_, rule, options)| ActiveRule { rule: *rule, options }).collect();
        let mut checked = check(&toolchains, &active);
        checked.unchecked.extend(unchecked);
        if let Some(unit) = unit {
            unit.settle(&self.workspace, &mut checked, &active);
        }
        self.temper(graph, job, &mut checked.findings);
        let wants_schemas = *is_linted
            && old.is_none()
            && active.iter().any(|active| notices::needs_schemas(active.rule.meta()));
        Done {
            checked,
            rules: chosen.iter().map(|(position, ..)| *position).collect(),
            unchecked_providers: if wants_schemas {
                notices::unchecked_providers(graph, module)
            } else {
                Vec::new()
            },
        }
    }
}

pub fn panic_in(folder: &Path) -> Error {
    Error::about(folder, "tfsight panicked on this module, so its findings are missing")
}
