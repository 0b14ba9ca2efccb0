use regex_lite::Regex;
use tfsight_analysis::DeclarationKind;
use tfsight_syntax::Span;

use super::options::{self, Expected};
use crate::rule::meta;
use crate::{Context, Options, Reporter, Rule};

/// The blocks of options, each for one kind of name. Checks are not declarations.
const SECTIONS: [(&str, Option<DeclarationKind>); 7] = [
    ("check", None),
    ("data", Some(DeclarationKind::Data)),
    ("locals", Some(DeclarationKind::Local)),
    ("module", Some(DeclarationKind::Call)),
    ("output", Some(DeclarationKind::Output)),
    ("resource", Some(DeclarationKind::Resource)),
    ("variable", Some(DeclarationKind::Variable)),
];

const CHOICE: [(&str, Expected); 2] = [("format", Expected::Text), ("custom", Expected::Text)];

pub struct NamingConvention;

impl Rule for NamingConvention {
    meta! {
        "naming-convention", Hygiene, Note, off;
        summary: "A name does not follow the chosen format.",
        explanation: r#"
Checks the names of resources, data sources, variables, outputs, locals, module calls and checks.
Renaming a resource or a module call needs a `moved` block, so there is no fix.

| Option | Default | Meaning |
|---|---|---|
| `format` | `"snake_case"` | Or `"mixed_snake_case"`, `"none"`, or a key of `custom_formats` |
| `custom` | | A regular expression, which wins over `format` |
| `custom_formats` | | A map of objects, each with a `regex` and a `description` |
| `check`, `data`, `locals`, `module`, `output`, `resource`, `variable` | | A block with its own `format` or `custom`, for that kind of name |"#,
        fails: "variable \"instanceCount\" {}\n",
        passes: "variable \"instance_count\" {}\n",
    }

    fn check_options(&self, given: &Options) -> Result<(), String> {
        let nested = SECTIONS.iter().map(|(name, _)| *name).chain(["custom_formats"]);
        let known: Vec<_> = nested.map(|name| (name, Expected::Nested)).chain(CHOICE).collect();
        options::check(given, &known)?;
        for section in SECTIONS.iter().filter_map(|(name, _)| options::block(given, name)) {
            options::check(section, &CHOICE)?;
            Format::chosen(section, given)?;
        }
        Format::chosen(given, given).map(drop)
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        let all = out.options;
        let general = Format::chosen(all, all).ok().flatten().unwrap_or(Format::SnakeCase);
        for (section, kind) in SECTIONS {
            let own = options::block(all, section).and_then(|own| Format::chosen(own, all).ok()?);
            let format = own.as_ref().unwrap_or(&general);
            let mut check = |name: &str, span: Span| {
                if let Some(wanted) = format.broken_by(name) {
                    let noun = kind.map_or(section, DeclarationKind::noun);
                    out.report(span, format!("the {noun} name `{name}` does not match {wanted}"))
                        .help("Rename it. A resource or a module call also needs a `moved` block.");
                }
            };
            match kind {
                Some(kind) => cx.module.declared(kind).for_each(|it| check(&it.name, it.header())),
                None => cx.module.blocks_of(section).for_each(|block| {
                    block.labels.iter().for_each(|name| check(name, block.header()));
                }),
            }
        }
    }
}

enum Format<'o> {
    Any,
    SnakeCase,
    MixedSnakeCase,
    Custom { pattern: Regex, description: &'o str },
}

impl<'o> Format<'o> {
    /// What `section` asks for, if anything. `all` holds the custom formats.
    fn chosen(section: &'o Options, all: &'o Options) -> Result<Option<Self>, String> {
        if let Some(pattern) = options::text(section, "custom") {
            return Self::custom(pattern, pattern).map(Some);
        }
        let Some(name) = options::text(section, "format") else { return Ok(None) };
        let defined =
            options::block(all, "custom_formats").and_then(|all| options::block(all, name));
        Ok(Some(match (defined, name) {
            (Some(format), _) => {
                let pattern = options::text(format, "regex")
                    .ok_or_else(|| format!("the custom format `{name}` has no `regex`"))?;
                Self::custom(pattern, options::text(format, "description").unwrap_or(name))?
            }
            (None, "none") => Self::Any,
            (None, "snake_case") => Self::SnakeCase,
            (None, "mixed_snake_case") => Self::MixedSnakeCase,
            _ => {
                return Err(format!(
                    "the format `{name}` is not `snake_case`, `mixed_snake_case`, `none` or a key of `custom_formats`"
                ));
            }
        }))
    }

    fn custom(pattern: &str, description: &'o str) -> Result<Self, String> {
        let pattern = Regex::new(pattern)
            .map_err(|error| format!("`{pattern}` is not a regular expression: {error}"))?;
        Ok(Self::Custom { pattern, description })
    }

    /// The format's description, if the name does not fit it.
    fn broken_by(&self, name: &str) -> Option<&'o str> {
        let is_snake = || {
            let is_word = |word: &str| {
                !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
            };
            name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.split('_').all(is_word)
        };
        let (fits, description) = match self {
            Self::Any => return None,
            Self::SnakeCase => (is_snake() && !name.contains(char::is_uppercase), "snake_case"),
            Self::MixedSnakeCase => (is_snake(), "mixed_snake_case"),
            Self::Custom { pattern, description } => (pattern.is_match(name), *description),
        };
        (!fits).then_some(description)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::NamingConvention;
    use crate::Rule;
    use crate::rules::hygiene::testing::flagged_with;

    #[test]
    fn the_narrowest_option_wins() {
        let text = "check \"C\" {}\nlocals {\n  a_1 = 1\n  Up = 1\n  a-b = 1\n  a__b = 1\n}\n";
        let dashes = json!({"dashes": {"regex": "^[a-zC-]+$", "description": "dashes"}});
        for (options, expected) in [
            (json!({}), vec!["check \"C\"", "Up", "a-b", "a__b"]),
            (json!({"format": "mixed_snake_case"}), vec!["a-b", "a__b"]),
            (json!({"format": "none", "locals": [{"custom": "^a"}]}), vec!["Up"]),
            (json!({"locals": {"format": "none"}}), vec!["check \"C\""]),
            (json!({"format": "dashes", "custom_formats": dashes}), vec!["a_1", "Up", "a__b"]),
        ] {
            assert_eq!(flagged_with(&NamingConvention, options, text), expected);
        }
    }

    #[test]
    fn refuses_options_that_cannot_work() {
        for options in
            [json!({"format": "x"}), json!({"data": {"custom": "("}}), json!({"data": {"a": 1}})]
        {
            assert!(NamingConvention.check_options(options.as_object().unwrap()).is_err());
        }
    }
}
