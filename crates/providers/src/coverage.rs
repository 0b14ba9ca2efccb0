//! How much of a provider the probe could learn.

use rustc_hash::FxHashSet;

use crate::{Block, Item, Kind, Pack, Replacement};

/// Counts the configurable arguments of resources, without `id` and `timeouts`. Equal blocks of one resource type
/// count once, since a few types repeat theirs thousands of times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub arguments: usize,
    /// Those for which it is known whether a change forces replacement.
    pub answered: usize,
}

impl Coverage {
    pub fn of(pack: &Pack) -> Coverage {
        let mut coverage = Coverage::default();
        for schema in
            pack.type_names(Kind::Resource).filter_map(|name| pack.schema(Kind::Resource, name))
        {
            let mut seen = FxHashSet::default();
            for item in
                schema.items().filter(|item| !matches!(item.name().as_str(), "id" | "timeouts"))
            {
                coverage.count(item, &mut seen);
            }
        }
        coverage
    }

    fn count(&mut self, item: Item<'_>, seen: &mut FxHashSet<*const Block>) {
        match (item, item.body()) {
            (Item::Attribute(attribute), _) if !attribute.configurable() => {}
            (_, Some(body)) if seen.insert(body) => {
                body.items().for_each(|inner| self.count(inner, seen))
            }
            (_, Some(_)) => {}
            (_, None) => {
                self.arguments += 1;
                self.answered += usize::from(item.replacement() != Replacement::Unknown);
            }
        }
    }

    /// Rounded down.
    pub fn percent(self) -> usize {
        (self.answered * 100).checked_div(self.arguments).unwrap_or(100)
    }
}
