//! Evaluates each affected deployment once in each revision, and compares the two plans.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_analysis::{
    Arena, CallGraph, Deployment, FileRole, Module, Plan, evaluate_deployments, reach,
};
use tfsight_change::{ChangeSet, Compared, Dependency, HiddenSource, NotCompared, Revisions, Side};
use tfsight_lint::{Checked, Context, SemanticModel};

use super::affected::Affected;
use super::{Base, pairs};
use crate::deployments::Schedule;
use crate::discover::targets::role;
use crate::run::arena::ThreadArena;
use crate::run::check::{Job, panic_in};
use crate::run::load::load;
use crate::run::module::{batches, is_worth_threads};
use crate::run::parallel::{self, catch_panic};
use crate::{Configs, Error, Linter, Targets};

/// The affected modules of both revisions, the base's first.
pub struct Comparison<'w> {
    pub linters: [&'w Linter; 2],
    pub graphs: [CallGraph<'w>; 2],
    pub jobs: [Vec<Job<'w>>; 2],
    pub pairs: Vec<pairs::Pair>,
    /// For each pair, its affected deployments.
    deployments: Vec<Vec<[Option<Deployment<'w>>; 2]>>,
    pub revisions: Revisions<'w>,
    pub failures: Vec<Error>,
    /// The changed tfvars files among the targets that no deployment is known to read.
    pub strays: Vec<PathBuf>,
}

/// What the work on a task gave. None if it panicked.
type Finished<R> = Option<(Vec<Compared>, R)>;

type Results<'t, 'w> = (Vec<(Compared, &'t Deployment<'w>)>, [Checked; 2]);

/// One module in the revisions that have it.
#[derive(Clone, Copy)]
pub struct Task<'t, 'w> {
    comparison: &'t Comparison<'w>,
    pub jobs: [Option<&'t Job<'w>>; 2],
    deployments: &'t [[Option<Deployment<'w>>; 2]],
    dependencies: &'t [Dependency<'t>],
}

/// Evaluates each side, and may do more with its plans than compare them.
pub trait Visitor<'r>: Sync {
    fn prepare<'a>(&self, model: SemanticModel<'a>) -> SemanticModel<'a> {
        model
    }

    fn visit<'a>(&self, cx: &Context<'a>, arena: &'a Arena) -> (Vec<Plan<'a>>, Checked)
    where
        'r: 'a,
    {
        (evaluate_deployments(arena, &cx.request()), Checked::default())
    }
}

impl Visitor<'static> for () {}

impl<'w> Comparison<'w> {
    /// With `with_callees`, the modules that an affected one calls get jobs of their own.
    pub fn of(
        linter: &'w Linter,
        base: &'w Base,
        targets: &Targets,
        configs: &Configs,
        with_callees: bool,
    ) -> Result<Self, Error> {
        let changed: Vec<_> =
            base.revision.changed().map(Path::to_owned).chain(linter.overlay.paths()).collect();
        let affected = Affected::find(linter, base, targets, configs, changed.clone());
        let linters = [&base.linter, linter];
        let in_view: Vec<_> =
            targets.in_view().filter(|folder| !configs.excludes(folder, true)).collect();
        // A `--var` is checked against the variables of all the roots.
        let is_needed =
            |folder: &&Path| affected.needs(folder) || !linter.settings.inputs.is_empty();
        let mut folders: Vec<_> = in_view.iter().copied().filter(is_needed).collect();
        if with_callees {
            let (modules, _) = load(&linter.workspace, &folders);
            let graph = CallGraph::new(&linter.workspace, &modules);
            let called = reach(modules, |module| graph.callees(module).to_vec());
            let called: FxHashSet<_> = called.iter().map(|module| &*module.folder).collect();
            folders =
                in_view.iter().copied().filter(|it| is_needed(it) || called.contains(it)).collect();
        }
        let (modules, panicked) = load(&linter.workspace, &folders);
        base.share_trees(&linter.workspace);
        // Several modules keep the threads busy on each side alone.
        let (new, old) = parallel::both(
            folders.len() <= parallel::idle_threads(),
            || linter.schedule(&modules, targets, configs),
            || base.schedule(&folders, targets),
        );
        let mut new = new?;
        let mut failures = std::mem::take(&mut new.failures);
        failures.extend(panicked.into_iter().map(panic_in));

        let wholly: FxHashSet<_> =
            [&old, &new].into_iter().flat_map(|side| affected.wholly(side)).collect();
        let mut wanted = wholly.clone();
        let supplied = old.jobs.iter().chain(&new.jobs).filter(|job| affected.supplies(job));
        wanted.extend(supplied.map(|job| job.module.key()));
        if with_callees {
            let callers =
                new.jobs.iter().map(|job| job.module).filter(|it| wholly.contains(it.key()));
            wanted.extend(
                reach(callers, |it| new.graph.callees(it).to_vec()).into_iter().map(Module::key),
            );
        }
        let [(old_graph, old_jobs), (graph, jobs)] =
            [old, new].map(|Schedule { graph, mut jobs, .. }| {
                jobs.retain(|job| wanted.contains(job.module.key()));
                (graph, jobs)
            });
        let is_read = |path: &Path| {
            old_jobs.iter().chain(&jobs).any(|job| {
                let mut of_unit = job.unit.iter().flat_map(|chosen| &chosen.unit.reads);
                job.var_files().any(|file| file.source.path == path) || of_unit.any(|it| it == path)
            })
        };
        let is_stray = |path: &&PathBuf| {
            role(path) == Some(FileRole::OtherVars) && targets.names(path) && !is_read(path)
        };
        let strays = changed.iter().filter(is_stray).cloned().collect();
        let pairs = pairs::jobs([&old_jobs, &jobs]);
        let mut comparison = Self {
            linters,
            graphs: [old_graph, graph],
            jobs: [old_jobs, jobs],
            pairs,
            deployments: Vec::new(),
            revisions: Revisions::new(linters.map(|linter| &linter.workspace), changed),
            failures,
            strays,
        };
        let affected_deployments = |pair: &pairs::Pair| {
            let jobs = comparison.jobs_of(*pair);
            let mut all = pairs::deployments(jobs);
            if !jobs.iter().flatten().any(|job| wholly.contains(job.module.key())) {
                all.retain(|sides| {
                    sides
                        .iter()
                        .flatten()
                        .flat_map(Deployment::var_files)
                        .any(|it| affected.has_changed(&it.source.path))
                });
            }
            all
        };
        comparison.deployments = comparison.pairs.iter().map(affected_deployments).collect();
        Ok(comparison)
    }

    pub fn jobs_of(&self, pair: pairs::Pair) -> [Option<&Job<'w>>; 2] {
        [0, 1].map(|side| Some(&self.jobs[side][pair[side]?]))
    }

    /// Does the work for each pair, a Terragrunt unit after those whose outputs it reads. The results
    /// are in the order of the pairs.
    pub fn run<R: Send + Sync>(
        &self,
        work: impl Fn(Task<'_, 'w>) -> (Vec<Compared>, R) + Sync,
    ) -> Vec<Finished<R>> {
        let unit = |at: usize| Some(&self.jobs_of(self.pairs[at])[1]?.unit.as_ref()?.unit);
        let positions: FxHashMap<_, _> =
            (0..self.pairs.len()).filter_map(|at| Some((&unit(at)?.folder, at))).collect();
        let awaited = |at: usize| {
            let folders = unit(at).into_iter().flat_map(|unit| &unit.dependencies);
            folders.filter_map(|folder| Some((folder, *positions.get(folder)?)))
        };
        let mut pending: Vec<_> = (0..self.pairs.len()).collect();
        let size = |at: usize| {
            self.jobs_of(self.pairs[at])
                .iter()
                .flatten()
                .map(|it| it.module.declarations.len())
                .sum::<usize>()
        };
        let cost = |at: &usize| size(*at) * self.deployments[*at].len().max(1);
        pending.sort_by_key(|at| Reverse(cost(at)));
        let progress = &self.linters[1].progress;
        progress.done.store(0, Ordering::Relaxed);
        progress.total.store(pending.len(), Ordering::Relaxed);

        let mut results: Vec<Option<Finished<R>>> = pending.iter().map(|_| None).collect();
        while !pending.is_empty() {
            let mut wave;
            (wave, pending) =
                pending.iter().partition(|at| awaited(**at).all(|(_, it)| results[it].is_some()));
            // Units in a cycle, which Terragrunt refuses, wait for nothing.
            if Vec::is_empty(&wave) {
                wave = std::mem::take(&mut pending);
            }
            let work_on = |&at: &usize| {
                let dependencies = awaited(at).filter_map(|(folder, other)| {
                    let compared = results[other].as_ref()?.as_ref()?.0.first()?;
                    Some(Dependency {
                        name: &compared.name,
                        folder,
                        set: compared.outcome.as_ref().ok()?,
                    })
                });
                let dependencies = &Vec::from_iter(dependencies);
                let task = Task {
                    comparison: self,
                    jobs: self.jobs_of(self.pairs[at]),
                    deployments: &self.deployments[at],
                    dependencies,
                };
                let result = catch_panic(|| work(task));
                progress.done.fetch_add(1, Ordering::Relaxed);
                result
            };
            // One that outweighs the rest goes first, and shares its deployments among the threads.
            let is_dominant = self.deployments[wave[0]].len() > 1
                && cost(&wave[0]) > wave[1..].iter().map(cost).sum();
            let (first, rest) = wave.split_at(usize::from(is_dominant));
            let mut done = Vec::from_iter(first.iter().map(work_on));
            done.extend(parallel::map(rest, work_on));
            wave.into_iter().zip(done).for_each(|(at, result)| results[at] = Some(result));
        }
        results.into_iter().map(Option::flatten).collect()
    }
}

impl<'t, 'w> Task<'t, 'w> {
    /// One result for each deployment that is compared, and what the visitor found on each side.
    pub fn compare<'r>(self, visitor: &impl Visitor<'r>) -> Results<'t, 'w> {
        let mut sides = self.comparison.graphs.iter().zip(self.jobs);
        let is_large = sides.any(|(graph, job)| job.is_some_and(|it| is_worth_threads(graph, it)));
        let mut batches = batches(self.deployments, is_large);
        // A module that is only called still has findings of its own.
        batches.extend(self.deployments.is_empty().then_some(&[][..]));
        let mut all = Results::default();
        for (compared, checked) in parallel::map(&batches, |it| self.compare_batch(it, visitor)) {
            all.0.extend(compared);
            all.1.iter_mut().zip(checked).for_each(|(all, more)| all.extend(more));
        }
        all
    }

    fn compare_batch<'r>(
        self,
        batch: &'t [[Option<Deployment<'w>>; 2]],
        visitor: &impl Visitor<'r>,
    ) -> Results<'t, 'w> {
        let arena = ThreadArena::take();
        let chosen =
            [0, 1].map(|side| Vec::from_iter(batch.iter().filter_map(|pair| pair[side].clone())));
        let models = [0, 1].map(|side| {
            let graph = &self.comparison.graphs[side];
            Some(visitor.prepare(SemanticModel::new(graph, self.jobs[side]?.module, &chosen[side])))
        });
        let mut checked = <[Checked; 2]>::default();
        let plans = [0, 1].map(|side| {
            let Some(cx) = models[side].as_ref().map(SemanticModel::context) else {
                return Vec::new();
            };
            let plans;
            (plans, checked[side]) = visitor.visit(&cx, &arena);
            plans
        });
        (batch.iter().filter_map(|pair| self.compare_one(pair, &plans)).collect(), checked)
    }

    pub fn has_deployments(self) -> bool {
        !self.deployments.is_empty()
    }

    fn compare_one(
        self,
        pair: &'t [Option<Deployment<'w>>; 2],
        plans: &[Vec<Plan<'_>>; 2],
    ) -> Option<(Compared, &'t Deployment<'w>)> {
        let Comparison { revisions, linters, graphs, .. } = self.comparison;
        let [old, new] = [0, 1].map(|side| {
            let (deployment, job) = (pair[side].as_ref()?, self.jobs[side]?);
            let is_applied =
                !deployment.is_plain() || linters[side].is_applied(&graphs[side], job.module);
            is_applied.then(|| plan_of(&plans[side], deployment))?
        });
        let deployment = pair[1].as_ref().or(pair[0].as_ref())?;
        let hidden = self.jobs.map(|job| {
            let unit = &job?.unit.as_ref()?.unit;
            (!unit.is_source_in_view).then(|| unit.remote_source.as_deref().unwrap_or_default())
        });
        let whole = |side: Side, plan| {
            let (own, other) = (self.jobs[side as usize]?, self.jobs[1 - side as usize]);
            // A module that gains or loses its callers is not thereby applied or destroyed.
            let is_real = !deployment.is_plain()
                || other.is_none() && !linters[side as usize].is_library(own.module);
            is_real.then(|| {
                ChangeSet::of_whole(revisions, side, plan, &deployment.name, hidden[side as usize])
            })
        };
        let outcome = match ([old, new], hidden) {
            ([Some(old), Some(new)], [None, None]) => {
                ChangeSet::between(revisions, [old, new], self.dependencies, None)
            }
            ([Some(old), Some(new)], [Some(before), Some(after)]) => ChangeSet::between(
                revisions,
                [old, new],
                self.dependencies,
                Some(HiddenSource([before, after])),
            ),
            ([Some(_), Some(_)], [before, _]) => {
                let which = if before.is_some() { "earlier" } else { "new" };
                let reason = format!(
                    "its {which} source is not in view; `tfsight modules sync --since REV` fetches both"
                );
                Err(NotCompared { reason, site: None })
            }
            ([Some(old), None], _) => whole(Side::Base, old)?,
            ([None, Some(new)], _) => whole(Side::Head, new)?,
            ([None, None], _) => return None,
        };
        let compared = Compared {
            name: deployment.name.clone(),
            previous_name: pair[0]
                .as_ref()
                .map(|it| it.name.clone())
                .filter(|it| *it != deployment.name),
            var_files: deployment.var_files().map(|file| file.source.path.clone()).collect(),
            workspace: deployment.workspace.clone(),
            outcome,
        };
        Some((compared, deployment))
    }
}

/// A plain root has the plan with its defaults, or else the open one.
fn plan_of<'p, 'a>(plans: &'p [Plan<'a>], deployment: &Deployment<'_>) -> Option<&'p Plan<'a>> {
    let name = (!deployment.is_plain()).then_some(&deployment.name);
    plans.iter().rfind(|plan| plan.deployment.map(|it| &it.name) == name)
}
