//! Finds two acceptable values for each argument, to plan a change from one to the other.

use anyhow::Result;
use smol_str::SmolStr;
use tfsight_providers::{Item, Type};

use super::{
    complaint::{self, Limit},
    interview::{Interview, Verdicts},
    outline::{Id, Slot},
};
use crate::value::{Object, Value};

pub const ARN: &str = "arn:aws:iam::123456789012:role/alpha";
/// The text of arguments that take any.
pub const WORDS: [&str; 2] = ["alpha", "bravo"];
const JSON: [&str; 2] = [r#"{"alpha":"one"}"#, r#"{"bravo":"two"}"#];
const POLICY: [&str; 2] = [
    r#"{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}"#,
    r#"{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Action":"s3:PutObject","Resource":"*"}]}"#,
];
const DURATIONS: [&str; 2] = ["600s", "1200s"];

/// Formats, each with the words by which a complaint asks for it.
const FORMATS: [(&[&str], [&str; 2]); 14] = [
    (&["json"], JSON),
    (&["arn"], [ARN, "arn:aws:iam::123456789012:role/bravo"]),
    (
        &["uuid", "guid"],
        ["11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"],
    ),
    (&["cidr"], ["10.1.0.0/16", "10.2.0.0/16"]),
    (&["cidr"], ["2001:db8:1::/56", "2001:db8:2::/56"]),
    (&["ip"], ["10.0.0.1", "10.0.0.2"]),
    (&["rfc3339", "time", "date"], ["2031-01-01T00:00:00Z", "2032-01-01T00:00:00Z"]),
    (&["url", "uri", "http"], ["https://alpha.invalid/a", "https://bravo.invalid/b"]),
    (&["8601", "duration"], ["PT5M", "PT10M"]),
    (&["duration"], DURATIONS),
    (&["account"], ["123456789012", "210987654321"]),
    (&["permission"], ["0644", "0600"]),
    (&["bool"], ["true", "false"]),
    (&["int", "float", "number", "quantit", "pars"], ["1", "2"]),
];

/// Values to start from, by type and name alone.
pub fn guess(item: Item<'_>, path: &str) -> [Value; 2] {
    let texts = match item.name().as_str() {
        _ if path.starts_with("timeouts.") => DURATIONS,
        "region" => ["us-east-1", "us-west-2"],
        "availability_zone" => ["us-east-1a", "us-east-1b"],
        "zone" => ["us-central1-a", "us-central1-b"],
        _ => WORDS,
    };
    [0, 1].map(|side| match item {
        Item::Attribute(attribute) if attribute.members.is_none() => {
            of_type(&attribute.ty, side, texts[side])
        }
        _ => Value::Bodies(vec![Object::new()]),
    })
}

fn of_type(ty: &Type, side: usize, text: &str) -> Value {
    let inner = |ty| of_type(ty, side, text);
    match ty {
        Type::Any | Type::String => Value::text(text),
        // The first is never a zero value, which the older SDK cannot tell from none.
        Type::Number => Value::Number(side as f64 + 1.0),
        Type::Bool => Value::Bool(side == 0),
        Type::List(element) | Type::Set(element) => Value::List(vec![inner(element)]),
        Type::Map(element) => Value::Map([("key".into(), inner(element))].into()),
        Type::Tuple(types) => Value::List(types.iter().map(inner).collect()),
        Type::Object(fields) => {
            Value::Map(fields.iter().map(|(name, ty)| (name.clone(), inner(ty))).collect())
        }
    }
}

/// Every member of the slot's enumeration, but for the zero values.
pub fn members(slot: &Slot<'_>) -> Vec<Value> {
    let values = slot.validation.enumeration.iter().flat_map(|enumeration| &enumeration.values);
    let value = |text: &SmolStr| match slot.scalar() {
        Some(Type::Number) => text.parse().ok().map(Value::Number),
        _ => Some(Value::text(text)),
    };
    values
        .filter(|text| !matches!(text.as_str(), "" | "0"))
        .filter_map(value)
        .map(|value| slot.wrap(value))
        .collect()
}

/// The example that Azure's complaints about a malformed id give.
fn example_id(complaint: &str) -> Option<&str> {
    complaint
        .lines()
        .find_map(|line| line.strip_prefix("> ").filter(|example| example.starts_with('/')))
}

/// The format that a complaint seems to ask for.
fn format_named_in(complaint: &str) -> Option<[&'static str; 2]> {
    let words = complaint::paths_in(&complaint.to_lowercase());
    let (_, texts) = FORMATS
        .iter()
        .find(|(clues, _)| words.iter().any(|word| clues.contains(&word.as_str())))?;
    Some(*texts)
}

pub fn asked_for(complaint: &str) -> Option<Value> {
    match complaint::limit(complaint) {
        Some(Limit::OneOf { values, .. }) => values.first().map(Value::text),
        _ => {
            example_id(complaint).or_else(|| Some(format_named_in(complaint)?[0])).map(Value::text)
        }
    }
}

pub fn learn(interview: &mut Interview<'_, '_>, junk: &Verdicts) -> Result<()> {
    let mut unsettled: Vec<(Id, String)> = Vec::new();
    for (&id, complaints) in junk.iter().filter(|(_, complaints)| !complaints.is_empty()) {
        let slot = &mut interview.outline.slots[id];
        match from_limits(slot, complaints) {
            Some(samples) => slot.samples = samples,
            None if slot.scalar() == Some(&Type::String) => {
                unsettled.push((id, complaints.concat().to_lowercase()))
            }
            None => {}
        }
    }
    for (clues, texts) in FORMATS {
        let hopeful = unsettled
            .iter()
            .filter(|(_, complaints)| clues.iter().any(|clue| complaints.contains(clue)));
        let verdicts =
            interview.ask_each(hopeful.map(|(id, _)| *id), |_| Some(Value::text(texts[0])))?;
        for (&id, _) in verdicts.iter().filter(|(_, complaints)| complaints.is_empty()) {
            let slot = &mut interview.outline.slots[id];
            slot.samples = texts.map(|text| slot.wrap(Value::text(text)));
            unsettled.retain(|(other, _)| *other != id);
        }
    }
    // A plan checks only the general form, such as that of an ARN.
    for (id, complaints) in unsettled {
        let slot = &mut interview.outline.slots[id];
        if let Some(texts) = complaints
            .lines()
            .next()
            .filter(|summary| summary.ends_with(" value"))
            .and_then(format_named_in)
        {
            slot.samples = texts.map(|text| slot.wrap(Value::text(text)));
        }
    }
    Ok(())
}

fn from_limits(slot: &Slot<'_>, complaints: &[String]) -> Option<[Value; 2]> {
    let pair = |texts: [&str; 2]| Some(texts.map(|text| slot.wrap(Value::text(text))));
    match (&members(slot)[..], slot.validation.range) {
        ([only], _) => Some([only.clone(), Value::Unknown]),
        ([first, .., last], _) => Some([first.clone(), last.clone()]),
        (_, Some(range)) => {
            let first =
                range.min.map_or(1.0, |min| min.max(1.0)).min(range.max.unwrap_or(f64::MAX));
            let second = if range.allows(first + 1.0) {
                first + 1.0
            } else {
                range.min.unwrap_or(first - 1.0)
            };
            Some([first, second].map(|number| slot.wrap(Value::Number(number))))
        }
        _ if slot.scalar() != Some(&Type::String) => None,
        _ if slot.validation.json => pair(if slot.path.contains("policy") { POLICY } else { JSON }),
        _ => complaints.iter().find_map(|text| match complaint::limit(text) {
            // An enumeration that is not certain enough to be kept still has good samples.
            Some(Limit::OneOf { values, .. }) => {
                let mut values = values.iter().filter(|value| !value.is_empty());
                pair([values.next()?, values.next_back()?])
            }
            _ => example_id(text).and_then(|example| pair([example, &format!("{example}2")])),
        }),
    }
}
