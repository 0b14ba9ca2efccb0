use tfsight_analysis::{Body, Marks, Path, Plan};
use tfsight_providers::{Item, Validation};
use tfsight_syntax::{Block, SmolStr, Span};

use super::evaluated::{Evaluated, for_each_body};
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct ConflictingArguments;

impl Rule for ConflictingArguments {
    meta! {
        "conflicting-arguments", Validate, Error;
        summary: "Arguments that exclude each other are both set, or one lacks another that it needs.",
        explanation: "
Providers tie arguments and blocks together: not both, exactly one, at least one, or all together.
A null value counts as not set. Nothing is reported for a value that is unknown or may be null.",
        fails: r#"
resource "aws_s3_bucket" "logs" {
  bucket        = "logs"
  bucket_prefix = "logs-"
}
"#,
        passes: r#"
resource "aws_s3_bucket" "logs" {
  bucket_prefix = "logs-"
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        for_each_body(plan, out, |at, out| {
            // A provider's arguments may come from the environment.
            let Some(schema) = at.body().schema.nearest.filter(|_| at.instance.is_some()) else {
                return;
            };
            for item in schema.items() {
                if let Some(breach) = item.validation().and_then(|it| breach(at, item.name(), it)) {
                    report(at, item.name(), &breach, cx, out);
                }
            }
        });
    }
}

#[derive(Clone, Copy)]
enum State {
    Set(Span, Marks),
    Unset(Marks),
    Undecided,
}

enum Breach<'a> {
    Both { spans: [Span; 2], other: &'a str, marks: Marks },
    Alone { span: Span, needed: &'a str, marks: Marks },
    NoneOf { group: &'a [SmolStr], marks: Marks },
}

fn breach<'a>(at: Evaluated<'_, 'a>, name: &str, validation: &'a Validation) -> Option<Breach<'a>> {
    let Validation { conflicts_with, exactly_one_of, at_least_one_of, required_with, .. } =
        validation;
    if [conflicts_with, exactly_one_of, at_least_one_of, required_with]
        .iter()
        .all(|it| it.is_empty())
    {
        return None;
    }
    match state(at, at.body(), name) {
        State::Set(span, marks) => {
            let both = |other: &'a SmolStr| match state_at(at, other) {
                // Each of the two names the other, so only the later one reports.
                State::Set(earlier, more) if earlier < span => {
                    Some(Breach::Both { spans: [span, earlier], other, marks: marks | more })
                }
                _ => None,
            };
            let alone = |needed: &'a SmolStr| match state_at(at, needed) {
                State::Unset(more) => Some(Breach::Alone { span, needed, marks: marks | more }),
                _ => None,
            };
            let excluded = conflicts_with.iter().chain(exactly_one_of).find_map(both);
            excluded.or_else(|| required_with.iter().find_map(alone))
        }
        State::Unset(_) => [exactly_one_of, at_least_one_of].into_iter().find_map(|group| {
            let unset = |path: &SmolStr| match state_at(at, path) {
                State::Unset(marks) => Some(marks),
                _ => None,
            };
            group.first()?;
            Some(Breach::NoneOf { group, marks: group.iter().map(unset).collect::<Option<_>>()? })
        }),
        State::Undecided => None,
    }
}

/// For a dotted path from the top of the resource, as seen from the body at hand.
fn state_at(at: Evaluated<'_, '_>, path: &str) -> State {
    fn nearest<'a, 'n>(around: &Path<'_, 'a>, path: &'n str) -> (&'a Body<'a>, &'n str) {
        let Some(outer) = around.outer else { return (around.body, path) };
        let (body, rest) = nearest(outer, path);
        match rest.split_once('.') {
            Some((name, rest)) if std::ptr::eq(body, outer.body) && name == around.body.name => {
                (around.body, rest)
            }
            _ => (body, rest),
        }
    }
    let (body, rest) = nearest(at.path, path);
    state(at, body, rest)
}

fn state(at: Evaluated<'_, '_>, body: &Body<'_>, path: &str) -> State {
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    if let Some(argument) = body.argument(name) {
        let value = argument.value;
        let holds_blocks = || body.schema.attribute(name).is_some_and(|it| it.members.is_some());
        return match () {
            () if value.is_null() => State::Unset(value.marks()),
            () if rest.is_some() || !value.is_wholly_known() => State::Undecided,
            () if value.length() == Some(0) && holds_blocks() => State::Undecided,
            () => State::Set(argument.span, value.marks()),
        };
    }
    let mut blocks = body.blocks_of(name);
    let Some(block) = blocks.next() else {
        // A `dynamic` block that makes nothing here leaves no trace of why.
        return if may_generate(at.source, name) {
            State::Undecided
        } else {
            State::Unset(Marks::empty())
        };
    };
    if block.presence.condition != body.presence.condition {
        return State::Undecided;
    }
    let marks = block.generator.map_or(Marks::empty(), |generator| generator.own_marks());
    match rest.map(|rest| state(at, block, rest)) {
        None => State::Set(block.header, marks),
        Some(State::Set(span, more)) => State::Set(span, marks | more),
        Some(State::Unset(more)) if blocks.next().is_none() => State::Unset(marks | more),
        Some(_) => State::Undecided,
    }
}

fn may_generate(block: &Block, name: &str) -> bool {
    block.is_json
        || block
            .blocks
            .iter()
            .any(|nested| nested.label(0) == Some(name) || may_generate(nested, name))
}

fn report<'a>(
    at: Evaluated<'_, 'a>,
    name: &str,
    found: &Breach<'a>,
    cx: &Context<'a>,
    out: &mut Reporter<'_>,
) -> Option<()> {
    let place = at.place(cx).and_then(|place| place.probed())?;
    let is_set = !matches!(found, Breach::NoneOf { .. });
    // Before it had an alternative, the argument was required.
    let is_breached = |item: Item<'a>| {
        !is_set && matches!(item, Item::Attribute(attribute) if attribute.required)
            || item.validation().and_then(|it| breach(at, name, it)).is_some()
    };
    // An unknown name here is either the cause, or new and perhaps what is needed.
    let is_unexplained = || !cx.module.is_incomplete() && !at.has_unknown_names(&place);
    if !place.always(|block| block.item(name).map_or(is_set, is_breached)) {
        return None;
    }
    let (subject, path) = (place.subject, at.path);
    match *found {
        Breach::Both { spans: [span, earlier], other, marks } => {
            let message =
                format!("{subject} does not accept `{path}{name}` together with `{other}`");
            at.report(span, marks, message, out)?
                .related(earlier, "this is set too")
                .help("Remove one of the two, or set it to null.");
        }
        Breach::Alone { span, needed, marks } if is_unexplained() => {
            let message = format!("{subject} does not accept `{path}{name}` without `{needed}`");
            at.report(span, marks, message, out)?.help("Set both, or neither.");
        }
        Breach::NoneOf { group, marks } if is_unexplained() => {
            let message = format!("{subject} needs one of `{}`", group.join("`, `"));
            at.report(at.body().header, marks, message, out)?.help("Set one of them.");
        }
        _ => {}
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::{pinned, requiring};
    use super::ConflictingArguments as RULE;
    use crate::Severity::{Error, Warning};
    use crate::testing::assert_flags;

    fn bucket(prefix: &str) -> String {
        format!(
            "variable \"p\" {{ default = \"p\" }}\nvariable \"q\" {{}}\n\
             resource \"aws_s3_bucket\" \"a\" {{\n bucket = \"a\"\n bucket_prefix = {prefix}\n}}"
        )
    }

    #[test]
    fn only_known_values_conflict() {
        assert_flags(&RULE, &bucket("\"p\""), &[(Error, "bucket_prefix = \"p\"")]);
        assert_flags(&RULE, &bucket("var.p"), &[(Warning, "bucket_prefix = var.p")]);
        for prefix in ["null", "var.q", "var.q ? \"p\" : null"] {
            assert_flags(&RULE, &bucket(prefix), &[]);
        }
    }

    #[test]
    fn what_was_required_and_is_now_one_of_a_group_is_needed_in_between() {
        let header = "resource \"azurerm_virtual_network\" \"a\"";
        let network = requiring("azurerm", "4.61.0", &format!("{header} {{}}"));
        assert_flags(&RULE, &network, &[(Error, header)]);
    }

    #[test]
    fn one_of_a_group_is_needed() {
        let header = "resource \"aws_route53_record\" \"a\"";
        let record = |body: &str| pinned("aws", &format!("{header} {{\n{body}\n}}"));
        assert_flags(&RULE, &record(""), &[(Error, header)]);
        assert_flags(&RULE, &record("alias {}"), &[]);
        assert_flags(&RULE, &record("recrods = []"), &[]);
        assert_flags(&RULE, &record("dynamic \"alias\" {\n for_each = var.a\n content {}\n}"), &[]);
        assert_flags(
            &RULE,
            &record("alias {}\nrecords = [\"a\"]"),
            &[(Error, "records = [\"a\"]")],
        );
    }
}
