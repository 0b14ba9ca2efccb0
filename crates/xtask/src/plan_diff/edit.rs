//! The edits that people make.

use fastrand::Rng;

use super::case::{Case, Repeat, Value, WORDS, pick};

pub fn apply(case: &mut Case, rng: &mut Rng) {
    let (word, position) = (pick(rng, &WORDS), rng.usize(..case.resources.len()));
    let resource = &mut case.resources[position];
    let old_address = resource.address();
    match rng.usize(..14) {
        0 => case.given = word,
        1 | 2 => case.words[rng.usize(..2)] = word,
        3 => case.flag = !case.flag,
        4 => case.shared[rng.usize(..2)] = word,
        5 | 6 if case.names.len() > 1 => _ = case.names.remove(rng.usize(..case.names.len())),
        7 if !case.names.contains(&"d") => case.names.insert(rng.usize(..=case.names.len()), "d"),
        8 => resource.values[1] = resource.values[1].is_none().then_some(Value::Literal(word)),
        // A refactoring that keeps the value.
        9 => {
            resource.values[0] = resource.values[0]
                .take()
                .map(|value| Value::Inside("join(\"\", [_])", Box::new(value)))
        }
        10 | 11 if case.moves.is_empty() => {
            resource.name.push_str("_renamed");
            case.moves.extend(rng.bool().then(|| [old_address, resource.address()]));
        }
        12 if resource.repeat == Repeat::Count
            && case.moves.is_empty()
            && case.names.len() == 3 =>
        {
            resource.repeat = Repeat::ForEach;
            let moves = case.names.iter().enumerate().map(|(index, name)| {
                [format!("{old_address}[{index}]"), format!("{old_address}[{name:?}]")]
            });
            case.moves.extend(moves.take(if rng.bool() { usize::MAX } else { 0 }));
        }
        _ => resource.values[0] = Some(Value::random(rng, position, resource.repeat)),
    }
}
