//! A block as a value that a rule can read.

use tfsight_analysis::{Body, Instance, Marks, Origin, Scope, Shape, Type, Value, ValueBuilder};
use tfsight_providers::{self as providers, Item, Nesting};
use tfsight_syntax::SmolStr;

use super::index::FROM_PROVIDER;

/// What an argument is that is not set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absent {
    Null,
    /// The provider's default, or unknown where the cloud chooses.
    Default,
    /// The environment or the cloud may supply it.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub make: ValueBuilder<'a>,
    /// The entry module of the plan.
    pub entry: &'a Scope<'a>,
    /// An object has these attributes beside those that are set.
    pub mentioned: &'a [SmolStr],
    /// It has no others.
    pub is_sparse: bool,
    pub absent: Absent,
}

impl<'a> View<'a> {
    /// `instance` is given for the outermost block of one. The object remembers it as its origin.
    pub fn object(self, body: &'a Body<'a>, instance: Option<&'a Instance<'a>>) -> Value<'a> {
        let make = self.make.at(body.header);
        let mut names: Vec<&str> = self.mentioned.iter().map(SmolStr::as_str).collect();
        let set =
            body.arguments.iter().map(|it| it.name).chain(body.blocks.iter().map(|it| it.name));
        names.extend(set.take_while(|_| !self.is_sparse));
        names.sort_unstable();
        names.dedup();
        let object = make.object(names.into_iter().map(|name| {
            let span = body.argument(name).map_or(body.header, |argument| argument.span);
            make.at(span).entry(name, self.member(body, instance, name))
        }));
        instance
            .map_or(object, |it| make.derive(object, Origin::Named(it.value(make)), Marks::empty()))
    }

    pub fn member(
        self,
        body: &'a Body<'a>,
        instance: Option<&'a Instance<'a>>,
        name: &'a str,
    ) -> Value<'a> {
        let make = self.make.at(body.header);
        let given = body.argument(name).map(|argument| argument.value);
        if let Some(value) = given.filter(|it| !it.is_null() || self.absent == Absent::Null) {
            return value;
        }
        let item = body.schema.nearest.and_then(|schema| schema.item(name));
        let is_single = matches!(item, Some(Item::Block(it)) if matches!(it.nesting, Nesting::Single | Nesting::Group));
        if body.blocks_of(name).next().is_some() {
            return self.blocks(body, name, is_single);
        }
        let inherited =
            instance.filter(|_| self.absent == Absent::Default && FROM_PROVIDER.contains(&name));
        let value = match (item, inherited) {
            (_, Some(instance)) => self.inherited(instance, name),
            (Some(Item::Block(_)), _) if is_single => make.null(),
            (Some(Item::Block(_)), _)
                if instance.is_none_or(Instance::is_managed) || self.absent == Absent::Null =>
            {
                make.list([])
            }
            (Some(Item::Attribute(it)), _) if !it.configurable() => {
                return instance
                    .map_or_else(|| make.unknown(Type::Any), |it| attribute_of(it, name, make));
            }
            (Some(Item::Attribute(it)), _)
                if it.as_blocks().is_some() && self.absent != Absent::Unknown =>
            {
                make.list([])
            }
            (Some(Item::Attribute(it)), _) if self.absent == Absent::Default => {
                default_of(it, body, make)
            }
            _ if self.absent == Absent::Null => make.null(),
            _ => make.unknown(Type::Any),
        };
        // Whatever made the argument null has a say.
        given.map_or(value, |null| make.pass(value, null.marks()))
    }

    fn blocks(self, body: &'a Body<'a>, name: &str, is_single: bool) -> Value<'a> {
        let make = self.make.at(body.header);
        let mut members = body.blocks_of(name).map(|block| self.object(block, None));
        let is_exact = body.blocks_of(name).all(|block| {
            block.presence.condition == body.presence.condition
                && block.presence.is_repeated == body.presence.is_repeated
        });
        match (is_single, is_exact) {
            (true, true) => make.one_of(members.next()),
            (true, false) => make.one_of(members.take(1).chain([make.null()])),
            (false, true) => make.list(members),
            (false, false) => make.present(Type::List(&Type::Any)),
        }
    }

    /// The provider's configuration. It is unknown unless it is in view.
    pub fn provider(self, instance: &Instance<'a>) -> Option<&'a Body<'a>> {
        self.entry.provider_body(instance)
    }

    /// An attribute of [`FROM_PROVIDER`].
    fn inherited(self, instance: &'a Instance<'a>, name: &'a str) -> Value<'a> {
        let (make, provider) = (self.make.at(instance.body.header), self.provider(instance));
        let own = match name {
            "tags_all" => "tags",
            "terraform_labels" => "labels",
            _ => {
                return provider
                    .and_then(|it| it.get(name))
                    .unwrap_or_else(|| make.unknown(Type::String));
            }
        };
        let mut layers = Vec::new();
        match provider {
            // A root that configures other providers leaves this one bare.
            None if self.entry.module.is_root() && instance.provider().is_some() => {}
            None => layers.push(make.unknown(Type::Any)),
            Some(provider) => {
                layers.extend(provider.get("default_labels").filter(|_| own == "labels"));
                for block in provider.blocks_of("default_tags").filter(|_| own == "tags") {
                    let tags = block
                        .get("tags")
                        .filter(|_| block.presence.condition == provider.presence.condition);
                    layers.extend(tags.or(block.get("tags").map(|_| make.unknown(Type::Any))));
                }
            }
        }
        layers.extend(instance.get(own));
        merged(&layers, make)
    }
}

/// What a reference to the attribute would give.
fn attribute_of<'a>(
    instance: &'a Instance<'a>,
    name: &'a str,
    make: ValueBuilder<'a>,
) -> Value<'a> {
    make.attribute(instance.value(make), name).unwrap_or_else(|_| make.unknown(Type::Any))
}

fn default_of<'a>(
    attribute: &'a providers::Attribute,
    body: &Body<'a>,
    make: ValueBuilder<'a>,
) -> Value<'a> {
    let holds_in = |oldest: &providers::Block| {
        oldest.attribute(&attribute.name).is_none_or(|old| old.default == attribute.default)
    };
    match (&attribute.default, &attribute.ty) {
        _ if !body.schema.oldest.is_some_and(holds_in) => make.unknown(Type::Any),
        (Some(text), providers::Type::Bool) => make.bool(text == "true"),
        (Some(text), providers::Type::Number) => {
            text.parse().map_or_else(|_| make.present(Type::Number), |it| make.number(it))
        }
        (Some(text), _) => make.str(text),
        (None, _) if attribute.computed => make.unknown(Type::Any),
        (None, _) => make.null(),
    }
}

/// Later maps win. The result has further keys if one of them may.
fn merged<'a>(layers: &[Value<'a>], make: ValueBuilder<'a>) -> Value<'a> {
    let (mut entries, mut is_complete) = (Vec::new(), true);
    for &layer in layers {
        let (own, is_whole) = tfsight_json::shape::entries(layer);
        if !is_whole {
            entries
                .iter_mut()
                .for_each(|it: &mut tfsight_analysis::Entry| it.value = make.present(Type::String));
        }
        entries.extend(own.iter().filter(|entry| !entry.value.is_null()));
        is_complete &= is_whole;
    }
    let open = || {
        make.unknown_kind(
            Type::Map(&Type::String),
            true,
            Shape::Open(make.entries(entries.clone())),
        )
    };
    let whole = if is_complete { make.map(entries.clone()) } else { make.plain(open()) };
    make.pass(whole, layers.iter().map(|layer| layer.own_marks()).collect())
}
