//! `--since`: checks both revisions, shows only what is new, and runs the rules on the edit.

use tfsight_analysis::{Arena, Deployment, Plan, Toolchains};
use tfsight_change::{Compared, Revisions, Side, Site};
use tfsight_lint::{
    ActiveRule, Checked, Context, SemanticModel, Unchecked, UncheckedKind, check_change,
    check_plans, check_source,
};

use super::Base;
use super::compare::{Comparison, Task, Visitor};
use crate::run::check::Done;
use crate::run::conclusion::Conclusion;
use crate::run::review::Review;
use crate::{Baseline, Configs, Error, Linter, Outcome, Targets};

/// What one module gave in each revision.
#[derive(Default)]
struct Results {
    done: [Option<Done>; 2],
    /// Of the rules on the edit, with what could not be compared.
    on_edit: Checked,
    accepted: Vec<Vec<bool>>,
}

struct Checker<'r> {
    toolchains: &'r Toolchains,
    rules: &'r [ActiveRule<'r>],
}

impl<'r> Visitor<'r> for Checker<'r> {
    fn prepare<'a>(&self, model: SemanticModel<'a>) -> SemanticModel<'a> {
        model.with_toolchains(self.toolchains.clone())
    }

    fn visit<'a>(&self, cx: &Context<'a>, arena: &'a Arena) -> (Vec<Plan<'a>>, Checked)
    where
        'r: 'a,
    {
        let plans = cx.evaluate(arena);
        let checked = check_plans(cx, &plans, self.rules);
        (plans, checked)
    }
}

impl Linter {
    pub(crate) fn check_since(
        &self,
        base: &Base,
        targets: &Targets,
        configs: &Configs,
    ) -> Result<Outcome, Error> {
        let mut comparison = Comparison::of(self, base, targets, configs, true)?;
        let results = comparison.run(|task| self.check_pair(base, &comparison, task, configs));

        let mut done =
            comparison.jobs.each_ref().map(|jobs| Vec::from_iter(jobs.iter().map(|_| None)));
        let (mut on_edit, mut accepted) = (Checked::default(), Vec::new());
        for (pair, (_, results)) in
            comparison.pairs.iter().zip(results).filter_map(|(pair, it)| Some((pair, it?)))
        {
            for (side, result) in results.done.into_iter().enumerate() {
                if let Some(position) = pair[side] {
                    done[side][position] = result;
                }
            }
            on_edit.extend(results.on_edit);
            accepted.extend(results.accepted);
        }
        on_edit.unchecked.extend(base.left_out(&comparison.strays));
        let conclude = |linter: &Linter, side: usize, results, checked| {
            let review = Review::new(linter, targets, configs, &comparison.jobs[side]);
            let mut conclusion = Conclusion::default();
            conclusion.add(review, &comparison.graphs[side], results, checked);
            conclusion.finish(linter, targets, configs)
        };
        let [old_done, done] = done;
        let before = conclude(&base.linter, 0, old_done, Checked::default());
        let mut outcome = conclude(self, 1, done, on_edit);
        let known = Baseline::of(&base.linter.workspace, &before.findings, &self.root.folder);
        let hidden = known.hide_known(&self.workspace, &mut outcome.findings);
        outcome.notices.extend((hidden > 0).then(|| {
            format!("Not shown: {hidden} that the changed modules had before this edit.")
        }));
        outcome.notices.extend(base.unused_acceptances(&accepted));
        outcome.failures.append(&mut comparison.failures);
        Ok(outcome)
    }

    fn check_pair<'w>(
        &self,
        base: &Base,
        comparison: &Comparison<'w>,
        task: Task<'_, 'w>,
        configs: &Configs,
    ) -> (Vec<Compared>, Results) {
        let (mut compared, mut results) = (Vec::new(), Results::default());
        let mut earlier = Checked::default();
        // Today's module decides which rules run, unless it is gone.
        let lead = usize::from(task.jobs[1].is_some());
        let Some(job) = task.jobs[lead] else { return (compared, results) };
        let done = comparison.linters[lead].run_with(
            &comparison.graphs[lead],
            job,
            configs,
            |toolchains, rules| {
                let checker = Checker { toolchains, rules };
                let (all, mut checked) = task.compare(&checker);
                for (mut one, deployment) in all {
                    results.accepted.push(base.accept(&mut one));
                    results.on_edit.extend(judge(&one, deployment, &comparison.revisions, rules));
                    compared.push(one);
                }
                let [old, new] = [0, 1].map(|side| {
                    let Some(job) = task.jobs[side] else { return Checked::default() };
                    let graph = &comparison.graphs[side];
                    let model =
                        checker.prepare(SemanticModel::new(graph, job.module, &job.deployments));
                    std::mem::take(&mut checked[side])
                        .with(check_source(&model, rules), graph.workspace)
                });
                earlier = old;
                new
            },
        );
        results.done[1] = Some(done);
        results.done[0] = task.jobs[0]
            .map(|job| base.linter.run_with(&comparison.graphs[0], job, configs, |_, _| earlier));
        (compared, results)
    }
}

/// The findings on one deployment's change, and what of it could not be compared.
fn judge(
    compared: &Compared,
    deployment: &Deployment<'_>,
    revisions: &Revisions<'_>,
    rules: &[ActiveRule<'_>],
) -> Checked {
    let unchecked = |site: Option<Site>, message, help: &str| Unchecked {
        kind: UncheckedKind::Comparison,
        span: site.map(|site| revisions.anchor(site)),
        message,
        help: help.to_owned(),
    };
    let set = match &compared.outcome {
        Ok(set) => set,
        Err(skipped) => {
            let message =
                format!("The edit to `{}` was not compared, as {}.", compared.name, skipped.reason);
            let unchecked = vec![unchecked(
                skipped.site,
                message,
                "Read its plan for what is replaced or destroyed.",
            )];
            return Checked { unchecked, ..Checked::default() };
        }
    };
    let unseen = set.unseen.iter().map(|it| {
        let address = it
            .address
            .rsplit_once('[')
            .filter(|_| it.address.starts_with("module.") && it.address.ends_with(']'));
        let message = format!(
            "The edit's effect on {} is not known: {}.",
            address.map_or(&*it.address, |it| it.0),
            it.reason
        );
        unchecked(
            it.site,
            message,
            "`tfsight modules sync --since REV` brings remote modules into view.",
        )
    });
    let mut unchecked: Vec<_> = unseen.collect();
    let doubtful = set
        .changes
        .iter()
        .filter(|it| it.action.is_destructive() && !it.is_shown() && !it.is_accepted);
    for change in doubtful.filter(|change| change.holds_data) {
        let edit = &set.edits[change.cause().edit];
        unchecked.push(Unchecked {
            kind: UncheckedKind::Comparison,
            span: Some(edit.anchor),
            message: format!(
                "This edit may {} {}, which holds data; the source does not settle it.",
                change.action.as_str(),
                change.block
            ),
            help: "`tfsight diff` says why, and the plan will tell.".to_owned(),
        });
    }
    Checked {
        findings: check_change(set, deployment, revisions.workspace(Side::Head), rules),
        unchecked,
        ..Checked::default()
    }
}
