use std::sync::LazyLock;

use serde::Deserialize;
use tfsight_analysis::data::{Table, table};
use tfsight_analysis::query::sketch::{ANY, NAME, sketch};
use tfsight_analysis::{Address, Argument, Body, DeclarationKind, Instance, Marks, Plan, Value};

use super::starts::{may_start, must_start};
use super::{cloud_of, is_in_cloud, is_on, members, refuse};
use crate::rule::meta;
use crate::{Reporter, Rule, Severity};

static EXPECTATIONS: LazyLock<Table<Expectation>> = table!("references");

#[derive(Deserialize)]
struct Expectation {
    on: Vec<&'static str>,
    types: Vec<&'static str>,
    /// The blocks that may hold the argument, with `.` for the resource itself. Any, if none is listed.
    within: Vec<&'static str>,
    takes: &'static str,
    starts: Vec<&'static str>,
    never_starts: Vec<&'static str>,
    never_attributes: Vec<&'static str>,
    collections: Vec<&'static str>,
    needs_path: bool,
    is_warning: bool,
}

pub struct WrongReference;

macro_rules! attachment {
    ($attribute:literal) => {
        concat!(
            r#"
resource "aws_iam_role" "app" {
  assume_role_policy = file("trust.json")
}

resource "aws_iam_role_policy_attachment" "read" {
  role       = aws_iam_role.app."#,
            $attribute,
            "\n  policy_arn = \"arn:aws:iam::aws:policy/ReadOnlyAccess\"\n}\n"
        )
    };
}

impl Rule for WrongReference {
    meta! {
        "cloud-wrong-reference", Cloud, Error;
        summary: "An argument gets the wrong attribute of a resource, or the wrong kind of resource.",
        explanation: "
An id, an ARN and a name are all strings, and unknown during the plan, so the mix-up shows only
during apply. What an argument takes follows from its name: `subnet_id`, `role_arn`,
`principal_id`, `key_ring`. A reference in quotes, such as `\"aws_vpc.main.id\"`, is reported too.",
        fails: attachment!("arn"),
        passes: attachment!("name"),
    }

    fn check_instance<'a>(&self, instance: &'a Instance<'a>, _: &Plan<'a>, out: &mut Reporter<'_>) {
        if !is_in_cloud(instance) {
            return;
        }
        instance.body.for_each_named(out.unjudged(instance), |path, argument| {
            let is_linked = argument.value.has(Marks::RESOURCE | Marks::LOOKUP);
            let check = if is_linked { check_kind } else { check_quoted };
            members(argument.value)
                .for_each(|it| _ = check(instance, path.body, argument, it, out));
        });
    }
}

fn check_kind<'a>(
    instance: &Instance<'a>,
    body: &Body<'a>,
    argument: &Argument<'a>,
    value: Value<'a>,
    out: &mut Reporter<'_>,
) -> Option<()> {
    let (source, attribute) = value.referents().next()?;
    if value.history().any(Value::is_guessed)
        || !is_in_cloud(source) && cloud_of(source) != "azuread"
    {
        return None;
    }
    let name = argument.name;
    let holder = if body.header == instance.body.header { "." } else { body.name };
    let mut rows = EXPECTATIONS.rows(name).filter(|row| row.is_for(instance, holder)).peekable();
    let is_validated =
        argument.schema.and_then(|it| it.validation.as_ref()).is_some_and(|it| it.format.is_some());
    let (takes, most) = match rows.peek() {
        Some(_) => {
            // What another resource was given, its provider may read back in another form.
            let is_passed_on = value.referents().nth(1).is_some() && attribute != "name";
            let text = if is_passed_on { ANY.to_string().into() } else { sketch(value) };
            let row = rows.find(|row| row.refuses(source, attribute, &text))?;
            let most = if row.is_warning { Severity::Warning } else { Severity::Error };
            (row.takes, most)
        }
        // `invalid-value` knows better what a validator takes.
        None if is_validated => return None,
        None => (by_convention(instance, name, source, attribute, value)?, Severity::Warning),
    };
    let given = format!("`{attribute}` of {}", source.declaration.address());
    let message = format!("`{name}` takes {takes}, and this is the {given}");
    let finding = refuse(out, most, (argument.span, body.presence), value, message)?;
    finding.passes_through(value.history().map(Value::span));
    if is_validated {
        finding.symptom();
    }
    Some(())
}

impl Expectation {
    fn is_for(&self, instance: &Instance<'_>, holder: &str) -> bool {
        (is_on(&self.on, instance) || self.types.contains(&instance.type_name()))
            && (self.within.is_empty() || self.within.contains(&holder))
    }

    fn refuses(&self, source: &Instance<'_>, attribute: &str, text: &str) -> bool {
        // A name may happen to look like an id.
        let may_be_name = attribute == "name" && !text.contains('/');
        let is_other = |collection: &str| {
            let is_wanted = |it: &&str| it.eq_ignore_ascii_case(collection);
            !self.collections.is_empty() && !self.collections.iter().any(is_wanted)
        };
        let may_start = |start: &&str| may_start(text, start);
        !text.is_empty()
            && (self.never_attributes.contains(&attribute)
                || !may_be_name && self.never_starts.iter().any(|start| must_start(text, start))
                || !self.starts.is_empty() && !self.starts.iter().any(may_start)
                || collection_of(text).is_some_and(is_other)
                || self.needs_path && is_short_name(source, attribute) && !text.contains('/'))
    }
}

/// `networks` for `projects/a/global/networks/b`.
fn collection_of(text: &str) -> Option<&str> {
    let mut segments = text.rsplit('/');
    let (name, collection) = (segments.next()?, segments.next()?);
    segments.next()?;
    (!name.contains(ANY) && !collection.contains([ANY, NAME])).then_some(collection)
}

/// The author chose it: a `name`, or the `secret_id` of a secret.
fn is_short_name(source: &Instance<'_>, attribute: &str) -> bool {
    let is_own_id =
        attribute.strip_suffix("_id").is_some_and(|it| source.type_name().ends_with(it));
    (attribute == "name" || is_own_id && cloud_of(source) == "google" && source.is_managed())
        && source.get(attribute).is_some()
}

/// What the end of an argument's name says that it takes, if the value is not that.
fn by_convention<'a>(
    instance: &Instance<'a>,
    name: &str,
    source: &Instance<'a>,
    attribute: &str,
    value: Value<'a>,
) -> Option<&'static str> {
    let (kind, ending) = name.trim_end_matches('s').rsplit_once('_')?;
    let is_of_kind = source.type_name().strip_suffix(kind).is_some_and(|rest| rest.ends_with('_'));
    match (cloud_of(instance), ending, attribute) {
        // Keys may be given by id.
        ("aws", "arn", "id" | "name")
            if !name.contains("key") && !source.type_name().contains("_kms_") =>
        {
            (!may_start(&sketch(value), "arn:") && source.type_name() != "aws_ssm_parameter")
                .then_some("an ARN")
        }
        ("azurerm", "id", "name")
            if is_of_kind
                && !source.body.schema.attribute(name).is_some_and(|it| it.configurable()) =>
        {
            Some("an id")
        }
        ("azurerm", "name", "id") if is_of_kind && source.is_managed() => Some("a name"),
        _ => None,
    }
}

/// Most texts fail at one of their first bytes.
fn may_be_reference(text: &str) -> bool {
    let root = text.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'_').count();
    text[root..].starts_with('.') && !text.contains([' ', '/', ':'])
}

fn check_quoted<'a>(
    instance: &Instance<'a>,
    body: &Body<'a>,
    argument: &Argument<'a>,
    value: Value<'a>,
    out: &mut Reporter<'_>,
) -> Option<()> {
    let text = value.as_str().filter(|text| may_be_reference(text))?;
    let mut parts = text.split('.').map(|part| part.split('[').next().unwrap_or(part));
    let (root, second) = (parts.next()?, parts.next()?);
    let (kind, type_name, name) = match root {
        "var" => (DeclarationKind::Variable, "", second),
        "local" => (DeclarationKind::Local, "", second),
        "module" => (DeclarationKind::Call, "", second),
        "data" => (DeclarationKind::Data, second, parts.next()?),
        _ => (DeclarationKind::Resource, root, second),
    };
    let is_whole = matches!(kind, DeclarationKind::Variable | DeclarationKind::Local)
        || parts.next().is_some();
    let is_prose = matches!(argument.name, "description" | "comment");
    (is_whole && !is_prose && argument.span.contains(value.written().span())).then_some(())?;
    instance.scope.module.find(Address { kind, type_name, name })?;
    let is_id =
        argument.name.trim_end_matches('s').ends_with("_id") || argument.name.ends_with("arn");
    let message = format!("the quotes make this the text {value}, and not a reference");
    let most = if is_id { Severity::Error } else { Severity::Warning };
    refuse(out, most, (value.span(), body.presence), value, message)?.help("Remove the quotes.");
    Some(())
}
