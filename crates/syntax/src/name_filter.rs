//! A set of names in one word.

use std::ops::BitOr;

/// It may seem to hold a name that was not put in, and never lacks one that was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NameFilter(pub u64);

impl NameFilter {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(name: &str) -> Self {
        let bytes = name.as_bytes();
        let byte = |at: usize| usize::from(bytes.get(at).copied().unwrap_or_default());
        let mixed = bytes.len() + 7 * byte(0) + 11 * byte(bytes.len() / 2);
        Self(1 << (mixed % 64))
    }

    pub fn may_hold(self, name: &str) -> bool {
        self.may_overlap(Self::of(name))
    }

    pub fn may_overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for NameFilter {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
