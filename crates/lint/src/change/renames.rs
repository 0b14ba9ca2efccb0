//! Instances that are destroyed at one address and created, much the same, at another.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_analysis::{Declaration, Instance, Maker, ObjectPath, PathKey, PathPart, Value};

use super::address::{Pairing, Parts, any_key, path_of};
use super::bodies;

/// With more candidates of one type than this, only those with the same name are compared.
const MAX_COMPARED_PAIRS: usize = 4096;
/// However many are destroyed, each is compared with up to this many of its name.
const MIN_COMPARED: usize = 32;

/// A block with a new address, or new keys.
pub struct Rename<'a> {
    /// The resource or module call, in the module where the `moved` blocks belong.
    pub declaration: &'a Declaration,
    /// Old and new addresses, as seen from that module.
    pub moves: Vec<[ObjectPath<'a>; 2]>,
    /// The new instances.
    pub instances: Vec<&'a Instance<'a>>,
}

impl Rename<'_> {
    /// A `moved` block cannot be written for keys that are not known.
    pub fn has_known_keys(&self) -> bool {
        self.moves.iter().flatten().flat_map(|path| &path.parts).all(|part| part.key != any_key())
    }
}

pub fn find<'a>(pairing: &Pairing<'a>, make: Maker<'a>) -> Vec<Rename<'a>> {
    let name_of = |instance: &Instance| instance.get("name").map(Value::fingerprint);
    let mut by_type = FxHashMap::<_, Vec<_>>::default();
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    for (position, &new) in pairing.created.iter().enumerate() {
        by_type.entry(new.type_name()).or_default().push((position, new));
        if let Some(name) = name_of(new) {
            by_name.entry((new.type_name(), name)).or_default().push((position, new));
        }
    }
    let mut scored = Vec::new();
    for (position, (old, path)) in pairing.destroyed.iter().enumerate() {
        let is_few = |news: &&Vec<_>| news.len() * pairing.destroyed.len() <= MAX_COMPARED_PAIRS;
        let namesakes = || by_name.get(&(old.type_name(), name_of(old)?));
        let news = by_type.get(old.type_name()).filter(is_few).or_else(namesakes);
        for (other, new) in news
            .into_iter()
            .flatten()
            .take(MAX_COMPARED_PAIRS / pairing.destroyed.len() + MIN_COMPARED)
        {
            scored.extend(
                likeness(old, path, new, pairing, make)
                    .map(|score| (std::cmp::Reverse(score), position, *other)),
            );
        }
    }
    scored.sort_unstable();
    let (mut is_old_taken, mut is_new_taken) =
        (vec![false; pairing.destroyed.len()], vec![false; pairing.created.len()]);
    let mut renames = Vec::<Rename>::new();
    let (mut positions, mut steps) = (FxHashMap::default(), FxHashSet::default());
    let inhabited = LazyCell::new(|| inhabited_paths(pairing));
    for (_, old, new) in scored {
        if is_old_taken[old] || is_new_taken[new] {
            continue;
        }
        (is_old_taken[old], is_new_taken[new]) = (true, true);
        let instance = pairing.created[new];
        let (declaration, step) = smallest_move(&pairing.destroyed[old].1, instance, &inhabited);
        let position = *positions.entry(std::ptr::from_ref(declaration)).or_insert_with(|| {
            renames.push(Rename { declaration, moves: Vec::new(), instances: Vec::new() });
            renames.len() - 1
        });
        let rename = &mut renames[position];
        rename.instances.push(instance);
        if steps.insert((position, step.clone())) {
            rename.moves.push(step);
        }
    }
    renames
}

/// How alike two instances are, if they could be one object: nothing that forces replacement
/// differs, and at least half of the arguments are the same.
fn likeness<'a>(
    old: &'a Instance<'a>,
    old_path: &[PathPart<'a>],
    new: &'a Instance<'a>,
    pairing: &Pairing<'a>,
    make: Maker<'a>,
) -> Option<(usize, usize)> {
    let new_path = path_of(new);
    let is_same_block =
        old_path.iter().map(|part| part.address).eq(new_path.iter().map(|part| part.address));
    let key_kind = |part: &PathPart<'a>| std::mem::discriminant(&part.key);
    // Instances that merely come and go, or whose keys stop being known, are not renamed.
    let is_rekeyed = old_path.iter().zip(&new_path).any(|(old, new)| {
        key_kind(old) != key_kind(new) && old.key != any_key() && new.key != any_key()
    });
    let has_for_each =
        |instance: &Instance| instance.repetition.is_some_and(|repetition| !repetition.is_count());
    let is_recounted = has_for_each(old) != has_for_each(new);
    let has_new_name = old_path.iter().zip(&new_path).any(
        |pair| matches!((pair.0.key, pair.1.key), (PathKey::Name(a), PathKey::Name(b)) if a != b),
    );
    if is_same_block && !is_rekeyed && !is_recounted && !has_new_name {
        return None;
    }
    let edits = bodies::compare(old, new, pairing, make);
    if edits.iter().any(|edit| edit.replacement.may_replace()) {
        return None;
    }
    let referent = |value: tfsight_analysis::Value<'a>| {
        value.referents().next().map(|(instance, name)| (instance.type_name(), name))
    };
    let is_kept = |argument: &&tfsight_analysis::Argument<'a>| {
        old.body.argument(argument.name).is_some_and(|before| {
            before.value.is_same_as(argument.value)
                || referent(before.value).is_some_and(|it| Some(it) == referent(argument.value))
        })
    };
    let (kept, total) = (
        new.body.arguments.iter().filter(is_kept).count(),
        new.body.arguments.len().max(old.body.arguments.len()),
    );
    let shared_parts = old_path
        .iter()
        .rev()
        .zip(new_path.iter().rev())
        .map(|(old, new)| usize::from(old.address == new.address) + usize::from(old.key == new.key))
        .sum();
    let names_agree = !has_new_name || edits.is_empty() && kept == total;
    // With another name in the cloud it is another object, even if that cannot be shown.
    let is_naming = |argument: &&tfsight_analysis::Argument<'a>| {
        ["name", "bucket", "identifier"].iter().any(|ending| argument.name.ends_with(ending))
            && new
                .body
                .schema
                .attribute(argument.name)
                .is_none_or(|attribute| attribute.replacement.may_replace())
    };
    let has_other_name = !is_same_block
        && new.body.arguments.iter().filter(is_naming).any(|argument| !is_kept(&argument));
    ((kept * 2 >= total || is_same_block) && names_agree && !has_other_name)
        .then_some((kept * 100 / total.max(1), shared_parts))
}

/// The module instances in which something lives on.
fn inhabited_paths<'a>(pairing: &Pairing<'a>) -> FxHashSet<Parts<'a>> {
    let paths = pairing.kept.iter().map(|(_, kept)| path_of(kept));
    paths.flat_map(|path| (1..path.len()).map(move |length| path[..length].to_vec())).collect()
}

/// The shortest pair of addresses that says the same, and the block that it leads to.
fn smallest_move<'a>(
    old: &[PathPart<'a>],
    instance: &'a Instance<'a>,
    inhabited: &FxHashSet<Parts<'a>>,
) -> (&'a Declaration, [ObjectPath<'a>; 2]) {
    let new = path_of(instance);
    let start = old
        .iter()
        .zip(&new)
        .take(old.len().min(new.len()) - 1)
        .take_while(|(old, new)| old == new)
        .count();
    let (mut from, mut to) = (old[start..].to_vec(), new[start..].to_vec());
    // A whole module can move only if nothing stays behind in it, and nothing is at its new address.
    let holds_survivor =
        |path: &[PathPart<'a>]| inhabited.contains(&[&new[..start], path].concat());
    while from.len().min(to.len()) > 1
        && from.last() == to.last()
        && !holds_survivor(&from[..from.len() - 1])
        && !holds_survivor(&to[..to.len() - 1])
    {
        from.pop();
        to.pop();
    }
    if let (Some(from), Some(to)) = (from.last_mut(), to.last_mut())
        && from.key == to.key
    {
        (from.key, to.key) = (PathKey::None, PathKey::None);
    }
    let mut blocks: Vec<_> = std::iter::once(instance.declaration)
        .chain(instance.scope.callers().map(|caller| caller.call))
        .collect();
    blocks.reverse();
    (blocks[start], [ObjectPath { parts: from }, ObjectPath { parts: to }])
}
