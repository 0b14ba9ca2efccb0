//! Guesses, from a refused plan's message, which arguments to change.

use super::{
    Complaint, complaint,
    draft::Draft,
    outline::{Id, Outline},
    samples,
};
use crate::value::Value;
use tfsight_providers::Type;

/// Values to set together. Null takes an argument away.
pub type Remedy = Vec<(Id, Value)>;

/// The most hopeful first. None touches `keep` or the blocks around it.
pub fn suggest(
    outline: &Outline<'_>,
    complaint: &Complaint,
    draft: &Draft,
    keep: Option<Id>,
) -> Vec<Remedy> {
    let kept: Vec<Id> = keep.into_iter().flat_map(|id| outline.lineage(id)).collect();
    let words = complaint::paths_in(&complaint.text);
    let is_mentioned = |value: &&Value| value.to_text().is_some_and(|text| words.contains(&text));
    let numbers = complaint
        .text
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok());
    let numbers: Vec<f64> = numbers.filter(|&number| number > 2.0).take(2).collect();

    let mut ranked: Vec<(usize, Remedy)> = Vec::new();
    let mut missing = Remedy::new();
    for (id, slot) in outline.slots.iter().enumerate().filter(|(id, _)| !kept.contains(id)) {
        let in_reach = slot.parent.is_none_or(|parent| draft.has(parent));
        let named = slot.path == complaint.path
            || words.contains(&slot.path)
            || in_reach && words.contains(slot.item.name());
        let members = samples::members(slot);
        let mut offer = |rank, value: &Value| {
            ranked.extend((draft.get(id) != Some(value)).then(|| (rank, vec![(id, value.clone())])))
        };
        if named || in_reach {
            members
                .iter()
                .filter(is_mentioned)
                .for_each(|value| offer(if named { 0 } else { 6 }, value));
        }
        if !named {
            continue;
        }
        if slot.scalar() == Some(&Type::String) && slot.path == complaint.path {
            samples::asked_for(&complaint.text)
                .into_iter()
                .for_each(|value| offer(0, &slot.wrap(value)));
        }
        if slot.scalar() == Some(&Type::Number) {
            numbers.iter().for_each(|&number| offer(0, &slot.wrap(Value::Number(number))));
        }
        if !draft.has(id) {
            offer(1, &slot.samples[0]);
            missing.push((id, slot.samples[0].clone()));
        } else if !slot.required {
            offer(2, &Value::Null);
        }
        let others = slot.samples[1..].iter().chain(members.iter().skip(1).take(3));
        others.filter(|value| value.is_known()).for_each(|value| offer(4, value));
    }
    // A crash may be for want of an argument that the schema calls optional.
    let text = outline
        .select(|slot| slot.depth == 0 && slot.leaf().is_some_and(|leaf| leaf.ty == Type::String));
    let text = text
        .into_iter()
        .filter(|&id| keep.is_none() && !draft.has(id) && complaint.text.is_empty());
    ranked.extend(text.map(|id| (7, vec![(id, outline.slots[id].samples[0].clone())])));
    ranked.extend((missing.len() > 1).then_some((3, missing)));
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, remedy)| remedy).collect()
}
