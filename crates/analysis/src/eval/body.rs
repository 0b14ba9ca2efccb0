//! The arguments and nested blocks of a resource, with `dynamic` blocks expanded.

use tfsight_providers::{self as providers, Nesting};
use tfsight_syntax::{Block, Span};

use super::for_expr::check_iterable;
use super::{Env, Evaluator};
use crate::{Argument, BlockSchema, Body, Marks, Presence, Type, Value, iterator_name};

impl<'a> Evaluator<'a> {
    /// `is_meta` names the arguments and blocks to leave out.
    pub(super) fn body(
        &mut self,
        block: &'a Block,
        schema: BlockSchema<'a>,
        is_meta: &dyn Fn(&str) -> bool,
        env: &Env<'a>,
    ) -> Body<'a> {
        let make = self.make(block.header());
        let mut arguments =
            bumpalo::collections::Vec::with_capacity_in(block.attributes.len(), self.arena);
        let mut blocks = Vec::new();
        for attribute in block.attributes.iter().filter(|attribute| !is_meta(&attribute.name)) {
            let (name, value) = (&*attribute.name, self.value(&attribute.value, env));
            let argument = self.fitted(name, attribute.span(), value, schema);
            if block.is_json && is_block(schema, name) {
                self.blocks_from_value(argument, schema, env.presence, &mut blocks);
            } else {
                arguments.push(argument);
            }
        }
        for nested in block.blocks.iter().filter(|nested| !is_meta(&nested.kind)) {
            match &*nested.kind {
                "dynamic" => _ = self.dynamic(nested, schema, env, &mut blocks),
                name => blocks.push(self.body(nested, schema.nested(name), &|_| false, env)),
            }
        }
        Body::new(
            &block.kind,
            make.span,
            arguments.into_bump_slice(),
            make.slice(blocks),
            env.presence,
            schema,
        )
    }

    fn fitted(
        &self,
        name: &'a str,
        span: Span,
        value: Value<'a>,
        block: BlockSchema<'a>,
    ) -> Argument<'a> {
        let schema = block.attribute(name);
        let ty = match schema.map(|attribute| &attribute.ty) {
            Some(providers::Type::String) => Type::String,
            Some(providers::Type::Number) => Type::Number,
            Some(providers::Type::Bool) => Type::Bool,
            _ => Type::Any,
        };
        Argument {
            name,
            span,
            schema,
            value: self.make(value.span()).convert(value, ty).unwrap_or(value),
        }
    }

    fn dynamic(
        &mut self,
        block: &'a Block,
        outer: BlockSchema<'a>,
        env: &Env<'a>,
        blocks: &mut Vec<Body<'a>>,
    ) -> Option<()> {
        let (name, for_each, content) =
            (block.label(0)?, block.expr("for_each")?, block.blocks_of("content").next()?);
        let make = self.make(for_each.span);
        // Terraform evaluates the collection even inside an undecided `dynamic` block.
        let mut outermost = *env;
        outermost.is_in_branch = false;
        let mut collection = self.value(for_each, &outermost);
        if let Err(failure) = check_iterable(collection, make) {
            _ = self.recover(failure, &outermost);
            collection = make.unknown(Type::Any);
        }
        let spread = self.spread(collection);
        // Terraform reads the content only for the elements that there are.
        let mut inner = if collection.is_known() { env.given(collection) } else { env.in_branch() };
        inner.presence = spread.presence(collection, env.presence);
        for &(key, value) in spread.rounds(collection, make) {
            let iterator = make.object([make.entry("key", key), make.entry("value", value)]);
            let iterator = make.pass(iterator, Marks::SUPPLIED);
            let body = self.body(
                content,
                outer.nested(name),
                &|_| false,
                &inner.bind(self.arena, iterator_name(block), iterator),
            );
            let marks = body.marks | collection.own_marks();
            blocks.push(Body {
                name,
                header: block.header(),
                generator: Some(collection),
                marks,
                ..body
            });
        }
        Some(())
    }

    /// JSON syntax writes nested blocks as objects, or as arrays of them.
    fn blocks_from_value(
        &self,
        written: Argument<'a>,
        outer: BlockSchema<'a>,
        presence: Presence,
        blocks: &mut Vec<Body<'a>>,
    ) {
        let make = self.make(written.span);
        let schema = outer.nested(written.name);
        let items = written.value.as_sequence().unwrap_or(std::slice::from_ref(&written.value));
        for entries in items.iter().filter_map(|item| item.as_mapping()) {
            let (mut arguments, mut nested) = (Vec::new(), Vec::new());
            for entry in entries.iter().filter(|entry| !matches!(entry.key, "//" | "dynamic")) {
                let argument = self.fitted(entry.key, entry.span, entry.value, schema);
                if is_block(schema, entry.key) {
                    self.blocks_from_value(argument, schema, presence, &mut nested);
                } else {
                    arguments.push(argument);
                }
            }
            blocks.push(Body::new(
                written.name,
                written.name_span(),
                make.slice(arguments),
                make.slice(nested),
                presence,
                schema,
            ));
        }
    }
}

fn is_block(schema: BlockSchema<'_>, name: &str) -> bool {
    schema
        .nearest
        .and_then(|block| block.block(name))
        .is_some_and(|nested| nested.nesting != Nesting::Map)
}
