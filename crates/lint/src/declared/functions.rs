//! The functions that rules have beside Terraform's. One that gives nothing is unknown.

use std::net::IpAddr;
use std::ops::RangeInclusive;

use ipnet::IpNet;
use tfsight_analysis::query::sketch::{ANY, NAME, sketch};
use tfsight_analysis::query::text::text_of;
use tfsight_analysis::{Op, Origin, Value, ValueBuilder, functions, known_text};
use tfsight_json::content::{is_complete, outline};
use tfsight_json::text::UNKNOWN;
use tfsight_providers::{Constraints, Version};

use super::policy;

pub struct Function {
    pub name: &'static str,
    pub arity: RangeInclusive<usize>,
    pub body: for<'a> fn(&[Value<'a>], ValueBuilder<'a>) -> Option<Value<'a>>,
}

macro_rules! functions {
    ($($name:ident($arity:expr) = $body:expr;)*) => {
        &[$(Function { name: stringify!($name), arity: $arity, body: $body }),*]
    };
}

pub const FUNCTIONS: &[Function] = functions! {
    among(2..=2) = |it, make| Some(make.bool(any_pair(it, &|a, b| Some(a.eq_ignore_ascii_case(b)), make)?));
    anywhere(1..=1) = |it, make| Some(make.bool(any(it[0], &|text| Some(is_anywhere(text)))?));
    between(3..=3) = |it, make| Some(make.bool((number(it[1])?..=number(it[2])?).contains(&number(it[0])?)));
    cidraligned(1..=1) = |it, make| network(it[0]).map(|net| make.bool(net == net.trunc()));
    cidrlength(1..=1) = |it, make| Some(make.number(network(it[0])?.prefix_len().into()));
    cidroverlaps(2..=2) = |it, make| {
        let (a, b) = (network(it[0])?, network(it[1])?);
        Some(make.bool(a.contains(&b) || b.contains(&a)))
    };
    cidrpublic(1..=1) = |it, make| Some(make.bool(is_public(network(it[0])?)));
    isset(1..=1) = |it, make| Some(make.bool(is_set(it[0])?));
    like(2..=2) = |it, make| Some(make.bool(any_pair(it, &fits_pattern, make)?));
    longer(2..=2) = |it, make| {
        let text = text(it[0], make)?;
        let known = text.chars().filter(|it| *it != UNKNOWN).count();
        let least = if is_complete(text) { known } else { known.max(text_of(it[0]).least_length()) };
        let is_longer = least as f64 > number(it[1])?;
        (is_longer || is_complete(text)).then(|| make.bool(is_longer))
    };
    matches(2..=2) = |it, make| {
        let (text, pattern) = (text(it[0], make)?, functions::compiled_pattern(it[1].as_str()?)?);
        match is_complete(text) {
            true => Some(make.bool(pattern.is_match(text))),
            false => pattern.find_iter(text).any(|it| is_complete(it.as_str())).then(|| make.bool(true)),
        }
    };
    portsinclude(2..=2) = |it, make| {
        let wanted: Vec<_> = it[1].parts().chain([it[1]]).filter_map(number).collect();
        Some(make.bool(any(it[0], &|ports| includes_port(ports, &wanted))?))
    };
    reference(1..=1) = |it, make| {
        let (instance, attribute) = it[0].referents().last()?;
        Some(make.str(make.format(format_args!("{}.{attribute}", instance.type_name()))))
    };
    // The scope answers these four.
    document(1..=1) = |_, _| None;
    referrers(3..=3) = |_, _| None;
    target(1..=2) = |_, _| None;
    written(1..=1) = |_, _| None;
    statements(1..=1) = |it, make| policy::statements(it[0], make);
    versionin(2..=2) = |it, make| {
        let constraints = Constraints::parse(it[1].as_str()?).ok()?;
        Some(make.bool(constraints.allows(&leading_version(&known_text(it[0])?)?)))
    };
};

/// In a pattern, `*` stands for any text, `?` for one character and `{a,b}` for either.
pub fn is_like(text: &str, pattern: &str) -> bool {
    // In a glob, `*` stops at a slash.
    let flat = |text: &str| text.replace('/', "\u{1f}");
    match text.contains('/') {
        true => fast_glob::glob_match(flat(pattern), flat(text)),
        false => fast_glob::glob_match(pattern, text),
    }
}

fn fits_pattern(text: &str, pattern: &str) -> Option<bool> {
    // Only a `*` is sure to take in an unknown part.
    let fits = is_like(text, pattern) && (is_complete(text) || !pattern.contains('?'));
    (fits || is_complete(text)).then_some(fits)
}

/// A string with a mark for each unknown part, or a number as text.
fn text<'a>(value: Value<'a>, make: ValueBuilder<'a>) -> Option<&'a str> {
    match value.as_str() {
        None if value.is_known() => Some(make.arena.alloc_str(&known_text(value)?)),
        None if value.alternatives().count() > 1 => None,
        None if matches!(
            value.written().origin(),
            Origin::Call { op: Op::Lower | Op::Upper | Op::Replace, .. }
        ) =>
        {
            let text = sketch(value).replace([ANY, NAME], UNKNOWN.encode_utf8(&mut [0; 4]));
            Some(make.arena.alloc_str(&text))
        }
        _ => Some(outline(value, make)),
    }
}

fn number(value: Value<'_>) -> Option<f64> {
    value.as_number().or_else(|| value.as_str()?.parse().ok())
}

/// True if one answer is, and false if all are.
fn some(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut verdict = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            None => verdict = None,
            Some(false) => {}
        }
    }
    verdict
}

/// Asks of a value, or of each member of a list. Null has no members.
fn any_member<'a>(value: Value<'a>, test: &dyn Fn(Value<'a>) -> Option<bool>) -> Option<bool> {
    // A set with an unknown member is unknown, but its other members are in it all the same.
    let (members, is_whole) =
        match (value.as_sequence(), value.result_of(tfsight_analysis::Op::ToSet)) {
            _ if value.is_null() => return Some(false),
            (Some(members), _) => (members, true),
            (None, Some(members)) if !value.is_known() => (members, false),
            _ => return test(value),
        };
    some(members.iter().map(|member| any_member(*member, test))).filter(|it| *it || is_whole)
}

fn any(value: Value<'_>, test: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    any_member(value, &|member| test(&known_text(member)?))
}

fn any_pair<'a>(
    arguments: &[Value<'a>],
    test: &dyn Fn(&str, &str) -> Option<bool>,
    make: ValueBuilder<'a>,
) -> Option<bool> {
    any_member(arguments[0], &|member| {
        let text = text(member, make)?;
        any(arguments[1], &|other| test(text, other).filter(|it| *it || is_complete(text)))
    })
}

/// Providers read `""`, `0`, `false` and an empty collection as they do null.
fn is_set(value: Value<'_>) -> Option<bool> {
    if value.is_known() {
        let is_zero = value.as_str() == Some("")
            || value.as_number() == Some(0.0)
            || value.as_bool() == Some(false);
        return Some(!(value.is_null() || is_zero || value.length() == Some(0)));
    }
    if value.alternatives().count() > 1 {
        let mut answers = value.alternatives().map(is_set);
        let first = answers.next()??;
        return answers.all(|answer| answer == Some(first)).then_some(first);
    }
    let is_identifier =
        |(_, name): (_, &str)| matches!(name, "id" | "arn" | "name" | "self_link" | "result");
    (!value.known_prefix().is_empty() || value.referents().last().is_some_and(is_identifier))
        .then_some(true)
}

/// A range, or one address.
fn network(value: Value<'_>) -> Option<IpNet> {
    let text = value.as_str()?;
    text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from))
}

fn is_anywhere(text: &str) -> bool {
    ["*", "internet", "any", "/0", "0.0.0.0"].iter().any(|word| text.eq_ignore_ascii_case(word))
        || text.parse::<IpNet>().is_ok_and(|net| net.prefix_len() == 0)
}

fn is_public(net: IpNet) -> bool {
    const PRIVATE: [&str; 8] = [
        "10.0.0.0/8",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "100.64.0.0/10",
        "127.0.0.0/8",
        "169.254.0.0/16",
        "fc00::/7",
        "fe80::/10",
    ];
    !PRIVATE.iter().flat_map(|text| text.parse::<IpNet>()).any(|private| private.contains(&net))
}

/// `22`, `20-25`, `*`, or several of them with commas.
fn includes_port(ports: &str, wanted: &[f64]) -> Option<bool> {
    some(ports.split(',').map(|range| {
        let range = if range.trim() == "*" { "0-65535" } else { range };
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let range = first.trim().parse::<f64>().ok()?..=last.trim().parse().ok()?;
        Some(wanted.iter().any(|port| range.contains(port)))
    }))
}

/// The first numbers in `8.0.mysql_aurora.3` or `v1.2.0`.
fn leading_version(text: &str) -> Option<Version> {
    let parts = text.strip_prefix('v').unwrap_or(text).split(['.', '-', '+']);
    let mut numbers = parts.map_while(|part| part.parse().ok());
    Some(Version::new(numbers.next()?, numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)))
}
