//! Under what condition something exists.

use crate::{Fingerprint, Marks, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    /// Stands for all the undecided counts and collections around it. None when it is certain.
    pub condition: Option<Fingerprint>,
    /// It stands for any number of copies, of itself or of something around it.
    pub is_repeated: bool,
    /// OpenTofu's `enabled` is false on it or around it, so it is there only to be validated.
    pub is_disabled: bool,
    /// The marks of the counts and collections around it, decided or not.
    pub marks: Marks,
}

impl Presence {
    pub fn is_certain(self) -> bool {
        self.condition.is_none()
    }

    /// Whether both can be shown to exist together for some input: one is certain, or both have
    /// the same condition. Different conditions may exclude each other.
    pub fn coexists_with(self, other: Self) -> bool {
        self.is_certain() || other.is_certain() || self.condition == other.condition
    }

    /// Inside a count or collection that is known.
    pub(crate) fn given(self, value: Value<'_>) -> Self {
        Self { marks: self.marks | value.own_marks(), ..self }
    }

    /// Inside a count or collection that may be empty.
    pub(crate) fn provided(self, value: Value<'_>) -> Self {
        Self { condition: Some(Fingerprint::of((self.condition, value))), ..self.given(value) }
    }

    pub(crate) fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }
}
