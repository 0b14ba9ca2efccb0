//! `--since`: lints the merge base too, shows only what is new, and says what the edit replaces.

mod git;
mod revision;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_analysis::{CallGraph, DeclarationKind, FileRole, Module, reach};

use self::git::Git;
use self::revision::Revision;
use crate::check::Job;
use crate::load::load;
use crate::targets::role;
use crate::{Baseline, Configs, Error, Linter, Outcome, Settings, Targets};

/// The project as it was at the merge base.
pub struct Base {
    linter: Linter,
    revision: Arc<Revision>,
}

/// One module at the merge base.
pub struct Earlier<'w> {
    pub graph: &'w CallGraph<'w>,
    pub job: &'w Job<'w>,
}

impl Linter {
    /// Makes later checks compare with where this branch left `revision`.
    pub fn compare_with(&mut self, revision: &str) -> Result<(), Error> {
        let outside = || {
            Error::new(
                "--since needs a git repository, and the linted paths are not in one. Run it in a clone, or leave the flag out.",
            )
        };
        let git = Git { root: self.root.repository().ok_or_else(outside)? };
        let differences = git.differences(&git.merge_base(revision)?)?;
        let revision =
            Arc::new(Revision::new(self.overlay.below.clone(), differences, git.blobs()?));
        let settings = Settings { baseline: None, ..self.settings.clone() };
        let linter = Linter::new(revision.clone(), self.root.clone(), settings);
        self.base = Some(Box::new(Base { linter, revision }));
        Ok(())
    }

    pub(crate) fn check_since<'w>(
        &self,
        base: &'w Base,
        graph: &CallGraph<'w>,
        mut jobs: Vec<Job<'w>>,
        targets: &Targets,
        configs: &Configs,
    ) -> Outcome {
        let changed = base.revision.changed().map(Path::to_owned).chain(self.overlay.paths());
        if let Some(affected) = affected(graph, &jobs, changed.collect()) {
            jobs.retain(|job| affected.contains(&job.module.identity()));
        }
        let old = &base.linter;
        let folders: Vec<_> = targets
            .in_view()
            .filter(|folder| !jobs.is_empty() && !configs.excludes(folder, true))
            .collect();
        let (modules, _) = load(&old.workspace, &folders);
        let old_graph = CallGraph::new(&old.workspace, &modules);
        // Values that fit only today's variables cannot be given to the old modules.
        let bare = || {
            modules
                .iter()
                .map(|&module| Job {
                    module,
                    is_linted: targets.is_linted(&module.folder),
                    var_files: Vec::new(),
                })
                .collect()
        };
        let mut old_jobs =
            old.jobs(&old_graph, &modules, targets, configs).unwrap_or_else(|_| bare());
        let wanted: FxHashSet<_> = jobs.iter().map(|job| &job.module.folder).collect();
        old_jobs.retain(|job| wanted.contains(&job.module.folder));

        let before = old.check_jobs(&old_graph, &old_jobs, &|_| None, targets, configs);
        let by_folder: FxHashMap<_, _> =
            old_jobs.iter().map(|job| (&job.module.folder, job)).collect();
        let earlier = |module: &Module| {
            let job = by_folder.get(&module.folder).filter(|_| graph.is_entry(module))?;
            Some(Earlier { graph: &old_graph, job })
        };
        let mut outcome = self.check_jobs(graph, &jobs, &earlier, targets, configs);
        let known = Baseline::of(&old.workspace, &before.findings, &self.root.folder);
        let hidden = known.hide_known(&self.workspace, &mut outcome.findings);
        outcome.notices.extend(
            (hidden > 0)
                .then(|| format!("The changed modules had {hidden} more before this edit.")),
        );
        outcome
    }
}

impl Base {
    /// Both revisions are judged by today's rules and provider facts.
    pub(crate) fn follow(
        &mut self,
        rules: &crate::Rules,
        providers: &Arc<tfsight_providers::Registry>,
    ) {
        self.linter.rules = rules.clone();
        self.linter.workspace.providers = providers.clone();
    }
}

/// The modules whose findings the changed files can alter. None stands for all: any module may
/// read a template or a data file.
fn affected<'w>(
    graph: &CallGraph<'w>,
    jobs: &[Job<'w>],
    changed: Vec<PathBuf>,
) -> Option<FxHashSet<usize>> {
    let is_prose = |path: &&PathBuf| {
        path.file_name().is_some_and(|name| name == "README.md" || name == "CHANGELOG.md")
    };
    let mut folders = FxHashSet::default();
    for path in changed.iter().filter(|path| !is_prose(path)) {
        role(path).filter(|role| *role != FileRole::OtherVars)?;
        folders.extend(path.parent());
    }
    let is_touched = |module: &&Module| {
        folders.contains(&*module.folder)
            || !folders.is_empty()
                && graph
                    .workspace
                    .list(&module.folder)
                    .is_ok_and(|entries| entries.iter().any(|entry| entry.is_link))
            || module
                .declared(DeclarationKind::Call)
                .filter_map(|call| module.local_callee(call))
                .any(|callee| folders.contains(&*callee))
    };
    let all = reach(jobs.iter().map(|job| job.module), |module| graph.callees(module).to_vec());
    let upward = reach(all.into_iter().filter(is_touched), |module| graph.callers(module).to_vec());
    Some(
        reach(upward, |module| graph.callees(module).to_vec())
            .into_iter()
            .map(Module::identity)
            .collect(),
    )
}
