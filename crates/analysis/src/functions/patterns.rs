//! Regular expressions.

use std::cell::RefCell;
use std::rc::Rc;

use regex_lite::{Captures, Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::{Call, strings};
use crate::{MAX_STRING_BYTES, Outcome, Type, Value};

const MAX_CACHED_PATTERNS: usize = 512;
const MAX_COMPILED_BYTES: usize = 1 << 18;
/// A search costs up to the length of the pattern times that of the text.
const MAX_SEARCH_COST: usize = 1 << 24;
/// Each further match may search all the remaining text again.
const MAX_MATCHES: usize = 1 << 12;

thread_local! {
    static COMPILED: RefCell<FxHashMap<Box<str>, Option<Rc<Regex>>>> = RefCell::default();
}

/// Nothing if Go might treat the pattern, or this text, differently.
fn compile(pattern: &str, text: &str) -> Option<Rc<Regex>> {
    let folds_unicode = pattern.contains("(?i") && !(text.is_ascii() && pattern.is_ascii());
    if folds_unicode || pattern.len().saturating_mul(text.len()) > MAX_SEARCH_COST {
        return None;
    }
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(regex) = compiled.get(pattern) {
            return regex.clone();
        }
        if compiled.len() == MAX_CACHED_PATTERNS {
            compiled.clear();
        }
        let is_portable = ![r"\<", r"\>", r"\b{"].iter().any(|escape| pattern.contains(escape));
        let regex = RegexBuilder::new(pattern).size_limit(MAX_COMPILED_BYTES).build();
        let regex = regex.ok().filter(|_| is_portable).map(Rc::new);
        compiled.insert(pattern.into(), regex.clone());
        regex
    })
}

/// The pattern of `regex` or `regexall`, and the type of one match.
fn pattern_argument<'a>(call: &Call<'a, '_>) -> Outcome<'a, Option<(Rc<Regex>, Type<'a>)>> {
    let Some(regex) = call.arguments[0].as_str().and_then(|pattern| compile(pattern, call.text(1)))
    else {
        return Ok(None);
    };
    let ty = match (regex.captures_len() - 1, regex.capture_names().flatten().count()) {
        (0, _) => Type::String,
        (_, 0) => Type::List(&Type::String),
        (groups, named) if groups == named => Type::Map(&Type::String),
        _ => return call.refuse(0, "must not mix named and unnamed groups"),
    };
    Ok(Some((regex, ty)))
}

fn one_match<'a>(
    call: &Call<'a, '_>,
    regex: &Regex,
    ty: Type<'a>,
    captures: &Captures<'a>,
) -> Value<'a> {
    let make = call.make;
    let group = |index| captures.get(index).map_or_else(|| make.null(), |it| make.str(it.as_str()));
    match ty {
        Type::String => group(0),
        Type::List(_) => make.tuple((1..captures.len()).map(group)),
        _ => make.object(regex.capture_names().enumerate().filter_map(|(index, name)| {
            Some(make.entry(make.arena.alloc_str(name?), group(index)))
        })),
    }
}

pub fn regex<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let Some((regex, ty)) = pattern_argument(call)? else { return call.unknown() };
    match call.arguments[1].as_str().map(|text| regex.captures(text)) {
        Some(Some(captures)) => Ok(one_match(call, &regex, ty, &captures)),
        Some(None) => call.refuse(0, "matches no part of the string"),
        None => Ok(call.make.present(ty)),
    }
}

pub fn regexall<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let Some((regex, ty)) = pattern_argument(call)? else { return call.unknown() };
    match call.arguments[1].as_str().and_then(|text| all_matches(&regex, text)) {
        Some(matches) => {
            Ok(call.make.list(matches.iter().map(|it| one_match(call, &regex, ty, it))))
        }
        None => Ok(call.make.present(call.make.list_of(ty))),
    }
}

fn all_matches<'t>(regex: &Regex, text: &'t str) -> Option<Vec<Captures<'t>>> {
    let most = MAX_MATCHES.min(MAX_SEARCH_COST / text.len().max(1));
    Some(regex.captures_iter(text).take(most).collect::<Vec<_>>()).filter(|all| all.len() < most)
}

pub fn replace<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (text, sought, replacement) = (call.text(0), call.text(1), call.text(2));
    let Some(pattern) = sought.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        return strings::replace_all(call, text, sought, replacement);
    };
    let Some(matches) = compile(pattern, text).and_then(|regex| all_matches(&regex, text)) else {
        return call.unknown();
    };
    let most_per_match = replacement.matches('$').count().saturating_mul(text.len());
    let (mut replaced, mut copied) = (String::new(), 0);
    for captures in matches {
        if replaced.len().saturating_add(most_per_match) > MAX_STRING_BYTES {
            return call.unknown();
        }
        let whole = captures.get(0).map_or(0..0, |whole| whole.range());
        replaced.push_str(&text[copied..whole.start]);
        captures.expand(replacement, &mut replaced);
        copied = whole.end;
    }
    call.string(&(replaced + &text[copied..]))
}
