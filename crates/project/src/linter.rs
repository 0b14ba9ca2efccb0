//! Settings and files in, findings out.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;
use tfsight_analysis::{CallGraph, Files, Workspace};
use tfsight_lint::{ActiveRule, Finding, Options, Secrets, check_module, drop_repeats};
use tfsight_providers::{Registry, default_folders};

use crate::load::load;
use crate::parallel::{self, survive};
use crate::rules::selects;
use crate::{Error, Root, Rules, Targets};

#[derive(Clone, Default)]
pub struct Settings {
    pub select: Vec<String>,
    pub ignore: Vec<String>,
}

#[derive(Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub secrets: Secrets,
    pub modules: usize,
    pub files: usize,
    pub failures: Vec<String>,
}

pub struct Linter {
    pub workspace: Workspace,
    pub rules: Rules,
    pub root: Root,
    pub progress: Arc<Progress>,
    settings: Settings,
}

impl Linter {
    pub fn new(files: Arc<dyn Files>, root: Root, settings: Settings) -> Self {
        let providers = Registry::with_folders(&default_folders(&root.folder));
        let workspace = Workspace::new(files, Arc::new(providers));
        Self { workspace, rules: Rules::default(), root, progress: Arc::default(), settings }
    }

    pub fn discover(&self, paths: &[PathBuf]) -> Result<Targets, Error> {
        Targets::discover(&self.workspace, &self.root, paths)
    }

    pub fn check(&mut self, targets: &Targets) -> Result<Outcome, Error> {
        let Settings { select, ignore } = &self.settings;
        for name in select.iter().chain(ignore) {
            self.rules.check_selector(name).map_err(Error::Setting)?;
        }
        let options = Options::new();
        let active: Vec<_> = self
            .rules
            .iter()
            .filter(|rule| {
                let named = |names: &[String]| names.iter().any(|name| selects(name, rule.meta()));
                !named(ignore)
                    && if select.is_empty() { rule.meta().is_on_by_default } else { named(select) }
            })
            .map(|rule| ActiveRule { rule, options: &options })
            .collect();
        let workspace = &self.workspace;
        let folders: Vec<&Path> = targets.linted().collect();
        let (mut modules, mut failed) = load(workspace, &folders);
        let graph = CallGraph::new(workspace, &modules);
        modules.sort_by_key(|module| Reverse(module.declarations.len()));
        self.progress.total.store(modules.len(), Ordering::Relaxed);
        let results = parallel::map(&modules, |module| {
            survive(|| check_module(&graph, module, &[], &active))
        });
        let (mut findings, mut secrets) = (Vec::new(), Secrets::default());
        for (module, checked) in modules.iter().zip(results) {
            match checked {
                Some(checked) => {
                    findings.extend(checked.findings);
                    secrets.extend(checked.secrets);
                }
                None => failed.push(&module.folder),
            }
        }
        let ids: BTreeSet<_> =
            findings.iter().flat_map(Finding::spans).map(|span| span.file).collect();
        let sources: FxHashMap<_, _> =
            ids.into_iter().map(|id| (id, workspace.source(id))).collect();
        findings.retain(|finding| {
            finding.spans().any(|span| targets.covers(workspace, &sources[&span.file].path))
        });
        let mut findings = drop_repeats(findings);
        findings.sort_by_key(|finding| (&sources[&finding.span.file].path, finding.span.start));
        let panics =
            failed.iter().map(|folder| format!("tfsight panicked in {}", folder.display()));
        Ok(Outcome {
            findings,
            secrets,
            modules: modules.len(),
            files: modules.iter().map(|module| module.files.len()).sum(),
            failures: panics
                .chain(workspace.providers.problems())
                .chain(targets.unreadable.iter().map(Error::to_string))
                .collect(),
        })
    }
}
