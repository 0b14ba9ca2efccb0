//! Learns which arguments exclude or need each other.

use anyhow::Result;
use smol_str::SmolStr;
use tfsight_providers::Item;

use super::{
    complaint::{Rule, Structure},
    draft::Draft,
    interview::Interview,
    outline::{Id, Outline},
};
use crate::value::{Object, Value};

/// Tries the combinations that break each kind of relation. The interview notes what the provider says.
pub fn learn(interview: &mut Interview<'_, '_>) -> Result<()> {
    let mut combinations = Vec::new();
    let outline = &*interview.outline;
    // Blocks with nothing in them, and arguments with no blocks beside them.
    for depth in outline.depths() {
        for leaves in [false, true] {
            combinations.push(
                outline.select(|slot| slot.depth == depth && slot.leaf().is_some() == leaves),
            );
        }
    }
    // Any two siblings differ in some bit of their position, so each appears without the other.
    let mut positions = vec![0; outline.slots.len()];
    let optional = outline.select(|slot| !slot.required);
    for (index, &id) in optional.iter().enumerate() {
        let elder = optional[..index]
            .iter()
            .rfind(|&&other| outline.slots[other].parent == outline.slots[id].parent);
        positions[id] = elder.map_or(0, |&elder| positions[elder] + 1);
    }
    let bits = usize::BITS
        - positions.iter().max().map_or(usize::BITS, |last: &usize| last.leading_zeros());
    for (bit, side) in (0..bits).flat_map(|bit| [(bit, 0), (bit, 1)]) {
        let chosen =
            |&id: &Id| positions[id] >> bit & 1 == side && outline.slots[id].leaf().is_some();
        combinations.push(optional.iter().copied().filter(chosen).collect());
    }
    let doubled = outline.select(|slot| {
        matches!(slot.item, Item::Block(_)) && slot.is_repeated() && slot.max_items == 0
    });

    interview.hear(&Draft::default())?;
    // The plugin framework keeps the limit of one block out of its schema.
    interview
        .ask(doubled.into_iter().map(|id| (id, Value::Bodies(vec![Object::new(); 2]))).collect())?;
    for ids in combinations {
        interview.ask(
            ids.into_iter()
                .map(|id| (id, interview.outline.slots[id].samples[0].clone()))
                .collect(),
        )?;
    }
    Ok(())
}

/// Returns whether the relation is new.
pub fn note(outline: &mut Outline<'_>, structure: &Structure) -> bool {
    let Structure { rule, subject, others, .. } = structure;
    let mut group = others.clone();
    group.extend((!subject.is_empty()).then(|| subject.clone()));
    group.sort();
    group.dedup();
    let holders = if subject.is_empty() { &group[..] } else { std::slice::from_ref(subject) };
    let holders: Vec<Id> = holders.iter().filter_map(|path| outline.find(path)).collect();
    let mut new = false;
    for id in holders {
        let slot = &mut outline.slots[id];
        let path = slot.path.clone();
        let rest = || group.iter().filter(|other| **other != path);
        match rule {
            Rule::Required => slot.required = true,
            Rule::ReadOnly => slot.read_only = true,
            Rule::Single => slot.max_items = 1,
            Rule::ExactlyOne => new |= set_once(&mut slot.validation.exactly_one_of, &group),
            Rule::AtLeastOne => new |= set_once(&mut slot.validation.at_least_one_of, &group),
            Rule::RequiredWith => {
                rest().for_each(|other| new |= add(&mut slot.validation.required_with, other))
            }
            Rule::Conflicts => {
                for other in rest() {
                    new |= add(&mut outline.slots[id].validation.conflicts_with, other);
                    if let Some(other) = outline.find(other) {
                        add(&mut outline.slots[other].validation.conflicts_with, &path);
                    }
                }
            }
        }
    }
    new
}

fn set_once(known: &mut Vec<SmolStr>, group: &[SmolStr]) -> bool {
    let new = known.is_empty();
    if new {
        known.extend_from_slice(group);
    }
    new
}

fn add(sorted: &mut Vec<SmolStr>, path: &SmolStr) -> bool {
    sorted.binary_search(path).map_err(|index| sorted.insert(index, path.clone())).is_err()
}
