use std::borrow::Cow;

use tfsight_analysis::query::text::{is_refused_at_source, text_of};
use tfsight_analysis::{Argument, Kind, Marks, Origin, Plan, Value, format_number};
use tfsight_providers::{Attribute, Enumeration, Format, Objection, Range, Type, Validation};

use super::doubt::{Absence, is_enclosed};
use super::evaluated::{Evaluated, for_each_body, objects, show_source};
use super::formats;
use super::lasting;
use super::near_miss::is_value_typo;
use super::schema_path::SchemaPath;
use crate::rule::meta;
use crate::{Context, Reporter, Rule, did_you_mean, nearest};

const MAX_SHOWN_VALUES: usize = 8;
const MAX_SHOWN_LENGTH: usize = 100;

pub struct InvalidValue;

impl Rule for InvalidValue {
    meta! {
        "invalid-value", Validate, Error;
        summary: "A value is not among those that the provider accepts, or has the wrong range, length or format.",
        explanation: "
The provider validates the argument and refuses this value. Values are followed through locals,
variables and module calls.

Formats are names with their characters and lengths, patterns, ARNs, Azure ids, CIDR ranges and the like.
A string with unknown parts is reported if it is wrong whatever they hold. So is a reference of the
wrong kind, such as a role's `name` where an ARN is needed, or a network's `id` for a subnet's.

Releases add values and widen ranges. Where the release in use may be newer than tfsight's facts, a
value is reported only if it is a near miss of an accepted one, if the limit has been the same in two major
versions, or if releases hardly ever come to accept its like: an empty text, or one that is too long.",
        fails: r#"
resource "aws_vpc" "main" {
  cidr_block       = "10.0.0.0/16"
  instance_tenancy = "Dedicated"
}
"#,
        passes: r#"
resource "aws_vpc" "main" {
  cidr_block       = "10.0.0.0/16"
  instance_tenancy = "dedicated"
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        for_each_body(plan, out, |at, out| {
            for (argument, attribute) in at.unjudged_arguments() {
                let given = Given {
                    at,
                    cx,
                    argument,
                    attribute,
                    value: argument.value,
                    marks: Marks::empty(),
                };
                given.check(&|| at.place(cx)?.probed(), out);
            }
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Limit<'a> {
    OneOf(&'a Enumeration),
    Range(Range),
    Length(Range),
    Format(&'a Format, Objection),
}

/// The limit that a string or number breaks.
fn broken<'a>(attribute: &'a Attribute, value: Value<'_>) -> Option<Limit<'a>> {
    let format = || formats::objection(attribute, value).map(|(it, why)| Limit::Format(it, why));
    broken_bound(attribute, value).or_else(format)
}

fn broken_bound<'a>(attribute: &'a Attribute, value: Value<'_>) -> Option<Limit<'a>> {
    let Validation { enumeration, range, length, .. } = attribute.validation.as_deref()?;
    let is_numeric = *attribute.ty.element().unwrap_or(&attribute.ty) == Type::Number;
    let text = match value.kind() {
        Kind::String(text) if !is_numeric => Cow::Borrowed(text),
        Kind::Number(number) if enumeration.is_some() => format_number(number).to_string().into(),
        Kind::Number(number) => return range.filter(|it| !it.allows(number)).map(Limit::Range),
        Kind::Unknown(_) if !is_numeric => {
            let is_passed = |max| text_of(value).least_length() as f64 > max;
            return length.filter(|it| it.max.is_some_and(is_passed)).map(Limit::Length);
        }
        _ => return None,
    };
    match (enumeration, length) {
        (Some(enumeration), _) => (!enumeration.allows(&text)).then_some(Limit::OneOf(enumeration)),
        (_, Some(length)) if length.allows(text.len() as f64) => None,
        _ => length.filter(|it| !it.allows(text.chars().count() as f64)).map(Limit::Length),
    }
}

/// An argument's value, or a part of it.
#[derive(Clone, Copy)]
struct Given<'p, 'a> {
    at: Evaluated<'p, 'a>,
    cx: &'p Context<'a>,
    argument: &'a Argument<'a>,
    attribute: &'a Attribute,
    value: Value<'a>,
    /// Of the collections around the value.
    marks: Marks,
}

impl<'a> Given<'_, 'a> {
    fn check(self, place: &dyn Fn() -> Option<SchemaPath<'a>>, out: &mut Reporter<'_>) {
        let Self { attribute, value, .. } = self;
        let marks = self.marks | value.own_marks();
        if let Some(members) = &attribute.members {
            for object in objects(attribute, value) {
                for entry in object.as_mapping().unwrap_or_default() {
                    let Some(member) = members.block.attribute(entry.key) else { continue };
                    let marks = marks | object.own_marks();
                    Self { attribute: member, value: entry.value, marks, ..self }
                        .check(&|| place()?.inner(&attribute.name), out);
                }
            }
        } else if attribute.validation.is_some() {
            let scalars = match attribute.ty {
                Type::List(_) | Type::Set(_) => value.as_sequence().unwrap_or_default(),
                _ => std::slice::from_ref(&value),
            };
            for &value in scalars {
                if let Some(limit) = broken(attribute, value)
                    && let Some(place) = place()
                {
                    Self { value, marks: marks | value.marks(), ..self }.report(limit, &place, out);
                }
            }
        }
    }

    fn report(
        self,
        limit: Limit<'a>,
        place: &SchemaPath<'a>,
        out: &mut Reporter<'_>,
    ) -> Option<()> {
        let Self { at, cx, argument, attribute, value, marks } = self;
        let name = &attribute.name;
        let is_secret = attribute.sensitive || marks.contains(Marks::SENSITIVE);
        let is_shown = !is_secret
            && value.is_known()
            && value.as_str().is_none_or(|it| it.len() <= MAX_SHOWN_LENGTH);
        let mut shown = if is_shown { value.to_string() } else { "this value".into() };
        let (mut reason, refuses) = (String::new(), |it| broken(it, value).is_some());
        let text = value.as_str().unwrap_or_default();
        let (mut meant, is_settled) = (None, || place.is_settled(name, |it| broken(it, value)));
        let (is_certain, fault, help) = match limit {
            Limit::OneOf(enumeration) => {
                let known = || enumeration.values.iter().map(|known| known.as_str());
                let typos = known().filter(|known| is_value_typo(text, known));
                let typo = typos.min_by_key(|known| strsim::osa_distance(text, known));
                meant = typo.or_else(|| nearest(text, known())).filter(|_| !is_secret);
                let selection = place.subject.selection;
                let is_lasting = match value.kind() {
                    // An earlier release may have spelt its values in another way.
                    _ if selection.is_locked && selection.may_be_older => false,
                    Kind::String(text) => lasting::is_outlandish(text, enumeration),
                    Kind::Number(number) => lasting::is_far_off(number, enumeration),
                    _ => false,
                };
                let is_certain = typo.is_some() || is_enclosed(selection) || is_lasting;
                (is_certain, shown, meant.map_or_else(|| choices(enumeration), did_you_mean))
            }
            Limit::Range(range) => {
                let is_far =
                    matches!(value.kind(), Kind::Number(it) if lasting::is_far_out(it, range));
                (is_far || is_settled(), shown, format!("Give a number {}.", bounds(range)))
            }
            Limit::Length(range) => {
                let fault = match value.is_known() {
                    true => format!("a text of {} characters", text.chars().count()),
                    false => {
                        format!("a text of at least {} characters", text_of(value).least_length())
                    }
                };
                (true, fault, format!("Give a text whose length is {}.", bounds(range)))
            }
            // The finding at its source covers this use too.
            Limit::Format(..) if is_refused_at_source(value) => return None,
            Limit::Format(format, objection) => {
                if !is_secret {
                    reason = format!(": {}", formats::reason(format, objection, value));
                }
                shown = formats::referent(value).unwrap_or(shown);
                let is_lasting = formats::is_identifier(format) || lasting::is_firm(objection);
                (
                    place.surely_refuses(name, is_lasting, refuses),
                    shown,
                    formats::advice(format, objection),
                )
            }
        };
        if !is_certain || !matches!(limit, Limit::Format(..)) && !place.always_for(name, refuses) {
            return None;
        }
        let message = format!("{place} does not accept {fault} for `{name}`{reason}");
        // The unknown parts had no say in it.
        let marks = if value.is_known() { marks } else { marks - Marks::SYMBOLIC };
        let finding = at.report(argument.span, marks, message, out)?.help(help);
        if let Limit::Format(format, _) = limit {
            formats::explain_reference(finding, format, value, cx.workspace);
            if !is_secret {
                formats::show_parts(finding, value);
            }
        }
        show_source(finding, argument, value);
        let written = value.written();
        if let (Some(meant), Origin::Text(_)) = (meant, written.origin())
            && argument.span.contains(written.span())
            && written.span().range().len() == text.len() + 2
        {
            Absence::slip_for(meant).explain(finding, written.span(), text);
        }
        None
    }
}

fn choices(enumeration: &Enumeration) -> String {
    let values = enumeration.values.iter().filter(|value| !value.is_empty());
    let shown: Vec<_> = values.clone().take(MAX_SHOWN_VALUES).map(|it| format!("`{it}`")).collect();
    match values.count() - shown.len() {
        0 => format!("Write one of {}.", shown.join(", ")),
        more => format!("Write one of {} or {more} more.", shown.join(", ")),
    }
}

fn bounds(range: Range) -> String {
    match (range.min, range.max) {
        (Some(min), Some(max)) => format!("from {min} to {max}"),
        (Some(min), None) => format!("{min} or more"),
        (None, max) => format!("{} or less", max.unwrap_or_default()),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{pinned, requiring};
    use super::InvalidValue as RULE;
    use crate::Severity::{Error, Warning};
    use crate::testing::{Example, assert_flags};

    fn account(body: &str) -> String {
        format!("resource \"azurerm_storage_account\" \"a\" {{\n{body}\n}}\n")
    }

    #[test]
    fn an_enumeration_may_have_grown() {
        let (new, typo) = ("account_tier = \"Ultra\"", "account_tier = \"Standrad\"");
        assert_flags(&RULE, &requiring("azurerm", "~> 4.0", &account(new)), &[]);
        assert_flags(&RULE, &pinned("azurerm", &account(new)), &[(Error, new)]);
        assert_flags(&RULE, &requiring("azurerm", "~> 2.0", &account(typo)), &[]);
        let fixed = Example::check(&RULE, &account(typo)).fixed();
        assert_eq!(fixed.unwrap().trim(), account("account_tier = \"Standard\"").trim());
    }

    #[test]
    fn past_the_packs_only_what_releases_seldom_relax_is_reported() {
        let long = format!("account_tier = \"{}\"", "Standard".repeat(9));
        for line in ["account_tier = \"\"", "account_tier = \"some text\"", &long] {
            assert_flags(&RULE, &requiring("azurerm", "~> 4.0", &account(line)), &[(Error, line)]);
        }
        // azurerm 3.62.1 lacks the type, so no limit has lasted for two majors.
        let job = |line| format!("resource \"azurerm_container_app_job\" \"a\" {{\n{line}\n}}");
        for (line, is_refused) in [
            ("replica_timeout_in_seconds = -5", true),
            ("replica_timeout_in_seconds = 0", false),
            ("name = \"a!b\"", true),
            ("name = \"a_b\"", false),
        ] {
            let expected = is_refused.then_some((Error, line));
            assert_flags(&RULE, &requiring("azurerm", "~> 4.0", &job(line)), expected.as_slice());
            assert_flags(&RULE, &pinned("azurerm", &job(line)), &[(Error, line)]);
        }
    }

    #[test]
    fn past_the_packs_a_number_must_be_far_off_its_list() {
        let group = |line| format!("resource \"aws_cloudwatch_log_group\" \"a\" {{\n{line}\n}}");
        let (far, near) = ("retention_in_days = 3650000", "retention_in_days = 4000");
        assert_flags(&RULE, &requiring("aws", "~> 6.0", &group(far)), &[(Error, far)]);
        assert_flags(&RULE, &requiring("aws", "~> 6.0", &group(near)), &[]);
    }

    #[test]
    fn a_keyword_may_stand_in_for_a_format() {
        let rule = |line| {
            format!(
                "resource \"azurerm_storage_object_replication\" \"a\" {{\nrules {{\n{line}\n}}\n}}"
            )
        };
        assert_flags(
            &RULE,
            &pinned("azurerm", &rule("copy_blobs_created_after = \"Everything\"")),
            &[],
        );
        let line = "copy_blobs_created_after = \"All\"";
        assert_flags(&RULE, &pinned("azurerm", &rule(line)), &[(Error, line)]);
    }

    #[test]
    fn one_string_may_list_addresses() {
        let text = "resource \"azurerm_linux_web_app\" \"a\" {\nsite_config {\nip_restriction { ip_address = \"10.0.0.0/24,10.1.0.1\" }\n}\n}";
        assert_flags(&RULE, &pinned("azurerm", text), &[]);
    }

    #[test]
    fn checks_ranges_elements_and_members() {
        let days = "blob_properties {\n delete_retention_policy { days = 400 }\n}";
        assert_flags(&RULE, &account(days), &[(Error, "days = 400")]);
        let bypass = "bypass = [\"Logging\", \"Metrcs\"]";
        assert_flags(&RULE, &account(&format!("network_rules {{ {bypass} }}")), &[(Error, bypass)]);
        let rules = "security_rule = [{ access = \"Alow\" }]";
        let group = format!("resource \"azurerm_network_security_group\" \"a\" {{ {rules} }}");
        assert_flags(&RULE, &group, &[(Error, rules)]);
    }

    fn assert_refused(others: &str, type_name: &str, argument: &str, is_refused: bool) {
        let text = format!(
            "variable \"x\" {{}}\n{others}\nresource \"{type_name}\" \"it\" {{\n{argument}\n}}"
        );
        assert_flags(&RULE, &text, is_refused.then_some((Error, argument)).as_slice());
    }

    #[test]
    fn checks_formats_in_what_is_known_of_a_string() {
        for (type_name, argument, is_refused) in [
            ("aws_vpc", r#"cidr_block = "10.0.0.0/33""#, true),
            ("aws_subnet", r#"cidr_block = "10.0.0.1/24""#, true),
            ("aws_subnet", r#"cidr_block = "10.${var.x}.0.0/24""#, false),
            ("aws_lambda_function", r#"role = "app""#, true),
            ("aws_lambda_function", r#"role = "arn:aws:iam::${var.x}:role/app""#, false),
            ("azurerm_storage_account", r#"name = "my-Storage-account""#, true),
            ("azurerm_storage_account", r#"name = "st-${var.x}-logs""#, true),
            ("azurerm_storage_account", r#"name = "stdiagnosticsandauditlogs${var.x}""#, true),
            ("azurerm_storage_account", r#"name = "st${var.x}""#, false),
            ("azurerm_storage_container", r#"name = "$web""#, false),
            ("google_compute_network", r#"name = "${var.x}_net""#, true),
            ("google_compute_network", r#"name = "${var.x}-net""#, false),
        ] {
            assert_refused("", type_name, argument, is_refused);
        }
    }

    #[test]
    fn knows_the_kinds_of_reference() {
        let others = "resource \"azurerm_virtual_network\" \"a\" { name = var.x }\nresource \"azurerm_subnet\" \"a\" {}";
        for (value, is_refused) in [
            ("azurerm_virtual_network.a.id", true),
            ("azurerm_virtual_network.a.name", true),
            ("azurerm_subnet.a.id", false),
            (r#""${azurerm_virtual_network.a.id}/subnets/${var.x}""#, false),
            (r#""${azurerm_virtual_network.a.id}/subnets/b""#, false),
        ] {
            assert_refused(
                others,
                "azurerm_private_endpoint",
                &format!("subnet_id = {value}"),
                is_refused,
            );
        }
    }

    #[test]
    fn a_wrong_name_is_reported_once_however_often_it_is_read() {
        let container = "resource \"azurerm_storage_container\" \"a\" {\n storage_account_name = azurerm_storage_account.it.name\n}";
        assert_refused(container, "azurerm_storage_account", "name = \"a-b\"", true);
    }

    #[test]
    fn the_fix_names_the_right_attribute_in_the_calling_module() {
        let text = r#"
resource "aws_iam_role" "a" { name_prefix = "a" }
module "m" {
  source = "./m"
  role   = aws_iam_role.a.id
}
# file: m/main.tf
variable "role" {}
resource "aws_lambda_function" "f" { role = var.role }
"#;
        let example = Example::check(&RULE, text);
        let edit = &example.findings[0].fix.as_ref().unwrap().edits[0];
        assert_eq!((example.text(edit.span).as_str(), edit.text.as_str()), ("id", "arn"));
    }

    #[test]
    fn a_default_gives_a_warning_and_a_secret_is_not_shown() {
        let variable = "variable \"t\" {\n default = \"standard\"\n sensitive = true\n}\n";
        let example =
            Example::check(&RULE, &(variable.to_owned() + &account("account_tier = var.t")));
        assert_eq!(example.flagged(), [(Warning, "account_tier = var.t".to_owned())]);
        assert!(!example.findings[0].message.contains("standard"));
    }
}
