//! A small random configuration on providers that need no cloud, and an edit to it.

use std::fmt::Write;

use fastrand::Rng;

#[derive(Clone)]
pub struct Case {
    /// Set in tfvars, and passed in as `var.given`.
    pub given: &'static str,
    pub words: [&'static str; 2],
    pub names: Vec<&'static str>,
    pub flag: bool,
    /// In the shared module: the prefix of its resource, and what its output adds.
    pub shared: [&'static str; 2],
    pub resources: Vec<Resource>,
    pub moves: Vec<[String; 2]>,
}

#[derive(Clone)]
pub struct Resource {
    pub kind: usize,
    pub name: String,
    pub repeat: Repeat,
    /// One for each of the kind's arguments.
    pub values: [Option<Value>; 2],
    pub ignores_first: bool,
    pub triggered_by: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    Count,
    ForEach,
}

#[derive(Clone)]
pub enum Value {
    Literal(&'static str),
    /// An expression on the variable, the locals or the shared module.
    Fixed(&'static str),
    /// The instance's member of `local.names`.
    Member,
    /// An attribute of an earlier resource.
    Read(usize, Attribute),
    /// Another value inside an expression, at the `_`.
    Inside(&'static str, Box<Value>),
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Id,
    /// `output` where there is one, else the id.
    Output,
}

/// A type, what it always needs, and two arguments, each with the place for a string.
const KINDS: [(&str, &str, [&str; 2]); 5] = [
    ("terraform_data", "", ["triggers_replace = [_]", "input = _"]),
    ("terraform_data", "", ["input = _", "triggers_replace = { a = _, b = 1 }"]),
    ("null_resource", "", ["triggers = { a = _ }", ""]),
    ("random_pet", "length = 2", ["prefix = _", "keepers = { a = _ }"]),
    ("random_id", "byte_length = 8", ["keepers = { a = _, b = \"b\" }", "prefix = _"]),
];
pub const WORDS: [&str; 7] = ["ash", "birch", "cedar", "elm", "fir", "oak", "Oak"];
const FIXED: [&str; 8] = [
    "var.given",
    "local.first",
    "local.both.second",
    "local.both.first",
    "(local.flag ? local.first : \"off\")",
    "join(\"-\", local.names)",
    "module.shared.id",
    "module.shared.label",
];
const WRAPPERS: [&str; 6] = [
    "\"x-${_}\"",
    "upper(_)",
    "substr(_, 0, 1)",
    "format(\"%s.z\", _)",
    "try(_, \"none\")",
    "[for it in [_] : it][0]",
];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Case {
    pub fn random(rng: &mut Rng) -> Self {
        let mut word = || pick(rng, &WORDS);
        let (given, words, shared) = (word(), [word(), word()], [word(), word()]);
        let mut case = Self {
            given,
            words,
            names: vec!["a", "b", "c"],
            flag: rng.bool(),
            shared,
            resources: Vec::new(),
            moves: Vec::new(),
        };
        for position in 0..rng.usize(2..=4) {
            let repeat = pick(
                rng,
                &[Repeat::Once, Repeat::Once, Repeat::Once, Repeat::Count, Repeat::ForEach],
            );
            let mut value =
                |chance| (rng.f32() < chance).then(|| Value::random(rng, position, repeat));
            let values = [value(1.0), value(0.5)];
            let triggered_by = (position > 0 && rng.f32() < 0.1).then(|| rng.usize(..position));
            let (kind, ignores_first) = (rng.usize(..KINDS.len()), rng.f32() < 0.12);
            case.resources.push(Resource {
                kind,
                name: format!("r{position}"),
                repeat,
                values,
                ignores_first,
                triggered_by,
            });
        }
        case
    }

    pub fn main_file(&self) -> String {
        let Self { words: [first, second], names, flag, .. } = self;
        let mut text = format!(
            "variable \"given\" {{}}\nlocals {{\n first = {first:?}\n both = {{ first = local.first, second = {second:?} }}\n names = {names:?}\n flag = {flag}\n}}\n\
             module \"shared\" {{\n source = \"./shared\"\n seed = local.both.second\n}}\n"
        );
        self.resources.iter().for_each(|resource| self.write_resource(resource, &mut text));
        self.moves
            .iter()
            .for_each(|[from, to]| _ = writeln!(text, "moved {{\n from = {from}\n to = {to}\n}}"));
        text
    }

    pub fn shared_file(&self) -> String {
        let [prefix, suffix] = self.shared;
        format!(
            "variable \"seed\" {{}}\nresource \"random_pet\" \"inner\" {{\n prefix = {prefix:?}\n keepers = {{ seed = var.seed }}\n}}\n\
             output \"id\" {{\n value = random_pet.inner.id\n}}\noutput \"label\" {{\n value = \"${{var.seed}}-{suffix}\"\n}}\n"
        )
    }

    fn write_resource(&self, resource: &Resource, text: &mut String) {
        let (type_name, always, arguments) = KINDS[resource.kind];
        let repeat = match resource.repeat {
            Repeat::Once => "",
            Repeat::Count => "count = length(local.names)",
            Repeat::ForEach => "for_each = toset(local.names)",
        };
        _ = writeln!(
            text,
            "resource \"{type_name}\" \"{}\" {{\n {repeat}\n {always}",
            resource.name
        );
        for (argument, value) in arguments.iter().zip(&resource.values) {
            value.iter().for_each(|value| {
                _ = writeln!(text, " {}", fill(argument, &self.expression(value, resource.repeat)))
            });
        }
        let ignored =
            arguments[0].split(' ').next().filter(|_| resource.ignores_first).unwrap_or_default();
        let trigger = resource
            .triggered_by
            .map(|source| self.resources[source].address())
            .unwrap_or_default();
        _ = writeln!(
            text,
            " lifecycle {{\n ignore_changes = [{ignored}]\n replace_triggered_by = [{trigger}]\n }}\n}}"
        );
    }

    fn expression(&self, value: &Value, repeat: Repeat) -> String {
        match (value, repeat) {
            (Value::Literal(word), _) => format!("{word:?}"),
            (Value::Fixed(expression), _) => (*expression).to_owned(),
            (Value::Member, Repeat::Once) => "local.names[0]".to_owned(),
            (Value::Member, Repeat::Count) => "local.names[count.index]".to_owned(),
            (Value::Member, Repeat::ForEach) => "each.key".to_owned(),
            (Value::Inside(wrapper, inner), _) => fill(wrapper, &self.expression(inner, repeat)),
            (Value::Read(source, attribute), _) => {
                let source = &self.resources[*source];
                let key = match (source.repeat, repeat) {
                    (Repeat::Once, _) => "",
                    (Repeat::Count, Repeat::Count) => "[count.index]",
                    (Repeat::Count, _) => "[0]",
                    (Repeat::ForEach, Repeat::ForEach) => "[each.key]",
                    (Repeat::ForEach, _) => "[local.names[0]]",
                };
                let has_output = matches!(attribute, Attribute::Output) && source.kind == 1;
                format!("{}{key}.{}", source.address(), if has_output { "output" } else { "id" })
            }
        }
    }
}

fn fill(pattern: &str, value: &str) -> String {
    let place = pattern
        .match_indices('_')
        .map(|(at, _)| at)
        .find(|at| !pattern[..*at].ends_with(char::is_alphabetic));
    place.map(|at| format!("{}{value}{}", &pattern[..at], &pattern[at + 1..])).unwrap_or_default()
}

impl Resource {
    pub fn address(&self) -> String {
        format!("{}.{}", KINDS[self.kind].0, self.name)
    }
}

impl Value {
    /// For the resource at `position`, which may read those before it.
    pub fn random(rng: &mut Rng, position: usize, repeat: Repeat) -> Self {
        match rng.usize(..10) {
            0 => Self::Literal(pick(rng, &WORDS)),
            1 | 2 => {
                Self::Inside(pick(rng, &WRAPPERS), Box::new(Self::random(rng, position, repeat)))
            }
            3 | 4 if repeat != Repeat::Once => Self::Member,
            5..=7 if position > 0 => {
                Self::Read(rng.usize(..position), pick(rng, &[Attribute::Id, Attribute::Output]))
            }
            _ => Self::Fixed(pick(rng, &FIXED)),
        }
    }
}
