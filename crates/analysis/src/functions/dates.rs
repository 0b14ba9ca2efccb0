//! Timestamps and durations.

use time::format_description::well_known::Rfc3339;
use time::{Duration, OffsetDateTime};

use super::Call;
use crate::Outcome;

const RFC_3339: &str = "YYYY-MM-DD'T'hh:mm:ssZ";

fn timestamp<'a>(call: &Call<'a, '_>, position: usize) -> Outcome<'a, OffsetDateTime> {
    let text = call.text(position);
    match OffsetDateTime::parse(text, &Rfc3339) {
        Ok(moment) if text.contains('T') && !text.ends_with('z') => Ok(moment),
        _ => call.refuse(position, "is not an RFC 3339 timestamp, like 2030-01-31T12:00:00Z"),
    }
}

pub fn timecmp<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    Ok(call.make.number(f64::from(timestamp(call, 0)?.cmp(&timestamp(call, 1)?) as i8)))
}

pub fn timeadd<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let moment = timestamp(call, 0)?;
    let Some(duration) = parse_duration(call.text(1)) else {
        return call.refuse(1, "is not a duration like 1h30m; the largest unit is h");
    };
    let later = moment.checked_add(duration).and_then(|later| render(RFC_3339, later));
    later.map_or_else(|| call.unknown(), |text| call.string(&text))
}

/// Go's notation, such as `-1.5h30m`.
fn parse_duration(text: &str) -> Option<Duration> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
    let mut nanoseconds = 0.0;
    if rest == "0" {
        return Some(Duration::ZERO);
    }
    loop {
        let (amount, tail) = rest.split_at(rest.find(|letter| !is_numeric(letter))?);
        let unit;
        (unit, rest) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let scale = match unit {
            "ns" => 1.0,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1e3,
            "ms" => 1e6,
            "s" => 1e9,
            "m" => 60e9,
            "h" => 3600e9,
            _ => return None,
        };
        nanoseconds += (amount.parse::<f64>().ok()? * scale).round();
        if rest.is_empty() {
            let duration = Duration::nanoseconds(nanoseconds as i64);
            return (nanoseconds < i64::MAX as f64).then_some(if text.starts_with('-') {
                -duration
            } else {
                duration
            });
        }
    }
}

pub fn formatdate<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    match render(call.text(0), timestamp(call, 1)?) {
        Some(text) => call.string(&text),
        None => call.refuse(0, "has letters that are no date field, or an unclosed quote"),
    }
}

fn render(mut format: &str, moment: OffsetDateTime) -> Option<String> {
    let (mut text, mut is_quoted) = (String::new(), false);
    while let Some(first) = format.chars().next() {
        let mut length = first.len_utf8();
        if format.starts_with("''") {
            length = 2;
            text.push('\'');
        } else if first == '\'' {
            is_quoted = !is_quoted;
        } else if first.is_ascii_alphabetic() && !is_quoted {
            length = format.find(|letter| letter != first).unwrap_or(format.len());
            text += &field(&format[..length], moment)?;
        } else {
            text.push(first);
        }
        format = &format[length..];
    }
    (!is_quoted).then_some(text)
}

fn field(letters: &str, moment: OffsetDateTime) -> Option<String> {
    let width = letters.len();
    let number = |number: u8| format!("{number:0width$}");
    let name = |name: String| if width == 3 { name[..3].to_owned() } else { name };
    let offset = |separator| {
        let sign = if moment.offset().is_negative() { '-' } else { '+' };
        let minutes = moment.offset().whole_minutes().abs();
        format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60)
    };
    let half_of_day = if moment.hour() < 12 { "am" } else { "pm" };
    Some(match letters {
        "YYYY" => format!("{:04}", moment.year()),
        "YY" => format!("{:02}", moment.year() % 100),
        "MMMM" | "MMM" => name(moment.month().to_string()),
        "MM" | "M" => number(moment.month().into()),
        "DD" | "D" => number(moment.day()),
        "EEEE" | "EEE" => name(moment.weekday().to_string()),
        "hh" | "h" => number(moment.hour()),
        "HH" | "H" => number((moment.hour() + 11) % 12 + 1),
        "AA" => half_of_day.to_uppercase(),
        "aa" => half_of_day.to_owned(),
        "mm" | "m" => number(moment.minute()),
        "ss" | "s" => number(moment.second()),
        "Z" if moment.offset().is_utc() => "Z".to_owned(),
        "ZZZ" if moment.offset().is_utc() => "UTC".to_owned(),
        "ZZZZZ" | "Z" => offset(":"),
        "ZZZZ" | "ZZZ" => offset(""),
        _ => return None,
    })
}
