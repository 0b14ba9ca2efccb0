//! Resources and module calls, and the instances that `count` and `for_each` make of them.

use std::cell::Cell;
use std::fmt;

use tfsight_providers::Pack;
use tfsight_syntax::{Attribute, NameFilter, Span};

use super::{Argument, Body, Presence, Scope};
use crate::{Declaration, DeclarationKind, Fingerprint, Module, PathKey, Value};

/// A resource, data source or module call in one scope.
pub struct Expansion<'a> {
    pub scope: &'a Scope<'a>,
    pub declaration: &'a Declaration,
    pub repetition: Option<Repetition<'a>>,
    /// One for each instance. A repetition that is unknown, or past the budget, has a single, symbolic, key.
    pub keys: &'a [Key<'a>],
    /// That of each instance.
    pub presence: Presence,
    /// Empty for a module call.
    pub instances: &'a [&'a Instance<'a>],
    /// For a module call, the local or installed module, even if it has no instance.
    pub callee: Option<&'a Module>,
    /// For a module call, one for each key; none where the call could not be followed.
    pub scopes: &'a [Option<&'a Scope<'a>>],
    /// For a module call that could not be followed, the arguments for each key.
    pub(crate) unfollowed: &'a [Cell<&'a [Argument<'a>]>],
    /// What a reference to all of it gives.
    pub(crate) whole: Cell<Option<Value<'a>>>,
}

impl<'a> Expansion<'a> {
    /// Of the instance with this key. Keys are in order: by index, or by name.
    pub fn position_of(&self, key: PathKey<'_>) -> Option<usize> {
        match (self.keys.first().filter(|first| !first.is_symbolic())?, key) {
            (Key::Single, PathKey::None) => Some(0),
            (Key::Index(_), PathKey::Index(index)) => {
                usize::try_from(index).ok().filter(|at| *at < self.keys.len())
            }
            (Key::Each { .. }, PathKey::Name(name)) => {
                self.keys.binary_search_by_key(&Some(name), |key| key.value()?.as_str()).ok()
            }
            _ => None,
        }
    }

    /// The inputs of the call's instance at this position, if its module could not be followed.
    pub fn unfollowed_arguments(&self, position: usize) -> &'a [Argument<'a>] {
        self.unfollowed.get(position).map_or(&[], Cell::get)
    }
}

/// A `count` or `for_each` argument.
#[derive(Clone, Copy)]
pub struct Repetition<'a> {
    pub attribute: &'a Attribute,
    pub value: Value<'a>,
}

impl Repetition<'_> {
    pub fn is_count(&self) -> bool {
        self.attribute.name.text == "count"
    }
}

/// Displays as in an address: nothing, `[0]`, `["a"]`, or `[*]` when symbolic.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Single,
    Index(Value<'a>),
    Each { key: Value<'a>, value: Value<'a> },
}

impl<'a> Key<'a> {
    /// `count.index` or `each.key`.
    pub fn value(self) -> Option<Value<'a>> {
        match self {
            Key::Single => None,
            Key::Index(key) | Key::Each { key, .. } => Some(key),
        }
    }

    pub fn is_symbolic(self) -> bool {
        self.value().is_some_and(|key| !key.is_known())
    }

    pub(crate) fn known_fingerprint(self) -> Option<Fingerprint> {
        self.value().filter(|key| key.is_known()).map(Value::fingerprint)
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            None => Ok(()),
            Some(key) if key.is_known() => write!(formatter, "[{key}]"),
            Some(_) => formatter.write_str("[*]"),
        }
    }
}

/// Displays as its full address.
pub struct Instance<'a> {
    pub scope: &'a Scope<'a>,
    pub declaration: &'a Declaration,
    pub repetition: Option<Repetition<'a>>,
    pub key: Key<'a>,
    pub body: Body<'a>,
    /// The pack that `body.schema.nearest` is from.
    pub pack: Option<&'a Pack>,
    /// For a data source: why Terraform can put off reading it until apply.
    pub deferral: Option<Deferral<'a>>,
    /// Of its address.
    pub fingerprint: Fingerprint,
    /// The arguments and blocks in which it differs from itself in the plan before, or else from
    /// the instance before it. Most differ only in a name and tags, and the rest needs no new check.
    pub changed: NameFilter,
}

impl<'a> Instance<'a> {
    pub fn type_name(&self) -> &'a str {
        &self.declaration.type_name
    }

    pub fn is_managed(&self) -> bool {
        self.declaration.kind == DeclarationKind::Resource
    }

    pub fn presence(&self) -> Presence {
        self.body.presence
    }

    /// A top-level argument, unless it is absent or null.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.body.get(name)
    }

    /// Whether a `lifecycle` switch such as `prevent_destroy` is on.
    pub fn has_lifecycle_flag(&self, name: &str) -> bool {
        self.declaration.lifecycle(name).is_some_and(|flag| flag.value.as_bool() == Some(true))
    }
}

impl fmt::Display for Instance<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}{}", self.scope, self.declaration.address(), self.key)
    }
}

#[derive(Clone, Copy)]
pub struct Deferral<'a> {
    pub cause: DeferralCause<'a>,
    /// The `depends_on` member, reference, condition or argument that does it.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum DeferralCause<'a> {
    /// The data source has `depends_on` this resource or module.
    DependsOn(&'a Declaration),
    /// A module call around it has.
    CallDependsOn { call: &'a Declaration, target: &'a Declaration },
    /// It refers to this managed resource directly.
    Refers(&'a Declaration),
    /// It has a precondition or postcondition, so indirect references count too.
    Condition,
    /// This argument comes from a deferred lookup or a volatile function.
    UnknownArgument(Value<'a>),
}
