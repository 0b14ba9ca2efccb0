//! The arguments of a block, in source order, and found by name in a block of any size.

use std::ops::Deref;

use crate::Attribute;

/// Up to this many are quicker to scan than to sort.
const MAX_SCANNED: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    items: Box<[Attribute]>,
    /// Positions in the order of their names. Empty for a small block.
    by_name: Box<[u32]>,
}

impl Attributes {
    /// The position of the first with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        if self.by_name.is_empty() {
            return self.items.iter().position(|attribute| attribute.name.text == name);
        }
        let name_at = |position: &u32| &*self.items[*position as usize].name;
        let found = self.by_name.get(self.by_name.partition_point(|it| name_at(it) < name))?;
        (name_at(found) == name).then_some(*found as usize)
    }
}

impl From<Vec<Attribute>> for Attributes {
    fn from(items: Vec<Attribute>) -> Self {
        let indexed = if items.len() > MAX_SCANNED { items.len() as u32 } else { 0 };
        let mut by_name: Box<[u32]> = (0..indexed).collect();
        by_name.sort_by_key(|position| &*items[*position as usize].name);
        Self { items: items.into(), by_name }
    }
}

impl FromIterator<Attribute> for Attributes {
    fn from_iter<I: IntoIterator<Item = Attribute>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl Deref for Attributes {
    type Target = [Attribute];

    fn deref(&self) -> &[Attribute] {
        &self.items
    }
}

impl<'a> IntoIterator for &'a Attributes {
    type Item = &'a Attribute;
    type IntoIter = std::slice::Iter<'a, Attribute>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}
