//! Evaluates a module alone, and then what each of its deployments changes.

mod workspace_name;
mod workspaces;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tfsight_providers::Selection;

use super::{Evaluator, Request, World};
use crate::{
    CallGraph, DeclarationKind, Deployment, Input, Module, Plan, ProblemKind, Scenario, Scope,
};

pub(super) type Supplied<'a> = FxHashMap<&'a str, Input<'a>>;

/// The plan for `Scenario::Open`, then one for each deployment in order. A plain root has a plan of
/// its own only if a default is in effect and no caller shows how the module is used.
pub fn evaluate<'a>(arena: &'a Bump, request: &Request<'a, '_>) -> Vec<Plan<'a>> {
    evaluate_from(arena, request, None)
}

/// As [`evaluate`], but with the open plan only where a plain root may need it.
pub fn evaluate_deployments<'a>(arena: &'a Bump, request: &Request<'a, '_>) -> Vec<Plan<'a>> {
    let has_plain = request.deployments.iter().any(Deployment::is_plain);
    evaluate_from(arena, request, request.deployments.first().filter(|_| !has_plain))
}

/// The first plan is that of `first`, or else the open one. The others share with it what they can.
fn evaluate_from<'a>(
    arena: &'a Bump,
    request: &Request<'a, '_>,
    first: Option<&'a Deployment<'a>>,
) -> Vec<Plan<'a>> {
    let Request { graph, module, versions, deployments, has_callers, .. } = *request;
    let workspace = graph.workspace;
    let select = arena.alloc(move |module: &Module, name: &str| -> &'a Selection<'a> {
        versions.select(&module.provider_source(name))
    });
    let mut evaluator =
        Evaluator::new(arena, Some(World { workspace, graph, entry: module, has_callers, select }));
    let supplied: Vec<_> = deployments
        .iter()
        .map(|deployment| by_name(deployment.values(arena, workspace, module)))
        .collect();
    let (shared, scenario) = match first {
        Some(_) => (supplied[0].clone(), Scenario::Deployed),
        None => (shared_inputs(arena, request, &supplied), Scenario::Open),
    };

    (evaluator.supplied, evaluator.deployment) = (shared.clone(), first);
    let first_scope = evaluator.entry_scope(module, scenario);
    let mut plans = vec![evaluator.plan(first_scope, has_callers && first.is_none())];
    let first_gaps = std::mem::take(&mut evaluator.gaps);
    let workspace_readers = std::mem::take(&mut evaluator.workspace_readers);

    let implied = deployments.is_empty().then(|| (None, shared.clone()));
    let mut always_affected =
        vec![!has_callers && !deployments.is_empty(); module.declarations.len()];
    let later = deployments.iter().map(Some).zip(supplied).skip(usize::from(first.is_some()));
    for (deployment, supplied) in later.chain(implied) {
        let deployment = deployment.filter(|deployment| !deployment.is_plain());
        let mut changed = changed_variables(module, &shared, &supplied);
        if deployment.is_none() {
            always_affected.fill(false);
        }
        if deployment.is_none() && (has_callers || changed.is_empty()) {
            continue;
        }
        let [before, now] = [first, deployment].map(|it| it?.workspace.as_ref());
        if before != now {
            changed.extend(&workspace_readers);
        }
        let scenario = if deployment.is_some() { Scenario::Deployed } else { Scenario::Defaults };
        let scope = evaluator.entry_scope(module, scenario);
        let affected = request.references.dependents(changed);
        always_affected.iter_mut().zip(&affected).for_each(|(always, now)| *always &= now);
        share_unaffected(first_scope, scope, &affected);
        // What is shared is not evaluated again, so it brings its gaps along.
        for (span, _) in first_gaps.iter().filter(|(_, owner)| !affected[*owner]) {
            evaluator.cutoffs.extend(plans[0].cutoffs.get(span));
            evaluator.blind_reads.extend(plans[0].blind_reads.get(span));
        }
        // Only a check asks what has changed, and it starts with the open plan.
        let last = plans.last().filter(|_| first.is_none());
        evaluator.last_plan.clear();
        evaluator
            .last_plan
            .extend(last.iter().flat_map(|it| &it.instances).map(|it| (it.fingerprint, *it)));
        (evaluator.supplied, evaluator.deployment) = (supplied, deployment);
        plans.push(evaluator.plan(scope, has_callers && deployment.is_none()));
    }
    // What some input could do is moot where every deployment shows what its own input does.
    plans[0].problems.retain(|problem| {
        let is_answered = || {
            problem
                .scope
                .entry_declaration(problem.owner)
                .is_some_and(|it| always_affected[it.index])
        };
        !(matches!(problem.kind, ProblemKind::MayBeEmpty { .. }) && is_answered())
    });
    plans
}

fn by_name<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Supplied<'a> {
    inputs.into_iter().map(|input| (input.name, input)).collect()
}

/// What holds for the module alone: its automatic tfvars and the user's overrides, less what every
/// deployment is declared to replace.
fn shared_inputs<'a>(
    arena: &'a Bump,
    request: &Request<'a, '_>,
    supplied: &[Supplied<'a>],
) -> Supplied<'a> {
    let Request { graph: CallGraph { workspace, .. }, module, deployments, .. } = *request;
    let overrides = deployments.iter().take(1).flat_map(|deployment| &deployment.overrides);
    let overrides = overrides.flat_map(|source| source.values(arena, workspace, module));
    let mut shared = by_name(module.automatic_inputs().chain(overrides));
    if !deployments.is_empty() && deployments.iter().all(|it: &Deployment<'_>| it.is_declared) {
        shared.retain(|name, input| {
            supplied.iter().any(|own| own.get(name).is_some_and(|own| own.span == input.span))
        });
    }
    shared
}

/// The variables that take another input than in the first plan, or fall back on a default.
fn changed_variables(module: &Module, shared: &Supplied<'_>, own: &Supplied<'_>) -> Vec<usize> {
    let variables = module.declared(DeclarationKind::Variable).filter(|variable| {
        match (shared.get(&*variable.name), own.get(&*variable.name)) {
            (None, None) => !variable.is_required(),
            (Some(shared), Some(own)) => shared.span != own.span,
            _ => true,
        }
    });
    variables.map(|variable| variable.index).collect()
}

fn share_unaffected<'a>(first: &Scope<'a>, scope: &Scope<'a>, affected: &[bool]) {
    for index in (0..affected.len()).filter(|index| !affected[*index]) {
        scope.slots[index].set(first.slots[index].get());
    }
}
