//! Functions of numbers.

use super::Call;
use crate::{Outcome, Value};

/// Terraform's own limit.
const MAX_RANGE_LENGTH: usize = 1024;

pub fn map<'a>(call: &Call<'a, '_>, operation: fn(f64) -> f64) -> Outcome<'a> {
    Ok(call.make.number(operation(call.number(0))))
}

pub fn extreme<'a>(call: &Call<'a, '_>, pick: fn(f64, f64) -> f64) -> Outcome<'a> {
    let numbers = call.arguments.iter().filter_map(|argument| argument.as_number());
    Ok(call.make.number(numbers.fold(call.number(0), pick)))
}

pub fn log<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    Ok(call.make.number(call.number(0).ln() / call.number(1).ln()))
}

pub fn pow<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    Ok(call.make.number(call.number(0).powf(call.number(1))))
}

pub fn sum<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let list = call.arguments[0];
    if list.length() == Some(0) {
        return call.refuse(0, "must not be empty");
    }
    call.forbid_nulls(0, list.parts())?;
    Ok(call.make.calculated(list.parts().filter_map(Value::as_number).sum()))
}

pub fn parseint<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let Some(text) = call.arguments[0].as_str() else { return call.refuse(0, "must be a string") };
    let base @ 2..=62 = call.integer(1)? else { return call.refuse(1, "must be between 2 and 62") };
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let magnitude = digits.chars().try_fold(0.0, |total, digit| {
        // Past base 36 the capitals are digits of their own.
        let capitals = if base > 36 && digit.is_ascii_uppercase() { 26 } else { 0 };
        let value = i64::from(digit.to_digit(36)? + capitals);
        (value < base).then_some(total * base as f64 + value as f64)
    });
    match magnitude.filter(|_| !digits.is_empty()) {
        Some(magnitude) => {
            Ok(call.make.number(if text.starts_with('-') { -magnitude } else { magnitude }))
        }
        None => call.refuse(0, "is not a whole number in that base"),
    }
}

pub fn range<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (start, end) = match call.arguments.len() {
        1 => (0.0, call.number(0)),
        _ => (call.number(0), call.number(1)),
    };
    let step = match call.arguments.len() {
        3 => call.number(2),
        _ if end < start => -1.0,
        _ => 1.0,
    };
    if step == 0.0 && start != end || (end - start) * step < 0.0 {
        return call.refuse(0, "must have a step that leads from the start to the end");
    }
    let length = if start == end { 0.0 } else { ((end - start) / step).ceil() };
    if length > MAX_RANGE_LENGTH as f64 {
        return call.refuse(0, format_args!("must give at most {MAX_RANGE_LENGTH} numbers"));
    }
    // Where binary fractions are inexact, Terraform's rounding decides whether the end is reached.
    if (step * 1024.0).fract() != 0.0 {
        return call.unknown();
    }
    Ok(call
        .make
        .list((0..length as usize).map(|round| call.make.calculated(start + step * round as f64))))
}
