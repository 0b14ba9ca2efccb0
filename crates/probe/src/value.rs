//! Configurations and states, and their MessagePack form.

use std::collections::BTreeMap;

use rmpv::Value as Packed;
use smol_str::SmolStr;
use tfsight_providers::{Block, Item, Nesting, Type};

/// Null members are left out.
pub type Object = BTreeMap<SmolStr, Value>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Unknown,
    Bool(bool),
    Number(f64),
    String(SmolStr),
    List(Vec<Value>),
    Map(Object),
    /// Nested blocks, or the objects of an argument with members, however they nest.
    Bodies(Vec<Object>),
}

impl Value {
    pub fn text(text: impl AsRef<str>) -> Value {
        Value::String(SmolStr::new(text))
    }

    pub fn bodies(&self) -> &[Object] {
        if let Value::Bodies(bodies) = self { bodies } else { &[] }
    }

    pub fn is_known(&self) -> bool {
        match self {
            Value::Unknown => false,
            Value::List(items) => items.iter().all(Value::is_known),
            Value::Map(members) => members.values().all(Value::is_known),
            _ => true,
        }
    }

    /// A string, number or bool as Terraform would convert it to a string.
    pub fn to_text(&self) -> Option<SmolStr> {
        match self {
            Value::Bool(value) => Some(value.to_string().into()),
            Value::Number(value) => Some(value.to_string().into()),
            Value::String(value) => Some(value.clone()),
            _ => None,
        }
    }
}

pub fn nesting(item: Item<'_>) -> Option<Nesting> {
    match item {
        Item::Attribute(attribute) => attribute.members.as_ref().map(|members| members.nesting),
        Item::Block(nested) => Some(nested.nesting),
    }
}

/// What Terraform proposes to a provider: the configuration, with computed values carried over from the state.
pub fn propose(schema: &Block, prior: Option<&Object>, config: &Object) -> Object {
    let propose_item = |item: Item<'_>| {
        let before = prior.and_then(|prior| prior.get(item.name()));
        match (item, config.get(item.name()), item.body()) {
            (Item::Attribute(attribute), _, _) if attribute.write_only => None,
            (Item::Attribute(attribute), None, _) if attribute.computed => before.cloned(),
            (_, Some(Value::Bodies(bodies)), Some(body)) => {
                let before = before.map_or(&[][..], Value::bodies);
                Some(Value::Bodies(
                    bodies
                        .iter()
                        .enumerate()
                        .map(|(i, one)| propose(body, before.get(i), one))
                        .collect(),
                ))
            }
            (_, value, _) => value.cloned(),
        }
    };
    schema.items().filter_map(|item| Some((item.name().clone(), propose_item(item)?))).collect()
}

pub fn encode(schema: &Block, object: Option<&Object>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let packed = object.map_or(Packed::Nil, |object| pack_body(schema, object));
    rmpv::encode::write_value(&mut bytes, &packed).expect("a vector takes every write");
    bytes
}

fn pack_body(schema: &Block, object: &Object) -> Packed {
    let entry = |item: Item<'_>| {
        (
            item.name().as_str().into(),
            pack_item(item, object.get(item.name()).unwrap_or(&Value::Null)),
        )
    };
    Packed::Map(schema.items().map(entry).collect())
}

fn pack_item(item: Item<'_>, value: &Value) -> Packed {
    let (body, nesting) = match (item, value, item.body().zip(nesting(item))) {
        (Item::Attribute(attribute), Value::Null | Value::Unknown, _)
        | (Item::Attribute(attribute), _, None) => {
            return pack(&attribute.ty, value);
        }
        (Item::Block(_), Value::Unknown, _) | (_, _, None) => return pack(&Type::Any, value),
        (_, _, Some(shape)) => shape,
    };
    let mut bodies = value.bodies().iter().map(|object| pack_body(body, object));
    match nesting {
        Nesting::Single => bodies.next().unwrap_or(Packed::Nil),
        Nesting::Group => bodies.next().unwrap_or_else(|| pack_body(body, &Object::new())),
        Nesting::List | Nesting::Set => Packed::Array(bodies.collect()),
        Nesting::Map => Packed::Map(
            bodies.enumerate().map(|(i, body)| (format!("key{i}").into(), body)).collect(),
        ),
    }
}

fn pack(ty: &Type, value: &Value) -> Packed {
    let element = ty.element().unwrap_or(&Type::Any);
    match (ty, value) {
        (_, Value::Unknown) => Packed::Ext(0, vec![0]),
        (Type::Any, Value::String(text)) => {
            Packed::Array(vec![br#""string""#[..].into(), text.as_str().into()])
        }
        (_, Value::Null | Value::Bodies(_)) | (Type::Any, _) => Packed::Nil,
        (_, Value::Bool(value)) => (*value).into(),
        (_, Value::Number(value)) if value.fract() == 0.0 => (*value as i64).into(),
        (_, Value::Number(value)) => (*value).into(),
        (_, Value::String(text)) => text.as_str().into(),
        (Type::Tuple(types), Value::List(items)) => {
            types.iter().zip(items).map(|(ty, item)| pack(ty, item)).collect()
        }
        (_, Value::List(items)) => items.iter().map(|item| pack(element, item)).collect(),
        (Type::Object(fields), Value::Map(members)) => {
            let field = |(name, ty): &(SmolStr, Type)| {
                (name.as_str().into(), pack(ty, members.get(name).unwrap_or(&Value::Null)))
            };
            Packed::Map(fields.iter().map(field).collect())
        }
        (_, Value::Map(members)) => Packed::Map(
            members
                .iter()
                .map(|(key, member)| (key.as_str().into(), pack(element, member)))
                .collect(),
        ),
    }
}

pub fn decode(schema: &Block, mut bytes: &[u8]) -> Option<Object> {
    unpack_body(schema, &rmpv::decode::read_value(&mut bytes).ok()?)
}

fn unpack_body(schema: &Block, packed: &Packed) -> Option<Object> {
    let entry = |(name, packed): &(Packed, Packed)| {
        let item = schema.item(name.as_str()?)?;
        let value = unpack_item(item, packed);
        let absent = value == Value::Null
            || matches!(item, Item::Block(_)) && value == Value::Bodies(Vec::new());
        (!absent).then(|| (item.name().clone(), value))
    };
    Some(packed.as_map()?.iter().filter_map(entry).collect())
}

fn unpack_item(item: Item<'_>, packed: &Packed) -> Value {
    let Some(body) = item.body() else {
        return match item {
            Item::Attribute(attribute) => unpack(&attribute.ty, packed),
            Item::Block(_) => Value::Null,
        };
    };
    let bodies: Vec<&Packed> = match packed {
        Packed::Array(items) => items.iter().collect(),
        Packed::Map(entries) if nesting(item) == Some(Nesting::Map) => {
            entries.iter().map(|(_, item)| item).collect()
        }
        Packed::Map(_) => vec![packed],
        _ => return unpack(&Type::Any, packed),
    };
    Value::Bodies(
        bodies.into_iter().map(|packed| unpack_body(body, packed).unwrap_or_default()).collect(),
    )
}

fn unpack(ty: &Type, packed: &Packed) -> Value {
    let inner = |packed| unpack(&Type::String, packed);
    match packed {
        Packed::Ext(..) => Value::Unknown,
        Packed::Boolean(value) => Value::Bool(*value),
        // Numbers that a float cannot hold come as text.
        Packed::String(text) if *ty == Type::Number => {
            text.as_str().and_then(|t| t.parse().ok()).map_or(Value::Null, Value::Number)
        }
        Packed::String(text) => Value::text(text.as_str().unwrap_or_default()),
        // A value of any type comes after its type.
        Packed::Array(pair) if matches!(pair[..], [Packed::Binary(_), _]) => inner(&pair[1]),
        Packed::Array(items) => Value::List(items.iter().map(inner).collect()),
        Packed::Map(entries) => Value::Map(
            entries
                .iter()
                .filter_map(|(key, item)| Some((key.as_str()?.into(), inner(item))))
                .collect(),
        ),
        _ => packed.as_f64().map_or(Value::Null, Value::Number),
    }
}
