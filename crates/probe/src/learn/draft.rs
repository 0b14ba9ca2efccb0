//! Builds configurations that respect the known relations between arguments.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::outline::{Id, Outline};
use crate::value::{Object, Value};

/// A configuration as the value of each slot. A block's slot holds bodies, and its children go into the first.
#[derive(Clone, Default)]
pub struct Draft(BTreeMap<Id, Value>);

impl Draft {
    pub fn has(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub fn get(&self, id: Id) -> Option<&Value> {
        self.0.get(&id)
    }

    /// Replaces a value, whatever the relations say. Null removes it.
    pub fn overwrite(&mut self, id: Id, value: Value) {
        self.0.insert(id, value);
    }

    /// Sets a slot, with the blocks around it and whatever they require, unless one of them clashes with the draft.
    pub fn place(&mut self, outline: &Outline<'_>, id: Id, value: Value) -> bool {
        let mut needed = vec![id];
        let mut next = 0;
        while let Some(&one) = needed.get(next) {
            let slot = &outline.slots[one];
            let partners =
                slot.validation.required_with.iter().filter_map(|path| outline.find(path));
            for other in slot.parent.into_iter().chain(partners) {
                if !self.has(other) && !needed.contains(&other) {
                    needed.push(other);
                }
            }
            next += 1;
        }
        if needed.iter().any(|&one| !self.has(one) && self.clashes(outline, one)) {
            return false;
        }
        self.0.extend(needed.iter().map(|&one| (one, outline.slots[one].samples[0].clone())));
        self.0.insert(id, value);
        true
    }

    fn clashes(&self, outline: &Outline<'_>, id: Id) -> bool {
        let validation = &outline.slots[id].validation;
        self.has_any(outline, &validation.conflicts_with)
            || self.has_any(outline, &validation.exactly_one_of)
    }

    fn has_any(&self, outline: &Outline<'_>, paths: &[SmolStr]) -> bool {
        paths.iter().filter_map(|path| outline.find(path)).any(|id| self.has(id))
    }

    /// Takes over the values of `other` that fit.
    pub fn inherit(&mut self, outline: &Outline<'_>, other: &Draft) {
        for (&id, value) in &other.0 {
            if !self.has(id) {
                self.place(outline, id, value.clone());
            }
        }
    }

    /// Adds what the blocks that are present require.
    pub fn complete(&mut self, outline: &Outline<'_>) {
        for (id, slot) in outline.slots.iter().enumerate() {
            if self.has(id) || slot.parent.is_some_and(|parent| !self.has(parent)) {
                continue;
            }
            let groups = [&slot.validation.exactly_one_of, &slot.validation.at_least_one_of];
            if slot.required
                || groups.iter().any(|group| !group.is_empty() && !self.has_any(outline, group))
            {
                self.place(outline, id, slot.samples[0].clone());
            }
        }
    }

    /// Sorts `items` into as few drafts as it readily can, and says which went into each.
    pub fn layers<T>(
        outline: &Outline<'_>,
        items: Vec<T>,
        entry: impl Fn(&T) -> (Id, Value),
    ) -> Vec<(Draft, Vec<T>)> {
        let mut layers: Vec<(Draft, Vec<T>)> = Vec::new();
        for item in items {
            let (id, value) = entry(&item);
            let index =
                layers.iter_mut().position(|(draft, _)| draft.place(outline, id, value.clone()));
            let index = index.unwrap_or_else(|| {
                let mut draft = Draft::default();
                draft.place(outline, id, value);
                layers.push((draft, Vec::new()));
                layers.len() - 1
            });
            layers[index].1.push(item);
        }
        layers
    }

    pub fn to_config(&self, outline: &Outline<'_>) -> Object {
        self.body(outline, None)
    }

    fn body(&self, outline: &Outline<'_>, parent: Option<Id>) -> Object {
        let entry = |&id: &Id| {
            let mut value = self.0.get(&id).filter(|value| **value != Value::Null)?.clone();
            if let Value::Bodies(bodies) = &mut value
                && let Some(first) = bodies.first_mut()
            {
                first.extend(self.body(outline, Some(id)));
            }
            Some((outline.slots[id].item.name().clone(), value))
        };
        outline.children(parent).iter().filter_map(entry).collect()
    }
}
