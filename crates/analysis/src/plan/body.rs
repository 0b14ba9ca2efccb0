//! The evaluated arguments and nested blocks of a resource.

use std::fmt;
use std::ops::BitOr;

use tfsight_providers as providers;
use tfsight_syntax::{NameFilter, Span};

use super::Presence;
use crate::{Marks, Value};

/// Meta-arguments are left out, and `dynamic` blocks are expanded.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    /// The block's type; for a resource's own body, its keyword.
    pub name: &'a str,
    pub header: Span,
    pub arguments: &'a [Argument<'a>],
    pub blocks: &'a [Body<'a>],
    pub presence: Presence,
    /// The `for_each` of the `dynamic` block that made it.
    pub generator: Option<Value<'a>>,
    pub schema: BlockSchema<'a>,
    /// Of all the arguments and generators in it, however deep.
    pub marks: Marks,
}

#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub name: &'a str,
    /// From the name to the end of the value.
    pub span: Span,
    /// Converted to the schema's type where that is a string, number or bool.
    pub value: Value<'a>,
    /// In the nearest pack.
    pub schema: Option<&'a providers::Attribute>,
}

impl Argument<'_> {
    pub fn name_span(&self) -> Span {
        Span { end: self.span.end.min(self.span.start + self.name.len() as u32), ..self.span }
    }
}

/// A block's schema in the nearest pack, and in the oldest that the version may match.
#[derive(Clone, Copy, Default)]
pub struct BlockSchema<'a> {
    pub nearest: Option<&'a providers::Block>,
    /// None when no pack is of the major in use, so that types cannot be relied on.
    pub oldest: Option<&'a providers::Block>,
}

impl<'a> BlockSchema<'a> {
    pub fn attribute(self, name: &str) -> Option<&'a providers::Attribute> {
        self.nearest?.attribute(name)
    }

    pub fn nested(self, name: &str) -> Self {
        let inner = |block: Option<&'a providers::Block>| block?.item(name)?.body();
        Self { nearest: inner(self.nearest), oldest: inner(self.oldest) }
    }

    /// The type of one of its attributes, if every version that may be in use agrees on it.
    pub fn certain_type(self, attribute: &'a providers::Attribute) -> Option<&'a providers::Type> {
        let (nearest, oldest) = (self.nearest?, self.oldest?);
        let agrees = || oldest.attribute(&attribute.name).is_some_and(|old| old.ty == attribute.ty);
        (std::ptr::eq(nearest, oldest) || agrees()).then_some(&attribute.ty)
    }
}

impl<'a> Body<'a> {
    pub fn new(
        name: &'a str,
        header: Span,
        arguments: &'a [Argument<'a>],
        blocks: &'a [Body<'a>],
        presence: Presence,
        schema: BlockSchema<'a>,
    ) -> Self {
        let marks = arguments
            .iter()
            .map(|argument| argument.value.marks())
            .chain(blocks.iter().map(|block| block.marks))
            .collect();
        Self { name, header, arguments, blocks, presence, generator: None, schema, marks }
    }

    pub fn argument(&self, name: &str) -> Option<&'a Argument<'a>> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    /// An argument's value, unless it is absent or null.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.argument(name).map(|argument| argument.value).filter(|value| !value.is_null())
    }

    pub fn blocks_of<'n>(
        &self,
        name: &'n str,
    ) -> impl Iterator<Item = &'a Body<'a>> + Clone + use<'a, 'n> {
        self.blocks.iter().filter(move |block| block.name == name)
    }

    /// Visits this body, then the blocks inside each body for which `visit` says true.
    pub fn walk(&'a self, visit: &mut impl FnMut(&Path<'_, 'a>) -> bool) {
        Path { body: self, outer: None }.walk(visit);
    }

    /// Visits the arguments with these names, in this body and in the blocks with these names.
    pub fn for_each_named(
        &'a self,
        names: NameFilter,
        mut visit: impl FnMut(&Path<'_, 'a>, &'a Argument<'a>),
    ) {
        self.walk(&mut |path| {
            let is_named = path.is_within(names);
            let arguments = if is_named { path.body.arguments } else { &[] };
            arguments.iter().filter(|it| names.may_hold(it.name)).for_each(|it| visit(path, it));
            is_named
        });
    }

    /// The arguments, at any depth, that differ from another evaluation of the same block, and the
    /// blocks around them. All, if the two differ in their blocks or in when they exist.
    pub(crate) fn changed_since(&self, earlier: &Self) -> NameFilter {
        let outline = |it: &Self| (it.header, it.presence, it.arguments.len(), it.blocks.len());
        if outline(self) != outline(earlier) {
            return NameFilter::ALL;
        }
        let arguments = (self.arguments.iter().zip(earlier.arguments))
            .filter(|(a, b)| a.value.marks() != b.value.marks() || !a.value.is_same_as(b.value))
            .map(|(argument, _)| NameFilter::of(argument.name));
        let blocks = self.blocks.iter().zip(earlier.blocks).map(|(block, earlier)| {
            match block.changed_since(earlier) {
                NameFilter::NONE => NameFilter::NONE,
                inner => inner | NameFilter::of(block.name),
            }
        });
        arguments.chain(blocks).fold(NameFilter::NONE, BitOr::bitor)
    }

    /// Visits each argument at a dotted path without indexes, such as `os_disk.name`.
    pub fn for_each_at(
        &'a self,
        dotted: &str,
        mut visit: impl FnMut(&Path<'_, 'a>, &'a Argument<'a>),
    ) {
        Path { body: self, outer: None }.descend(dotted, &mut visit);
    }

    /// The first argument at a dotted path, unless it is absent or null.
    pub fn first_at(&self, dotted: &str) -> Option<&'a Argument<'a>> {
        match first_name(dotted) {
            (name, Some(rest)) => self.blocks_of(name).find_map(|body| body.first_at(rest)),
            (name, None) => self.argument(name).filter(|argument| !argument.value.is_null()),
        }
    }

    /// Visits each argument, at any depth, that has one of `marks`.
    pub fn for_each_marked(
        &'a self,
        marks: Marks,
        mut visit: impl FnMut(&Path<'_, 'a>, &'a Argument<'a>),
    ) {
        self.walk(&mut |path| {
            let is_marked = path.body.marks.intersects(marks);
            let arguments = if is_marked { path.body.arguments } else { &[] };
            arguments
                .iter()
                .filter(|argument| argument.value.has(marks))
                .for_each(|argument| visit(path, argument));
            is_marked
        });
    }
}

/// A body with the blocks around it. Displays as the prefix of a dotted path, such as `os_disk.`.
pub struct Path<'p, 'a> {
    pub body: &'a Body<'a>,
    pub outer: Option<&'p Path<'p, 'a>>,
}

impl<'a> Path<'_, 'a> {
    fn walk(&self, visit: &mut impl FnMut(&Path<'_, 'a>) -> bool) {
        if visit(self) {
            self.body.blocks.iter().for_each(|body| Path { body, outer: Some(self) }.walk(visit));
        }
    }

    fn descend(&self, dotted: &str, visit: &mut impl FnMut(&Path<'_, 'a>, &'a Argument<'a>)) {
        match first_name(dotted) {
            (name, Some(rest)) => self
                .body
                .blocks_of(name)
                .for_each(|body| Path { body, outer: Some(self) }.descend(rest, visit)),
            (name, None) => {
                self.body.argument(name).into_iter().for_each(|argument| visit(self, argument))
            }
        }
    }

    /// Whether it is the outermost body, or a block with one of these names.
    pub fn is_within(&self, names: NameFilter) -> bool {
        self.outer.is_none() || names.may_hold(self.body.name)
    }

    /// The nested blocks that lead here, outermost first, each with its position among those of its type.
    pub fn blocks(&self) -> Vec<(&'a Body<'a>, usize)> {
        let Some(outer) = self.outer else { return Vec::new() };
        let position = outer
            .body
            .blocks_of(self.body.name)
            .take_while(|body| !std::ptr::eq(*body, self.body))
            .count();
        let mut blocks = outer.blocks();
        blocks.push((self.body, position));
        blocks
    }
}

/// The first name of a dotted path, and the rest. Names are too short for `split_once` to pay.
pub fn first_name(dotted: &str) -> (&str, Option<&str>) {
    let dot = dotted.bytes().position(|byte| byte == b'.');
    dot.map_or((dotted, None), |dot| (&dotted[..dot], Some(&dotted[dot + 1..])))
}

impl fmt::Display for Path<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outer.map_or(Ok(()), |outer| write!(formatter, "{outer}{}.", self.body.name))
    }
}
