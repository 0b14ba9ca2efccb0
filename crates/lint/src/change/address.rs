//! Matches the instances of two revisions by address, after `moved` blocks.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_analysis::{
    Address, Expansion, Fingerprint, Instance, Key, Move, ObjectPath, PathKey, PathPart, Plan,
    Scope,
};
use tfsight_syntax::Span;

pub type Parts<'a> = Vec<PathPart<'a>>;

/// Stands for every key of a repetition that was analysed as one instance.
pub fn any_key() -> PathKey<'static> {
    PathKey::Computed(Span::default())
}

fn path_key(key: Key<'_>) -> PathKey<'_> {
    let Some(value) = key.value() else { return PathKey::None };
    value
        .as_str()
        .map(PathKey::Name)
        .or(value.as_integer().map(|index| PathKey::Index(index as u64)))
        .unwrap_or(any_key())
}

fn scope_path<'a>(scope: &Scope<'a>) -> Parts<'a> {
    let mut parts: Vec<_> = scope
        .callers()
        .map(|caller| PathPart { address: caller.call.address(), key: path_key(caller.key) })
        .collect();
    parts.reverse();
    parts
}

pub fn path_of<'a>(instance: &Instance<'a>) -> Parts<'a> {
    let mut parts = scope_path(instance.scope);
    parts.push(PathPart { address: instance.declaration.address(), key: path_key(instance.key) });
    parts
}

pub struct Pairing<'a> {
    /// The same object before and after.
    pub kept: Vec<(&'a Instance<'a>, &'a Instance<'a>)>,
    /// Each with the address that it has after any moves.
    pub destroyed: Vec<(&'a Instance<'a>, Parts<'a>)>,
    pub created: Vec<&'a Instance<'a>>,
    successors: FxHashMap<Fingerprint, Fingerprint>,
    survivors: FxHashSet<Fingerprint>,
}

impl<'a> Pairing<'a> {
    pub fn of(old: &Plan<'a>, new: &Plan<'a>) -> Self {
        let managed = |plan: &Plan<'a>| {
            plan.instances
                .iter()
                .copied()
                .filter(|instance| instance.is_managed())
                .collect::<Vec<_>>()
        };
        let mut unmatched: FxHashMap<_, _> =
            managed(new).into_iter().map(|instance| (path_of(instance), instance)).collect();
        let moves = in_each_scope(new, |scope| scope.module.moves().collect());
        let removals =
            in_each_scope(new, |scope| scope.module.removals().map(|(path, _)| path).collect());
        let (mut kept, mut destroyed) = (Vec::new(), Vec::new());
        for instance in managed(old) {
            let mut path = path_of(instance);
            for _ in 0..moves.len() {
                let Some(next) = moves.iter().find_map(|(prefix, step)| moved(&path, prefix, step))
                else {
                    break;
                };
                path = next;
            }
            match unmatched
                .remove(&path)
                .or_else(|| unmatched.remove(&with_implied_move(&path, instance)?))
            {
                Some(after) => kept.push((instance, after)),
                None if removals.iter().any(|(prefix, removed)| names(&path, prefix, removed)) => {}
                None => destroyed.push((instance, path)),
            }
        }
        let imports =
            in_each_scope(new, |scope| scope.module.imports().map(|(path, _)| path).collect());
        let (hidden_before, hidden_now) = (uncertain(old), uncertain(new));
        let is_under = |path: &[PathPart<'a>], hidden: &FxHashSet<Vec<_>>| {
            (1..=path.len()).any(|length| hidden.contains(&outline(&path[..length])))
        };
        destroyed.retain(|(_, path)| !is_under(path, &hidden_now));
        let mut created = managed(new);
        created.retain(|instance| {
            let path = path_of(instance);
            unmatched.contains_key(&path)
                && !is_under(&path, &hidden_before)
                && !imports.iter().any(|(prefix, target)| names(&path, prefix, target))
        });
        let successors =
            kept.iter().map(|(before, after)| (before.fingerprint, after.fingerprint)).collect();
        let survivors = kept.iter().map(|(_, after)| after.fingerprint).collect();
        Self { kept, destroyed, created, successors, survivors }
    }

    pub fn has_predecessor(&self, new: &Instance<'a>) -> bool {
        self.survivors.contains(&new.fingerprint)
    }

    /// The address that an old instance has now, if it lives on.
    pub fn successor(&self, old: &Instance<'a>) -> Option<Fingerprint> {
        self.successors.get(&old.fingerprint).copied()
    }
}

fn in_each_scope<'a, T>(
    plan: &Plan<'a>,
    find: impl Fn(&Scope<'a>) -> Vec<T>,
) -> Vec<(Parts<'a>, T)> {
    plan.scopes
        .iter()
        .flat_map(|scope| find(scope).into_iter().map(|found| (scope_path(scope), found)))
        .collect()
}

fn outline<'a>(path: &[PathPart<'a>]) -> Vec<Address<'a>> {
    path.iter().map(|part| part.address).collect()
}

/// The module calls whose content is not known.
fn uncertain<'a>(plan: &Plan<'a>) -> FxHashSet<Vec<Address<'a>>> {
    let is_own = |expansion: &Expansion<'a>, scope: &Scope<'a>| {
        scope.caller.is_some_and(|caller| {
            std::ptr::eq(caller.call, expansion.declaration)
                && caller.scope.fingerprint == expansion.scope.fingerprint
        })
    };
    let hidden = plan.expansions.iter().filter(|expansion| {
        !expansion.scopes.iter().all(|scope| scope.is_some_and(|scope| is_own(expansion, scope)))
    });
    hidden
        .map(|expansion| {
            outline(&scope_path(expansion.scope))
                .into_iter()
                .chain([expansion.declaration.address()])
                .collect()
        })
        .collect()
}

/// Whether `target`, seen from the module at `prefix`, takes in the instance at `path`, whatever its keys.
fn names<'a>(path: &[PathPart<'a>], prefix: &[PathPart<'a>], target: &ObjectPath<'a>) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| outline(rest).starts_with(&outline(&target.parts)))
}

fn moved<'a>(path: &[PathPart<'a>], prefix: &[PathPart<'a>], step: &Move<'a>) -> Option<Parts<'a>> {
    let (last, outer) = step.from.parts.split_last()?;
    let (object, inner) = path.strip_prefix(prefix)?.strip_prefix(outer)?.split_first()?;
    if object.address != last.address || step.is_of_instance() && object.key != last.key {
        return None;
    }
    let mut target = step.to.parts.clone();
    if !step.is_of_instance() {
        target.last_mut()?.key = object.key;
    }
    Some([prefix, &target, inner].concat())
}

/// Terraform moves between no key and `[0]` by itself when a resource gains or loses `count`.
fn with_implied_move<'a>(path: &[PathPart<'a>], instance: &Instance<'a>) -> Option<Parts<'a>> {
    let mut path = path.to_vec();
    let last = path.last_mut().filter(|last| last.address == instance.declaration.address())?;
    last.key = match last.key {
        PathKey::None => PathKey::Index(0),
        PathKey::Index(0) => PathKey::None,
        _ => return None,
    };
    Some(path)
}
