//! Functions of plain text.

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::Call;
use crate::{MAX_STRING_BYTES, MAX_VALUE_SIZE, Outcome, Value};

fn has_one_byte_per_character(text: &str) -> bool {
    text.is_ascii() && !text.contains('\r')
}

/// Terraform counts grapheme clusters.
pub fn width(text: &str) -> usize {
    if has_one_byte_per_character(text) { text.len() } else { text.graphemes(true).count() }
}

/// The first `count` characters and the rest.
pub fn split_after(text: &str, count: usize) -> (&str, &str) {
    text.split_at(if has_one_byte_per_character(text) {
        count.min(text.len())
    } else {
        text.grapheme_indices(true).nth(count).map_or(text.len(), |(offset, _)| offset)
    })
}

/// Go maps case one character at a time, and keeps a character whose capital is several.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter }
}

pub fn upper<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    call.string(&call.text(0).chars().map(capital).collect::<String>())
}

pub fn lower<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    call.string(
        &call.text(0).chars().filter_map(|letter| letter.to_lowercase().next()).collect::<String>(),
    )
}

pub fn title<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let mut starts_word = true;
    let letters = call.text(0).chars().map(|letter| {
        let is_separator = letter.is_whitespace()
            || letter.is_ascii() && !letter.is_alphanumeric() && letter != '_';
        if std::mem::replace(&mut starts_word, is_separator) { capital(letter) } else { letter }
    });
    call.string(&letters.collect::<String>())
}

pub fn strrev<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    call.string(&call.text(0).graphemes(true).rev().collect::<String>())
}

pub fn substr<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (text, offset, length) = (call.text(0), call.integer(1)?, call.integer(2)?);
    let start = usize::try_from(offset)
        .unwrap_or_else(|_| width(text).saturating_sub(offset.unsigned_abs() as usize));
    let rest = split_after(text, start).1;
    match usize::try_from(length) {
        // Terraform overlooks a length of zero when it counts from the end.
        Ok(length) if length > 0 || offset >= 0 => call.str(split_after(rest, length).0),
        _ => call.str(rest),
    }
}

pub fn startswith<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let [text, prefix] = [call.arguments[0], call.arguments[1]];
    match (text.as_str(), prefix.as_str()) {
        (Some(text), Some(prefix)) => call.bool(text.starts_with(prefix)),
        (None, Some(prefix)) if text.known_prefix().len() >= prefix.len() => {
            call.bool(text.known_prefix().starts_with(prefix))
        }
        _ => call.unknown(),
    }
}

pub fn trim<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let trimmed: FxHashSet<char> = call.text(1).chars().collect();
    call.str(call.text(0).trim_matches(|letter| trimmed.contains(&letter)))
}

pub fn strip<'a>(
    call: &Call<'a, '_>,
    strip: fn(&'a str, &'a str) -> Option<&'a str>,
) -> Outcome<'a> {
    call.str(strip(call.text(0), call.text(1)).unwrap_or(call.text(0)))
}

pub fn indent<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let spaces = call.size(0)?;
    if spaces > MAX_STRING_BYTES {
        return call.too_large();
    }
    replace_all(call, call.text(1), "\n", &["\n", &" ".repeat(spaces)].concat())
}

pub fn replace_all<'a>(call: &Call<'a, '_>, text: &'a str, from: &str, to: &str) -> Outcome<'a> {
    match text.matches(from).count() {
        0 => call.str(text),
        count if count.saturating_mul(to.len()) > MAX_STRING_BYTES => call.too_large(),
        _ => call.string(&text.replace(from, to)),
    }
}

pub fn join<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (separator, mut joined) = (call.text(0), String::new());
    let members = call.arguments[1..].iter().flat_map(|list| list.parts());
    call.forbid_nulls(1, members.clone())?;
    for (position, member) in members.filter_map(Value::as_str).enumerate() {
        if joined.len() > MAX_STRING_BYTES {
            break;
        }
        joined.extend([if position == 0 { "" } else { separator }, member]);
    }
    call.string(&joined)
}

pub fn split<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (separator, text) = (call.text(0), call.text(1));
    let parts = text.split(separator).filter(|part| !separator.is_empty() || !part.is_empty());
    if text.len() >= MAX_VALUE_SIZE && parts.clone().count() >= MAX_VALUE_SIZE {
        return call.too_large();
    }
    Ok(call.make.list(parts.map(|part| call.make.str(part))))
}
