//! Resources, data sources and ephemeral resources.

use std::cell::Cell;

use tfsight_providers::Pack;
use tfsight_syntax::NameFilter;

use super::repetition::{Copies, any_key, gather};
use super::{Env, Evaluator};
use crate::{
    BlockSchema, Declaration, DeclarationKind, Expansion, Fingerprint, Instance, Key, Presence,
    Repetition, Scenario, Scope, Value, ValueBuilder, is_meta_argument, is_meta_block,
    provider_name,
};

/// A resource's schema, and the pack that its nearest form is from.
pub type Schema<'a> = (Option<&'a Pack>, BlockSchema<'a>);

/// What the instances of one resource have in common.
#[derive(Clone, Copy)]
struct Resource<'a> {
    scope: &'a Scope<'a>,
    declaration: &'a Declaration,
    repetition: Option<Repetition<'a>>,
    pack: Option<&'a Pack>,
    schema: BlockSchema<'a>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn resource(
        &mut self,
        scope: &'a Scope<'a>,
        declaration: &'a Declaration,
    ) -> &'a Expansion<'a> {
        let make = self.make(declaration.header());
        let Copies { repetition, keys, presence } =
            self.copies(declaration, &Env::inside(scope, declaration));
        let (pack, schema) = self.schema(scope, declaration);
        let resource = Resource { scope, declaration, repetition, pack, schema };
        let mut previous = None;
        let instances = make.slice(
            keys.iter()
                .map(|key| *previous.insert(self.instance(resource, *key, presence, previous))),
        );
        if let Some(repetition) = repetition
            && keys.is_empty()
            && scope.caller.is_none()
            && scope.scenario == Scenario::Open
        {
            let dormant = self.instance(
                resource,
                any_key(repetition, make),
                presence.provided(repetition.value),
                None,
            );
            self.dormant.push(dormant);
        }
        self.arena.alloc(Expansion {
            scope,
            declaration,
            repetition,
            keys,
            presence,
            instances,
            callee: None,
            scopes: &[],
            unfollowed: &[],
            whole: Cell::new(None),
        })
    }

    fn schema(&mut self, scope: &Scope<'a>, declaration: &Declaration) -> Schema<'a> {
        if let Some(&known) = self.schemas.get(&declaration.identity()) {
            return known;
        }
        let selection = (self.world().select)(scope.module, provider_name(declaration));
        let schema_in =
            |pack: &'a Pack| pack.schema(declaration.schema_kind()?, &declaration.type_name);
        // A type that the nearest pack lacks may be in another.
        let mut candidates =
            selection.nearest.into_iter().chain(selection.all.iter().rev().copied());
        let (pack, nearest) = candidates.find_map(|pack| Some((pack, schema_in(pack)?))).unzip();
        let oldest = selection.allowed.iter().copied().find_map(schema_in);
        *self
            .schemas
            .entry(declaration.identity())
            .or_insert((pack, BlockSchema { nearest, oldest }))
    }

    fn instance(
        &mut self,
        resource: Resource<'a>,
        key: Key<'a>,
        presence: Presence,
        previous: Option<&'a Instance<'a>>,
    ) -> &'a Instance<'a> {
        let Resource { scope, declaration, repetition, pack, schema } = resource;
        let env = Env::inside(scope, declaration).for_instance(key, presence);
        let is_meta = |name: &str| is_meta_argument(declaration.kind, name) || is_meta_block(name);
        let body = self.body(&declaration.block, schema, &is_meta, &env);
        self.check_stored(declaration.kind, body, &env);

        let checks =
            declaration.block.blocks_of("lifecycle").flat_map(|lifecycle| &lifecycle.blocks);
        let conditions: Vec<_> = checks
            .filter(|block| block.kind.ends_with("condition"))
            .filter_map(|block| self.condition(block, None, &env))
            .collect();
        let is_lookup = declaration.kind == DeclarationKind::Data && !declaration.is_in_check;
        let deferral = if is_lookup {
            self.deferral(scope, declaration, self.arena.alloc(body), &conditions)
        } else {
            None
        };
        let fingerprint =
            Fingerprint::of((scope.fingerprint, declaration.address(), key.known_fingerprint()));
        let earlier = self.last_plan.get(&fingerprint).copied().or(previous);
        let changed = earlier.map_or(NameFilter::ALL, |it| body.changed_since(&it.body));
        let instance = &*self.arena.alloc(Instance {
            scope,
            declaration,
            repetition,
            key,
            body,
            pack,
            deferral,
            fingerprint,
            changed,
        });

        // Only a provisioner reads the connection.
        let blocks = &declaration.block.blocks;
        if !blocks.iter().any(|block| block.kind.text == "provisioner") {
            return instance;
        }
        for block in
            blocks.iter().filter(|block| matches!(&*block.kind, "provisioner" | "connection"))
        {
            let env = env.bind(self.arena, "self", instance.value(self.make(block.header())));
            self.body(
                block,
                BlockSchema::default(),
                &|name| matches!(name, "when" | "on_failure"),
                &env,
            );
        }
        instance
    }
}

pub fn whole_resource<'a>(expansion: &'a Expansion<'a>, make: ValueBuilder<'a>) -> Value<'a> {
    let whole = expansion.whole.get().unwrap_or_else(|| {
        let make = make.at(expansion.declaration.header());
        gather(
            expansion,
            make.slice(expansion.instances.iter().map(|instance| instance.value(make))),
            make,
        )
    });
    expansion.whole.set(Some(whole));
    whole
}
