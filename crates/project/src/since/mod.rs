//! Compares the working tree with a merge base, for `tfsight diff` and for `--since`.

mod affected;
mod check;
mod compare;
mod git;
mod pairs;
mod revision;

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use tfsight_analysis::{Workspace, relative_path};
use tfsight_change::{Acceptance, Compared, Revisions};
use tfsight_lint::{Unchecked, UncheckedKind};

use self::compare::Comparison;
use self::git::Git;
use self::revision::Revision;
use crate::deployments::Schedule;
use crate::discover::ignore_files::IgnoreFiles;
use crate::discover::walk::{configuration_files, walk};
use crate::run::check::panic_in;
use crate::run::load::load;
use crate::run::parallel;
use crate::{Configs, Error, Linter, Settings, Targets};

/// The project as it was at the merge base.
pub struct Base {
    pub(crate) linter: Linter,
    commit: String,
    revision: Arc<Revision>,
    /// Submodules whose earlier commit this clone lacks.
    lacking: Vec<PathBuf>,
    accepted: Vec<Acceptance>,
}

pub struct Diff<'w> {
    pub revisions: Revisions<'w>,
    /// The affected ones, in name order.
    pub deployments: Vec<Compared>,
    pub base: &'w str,
    pub notices: Vec<String>,
    /// Part of the base revision could not be read.
    pub is_partial: bool,
    pub failures: Vec<Error>,
}

impl Linter {
    /// Makes later checks compare with where this branch left `revision`. The commits since then
    /// may accept more.
    pub fn compare_with(
        &mut self,
        revision: &str,
        mut accepted: Vec<Acceptance>,
    ) -> Result<(), Error> {
        let outside = || {
            Error::new("comparing revisions needs a git repository, and the paths are not in one")
        };
        let git = Git { root: self.root.repository().ok_or_else(outside)? };
        let ask_git = || {
            let commit = git.merge_base(revision)?;
            git.since(&commit).map(|since| (commit, since))
        };
        // Waiting for git is no work for the pool, which meanwhile lists every folder for later.
        let answer = thread::scope(|scope| {
            let asking = scope.spawn(ask_git);
            walk(&self.workspace, &self.root.folder, IgnoreFiles::default());
            asking.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        let (commit, (mut differences, trailers)) = answer?;
        // CI often keeps the module cache in the checkout, where it serves both revisions.
        differences.paths.retain(|it| !self.workspace.is_cached(&it.path));
        accepted.extend(trailers.lines().flat_map(Acceptance::parse_list));
        let revision =
            Arc::new(Revision::new(self.overlay.below.clone(), git.root, differences.paths));
        let settings =
            Settings { baseline: None, skips_configured_baseline: true, ..self.settings.clone() };
        let linter = self.at(&revision, settings);
        self.base = Some(Box::new(Base {
            linter,
            commit,
            revision,
            lacking: differences.lacking,
            accepted,
        }));
        Ok(())
    }

    /// Makes later checks compare the text in memory with the files below it.
    pub(crate) fn compare_with_saved(&mut self) {
        let revision =
            Arc::new(Revision::new(self.overlay.below.clone(), &self.root.folder, Vec::new()));
        let linter = self.at(&revision, self.settings.clone());
        let (commit, lacking, accepted) = Default::default();
        self.base = Some(Box::new(Base { linter, commit, revision, lacking, accepted }));
    }

    fn at(&self, revision: &Arc<Revision>, settings: Settings) -> Self {
        let mut linter = Self::new(revision.clone(), self.root.clone(), settings);
        linter.workspace.number_files_like(&self.workspace);
        Self { is_base: true, ..linter }
    }

    /// What the edit does to each deployment of the targets. [`Linter::compare_with`] comes first.
    pub fn diff(&mut self, targets: &Targets) -> Result<Diff<'_>, Error> {
        let configs = self.configure(targets)?;
        let base = self.base.as_deref().expect("a revision to compare with is set");
        let comparison = Comparison::of(self, base, targets, &configs, false)?;
        let results = comparison.run(|task| {
            let compared = if task.has_deployments() { task.compare(&()).0 } else { Vec::new() };
            (compared.into_iter().map(|(compared, _)| compared).collect(), ())
        });
        let (mut deployments, mut failures) = (Vec::new(), targets.unreadable.clone());
        for (pair, result) in comparison.pairs.iter().zip(results) {
            match result {
                Some((compared, ())) => deployments.extend(compared),
                None => failures.extend(
                    comparison
                        .jobs_of(*pair)
                        .iter()
                        .flatten()
                        .last()
                        .map(|it| panic_in(&it.module.folder)),
                ),
            }
        }
        deployments.sort_by(|a: &Compared, b| a.name.cmp(&b.name));
        let used: Vec<_> = deployments.iter_mut().map(|compared| base.accept(compared)).collect();
        let lacking =
            base.left_out(&comparison.strays).map(|it| format!("{} {}", it.message, it.help));
        let notices = lacking.chain(base.unused_acceptances(&used)).collect();
        let Comparison { revisions, failures: unread, .. } = comparison;
        failures.extend(unread);
        Ok(Diff {
            revisions,
            deployments,
            base: &base.commit,
            notices,
            is_partial: !base.lacking.is_empty(),
            failures,
        })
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

    /// As [`Targets::of`], for paths that may also name what the edit removed.
    pub(crate) fn targets(&self, now: &Linter, paths: &[PathBuf]) -> Result<Targets, Error> {
        let (workspace, root) = (&now.workspace, &now.root);
        let is_named = |path: &&Path| paths.iter().any(|named| path.starts_with(named));
        let removed: Vec<_> = self
            .revision
            .changed()
            .filter(is_named)
            .filter(|it| self.is_removed(now, it))
            .collect();
        let is_left = |path: &&PathBuf| {
            !removed.iter().any(|it| it.starts_with(path))
                || workspace.list(path).is_ok()
                || workspace.entry(path).is_some()
        };
        let remaining: Vec<_> = paths.iter().filter(is_left).cloned().collect();
        let is_visible = |file: &&Path| {
            let below = paths.iter().find_map(|named| file.parent()?.strip_prefix(named).ok());
            !below.is_some_and(|it| it.iter().any(|name| name.as_encoded_bytes().starts_with(b".")))
        };
        let removed = removed.into_iter().filter(is_visible);
        let was_in_module = |file: &&Path| {
            file.parent()
                .is_some_and(|it| configuration_files(&self.linter.workspace, it).next().is_some())
        };
        let removed: Vec<_> = removed.map(|file| (file, was_in_module(&file))).collect();
        Targets::with_removed(workspace, root, &remaining, &removed)
    }

    pub(crate) fn is_removed(&self, now: &Linter, path: &Path) -> bool {
        self.revision.has_changed(path) && now.workspace.entry(path).is_none()
    }

    /// Most files of an edited module are as they were, and need no second parse.
    fn share_trees(&self, now: &Workspace) {
        parallel::map(&now.parsed_files(), |file| self.linter.workspace.adopt(file));
    }

    /// The deployments are those that the base's own settings gave, as far as they can be read.
    fn schedule<'w>(&'w self, folders: &[&Path], targets: &Targets) -> Schedule<'w> {
        let old @ Linter { workspace, root, settings, .. } = &self.linter;
        let wanted =
            folders.iter().copied().chain(targets.configured().filter(|_| targets.may_have_units));
        let configs =
            Configs::load(workspace, root, settings.config.as_deref(), wanted).unwrap_or_default();
        let (modules, _) = load(workspace, folders);
        old.schedule(&modules, targets, &configs)
            .unwrap_or_else(|_| old.schedule_plainly(&modules, targets, &configs))
    }

    /// Says of each acceptance whether it applied.
    fn accept(&self, compared: &mut Compared) -> Vec<bool> {
        compared
            .outcome
            .as_mut()
            .map(|set| set.accept(&compared.name, &self.accepted))
            .unwrap_or_default()
    }

    fn unused_acceptances(&self, used: &[Vec<bool>]) -> Vec<String> {
        let is_used = |at: usize| used.iter().any(|flags| flags.get(at) == Some(&true));
        let unused = self.accepted.iter().enumerate().filter(|(at, _)| !is_used(*at));
        unused
            .map(|(_, it)| format!("`{it}` is accepted, but nothing here replaces or destroys it."))
            .collect()
    }

    /// The changed submodules and tfvars files whose effects are not known.
    fn left_out(&self, strays: &[PathBuf]) -> impl Iterator<Item = Unchecked> {
        let strays = strays.iter().map(|path| Unchecked {
            kind: UncheckedKind::Comparison,
            span: None,
            message: format!(
                "{} changed and was not compared, as no deployment is known to read it.",
                relative_path(path, &self.linter.settings.working_folder)
            ),
            help: "Name it in a `deployment` block of .tfsight.hcl, or pass it as --var-file."
                .to_owned(),
        });
        let submodules = self.lacking.iter().map(|path| Unchecked {
            kind: UncheckedKind::Comparison,
            span: None,
            message: format!(
                "The submodule {} changed and was not compared, as this clone lacks its earlier commit.",
                relative_path(path, &self.linter.settings.working_folder)
            ),
            help: "Check it out with its history: `git submodule update --init`, then `git fetch` in it.".to_owned(),
        });
        submodules.chain(strays)
    }
}
