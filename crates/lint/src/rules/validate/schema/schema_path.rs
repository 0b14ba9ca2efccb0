//! A place in a provider's schema, which can be looked up again in each of its releases.

use std::fmt;

use tfsight_analysis::{Declaration, Module};
use tfsight_providers::{Block, Item, Kind, Pack, Selection, Type};
use tfsight_syntax::SmolStr;

use crate::Context;

/// A resource type or a provider's own configuration.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub selection: &'a Selection<'a>,
    /// None for a provider block.
    pub kind: Option<Kind>,
    pub name: &'a str,
}

impl<'a> Subject<'a> {
    pub fn of<'c: 'a>(
        cx: &Context<'c>,
        module: &Module,
        declaration: &'a Declaration,
    ) -> Option<Self> {
        let kind = Some(declaration.schema_kind()?);
        let selection = cx.versions.of(module, declaration);
        let subject = Self { selection, kind, name: &declaration.type_name };
        Some(if matches!(kind, Some(Kind::Resource | Kind::Data)) {
            subject
        } else {
            subject.probed()
        })
    }

    pub fn provider<'c: 'a>(cx: &Context<'c>, name: &'a str) -> Self {
        Self { selection: cx.versions.select(&cx.module.provider_source(name)), kind: None, name }
            .probed()
    }

    /// As the probed releases alone see it.
    pub fn probed(self) -> Self {
        Self { selection: self.selection.probed(), ..self }
    }

    pub fn schema(self, pack: &'a Pack) -> Option<&'a Block> {
        self.kind.map_or_else(|| pack.provider_schema(), |kind| pack.schema(kind, self.name))
    }

    /// None when no release that may be in use has the type.
    pub fn place(self) -> Option<SchemaPath<'a>> {
        let block = self.selection.allowed.iter().rev().find_map(|pack| self.schema(pack))?;
        Some(SchemaPath { subject: self, path: Vec::new(), level: Level::Block(block) })
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.kind {
            None => "provider ",
            Some(Kind::Data) => "data source ",
            Some(Kind::Ephemeral) => "ephemeral ",
            Some(Kind::Action) => "action ",
            Some(Kind::Resource | Kind::List) => "",
        };
        write!(formatter, "{prefix}{}", self.name)
    }
}

/// Something with named members.
#[derive(Clone, Copy)]
pub enum Level<'a> {
    Block(&'a Block),
    /// The type of an attribute that the schema says no more about.
    Object(&'a [(SmolStr, Type)]),
}

impl<'a> Level<'a> {
    pub fn block(self) -> Option<&'a Block> {
        match self {
            Self::Block(block) => Some(block),
            Self::Object(_) => None,
        }
    }

    pub fn item(self, name: &str) -> Option<Item<'a>> {
        self.block()?.item(name)
    }

    /// None for a nested block.
    pub fn type_of(self, name: &str) -> Option<&'a Type> {
        match self {
            Self::Block(block) => block.attribute(name).map(|attribute| &attribute.ty),
            Self::Object(members) => members.iter().find(|(it, _)| it == name).map(|(_, ty)| ty),
        }
    }

    pub fn has(self, name: &str) -> bool {
        self.type_of(name).is_some() || self.item(name).is_some()
    }

    pub fn names(self) -> Vec<&'a str> {
        match self {
            Self::Block(block) => block.items().map(|item| item.name().as_str()).collect(),
            Self::Object(members) => members.iter().map(|(name, _)| name.as_str()).collect(),
        }
    }

    fn inner(self, name: &str) -> Option<Self> {
        self.item(name).and_then(Item::body).map(Self::Block).or_else(|| {
            let ty = self.type_of(name)?;
            match ty.element().unwrap_or(ty) {
                Type::Object(members) => Some(Self::Object(members)),
                _ => None,
            }
        })
    }
}

/// Displays as `aws_instance` or "`root_block_device` of aws_instance".
#[derive(Clone)]
pub struct SchemaPath<'a> {
    pub subject: Subject<'a>,
    path: Vec<&'a str>,
    /// In the newest release that may be in use and has this place.
    pub level: Level<'a>,
}

impl<'a> SchemaPath<'a> {
    pub fn is_top(&self) -> bool {
        self.path.is_empty()
    }

    /// This place as the probed releases see it, which alone can vouch for validators.
    pub fn probed(&self) -> Option<Self> {
        self.path.iter().try_fold(self.subject.probed().place()?, |place, name| place.inner(name))
    }

    pub fn in_pack(&self, pack: &'a Pack) -> Option<Level<'a>> {
        let top = Level::Block(self.subject.schema(pack)?);
        self.path.iter().try_fold(top, |level, name| level.inner(name))
    }

    /// This place in each release that may be in use, newest first.
    pub fn levels(&self) -> impl Iterator<Item = Level<'a>> {
        let mut previous = None;
        let is_new = move |level: &Level<'a>| {
            level
                .block()
                .is_none_or(|block| previous.replace(std::ptr::from_ref(block)) != Some(block))
        };
        self.subject
            .selection
            .allowed
            .iter()
            .rev()
            .filter_map(|pack| self.in_pack(pack))
            .filter(is_new)
    }

    /// What the newest release that knows the name says of it.
    pub fn item(&self, name: &str) -> Option<Item<'a>> {
        self.level.item(name).or_else(|| self.levels().find_map(|level| level.item(name)))
    }

    pub fn inner(&self, name: &'a str) -> Option<Self> {
        let level = match self.level.inner(name) {
            None if !self.level.has(name) => self.levels().find_map(|level| level.inner(name)),
            level => level,
        }?;
        Some(Self { subject: self.subject, path: [&self.path[..], &[name]].concat(), level })
    }
}

impl fmt::Display for SchemaPath<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_top() {
            write!(formatter, "`{}` of ", self.path.join("."))?;
        }
        self.subject.fmt(formatter)
    }
}
