use std::sync::LazyLock;

use ipnet::IpNet;
use serde::Deserialize;
use tfsight_analysis::data::{Table, table};
use tfsight_analysis::query::sketch::sketch;
use tfsight_analysis::{Body, Instance, Marks, Plan, Type, Value};
use tfsight_syntax::NameFilter;

use super::{is_in_cloud, is_on, member_of, members, refuse, schedule, tags};
use crate::rule::meta;
use crate::{Context, Reporter, Rule, Severity};

static FORMATS: LazyLock<Table<Row>> = table!("formats");

#[derive(Deserialize)]
#[serde(bound = "'de: 'static")]
struct Row {
    #[serde(rename = "@kind")]
    kind: Kind,
    on: Vec<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Network,
    PortOrAll,
    Port,
    EventSchedule,
    AwsSchedule,
    UnixSchedule,
    Seconds,
    Regex,
    OnePrefix,
    Filter,
}

pub struct Format;

macro_rules! event_rule {
    ($schedule:literal) => {
        concat!(
            "resource \"aws_cloudwatch_event_rule\" \"nightly\" {\n  schedule_expression = \"",
            $schedule,
            "\"\n}\n"
        )
    };
}

impl Rule for Format {
    meta! {
        "cloud-format", Cloud, Error;
        summary: "The cloud refuses this address range, port range, schedule, duration, pattern, tag or label.",
        explanation: "
Providers pass these on as plain strings. Reported are an address range that does not start on its
boundary, a port range that is reversed or holds a list, a `cron()` or `rate()` expression that
does not parse, a duration without its unit, a regular expression with an unpaired parenthesis,
a filter with an unpaired quote, and tags or labels with characters or lengths that the cloud does
not allow, those from a provider's `default_tags` too.",
        fails: event_rule!("cron(0 3 * * * *)"),
        passes: event_rule!("cron(0 3 * * ? *)"),
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, _: &Context<'a>, out: &mut Reporter<'_>) {
        tags::check(plan, out);
    }

    fn check_instance<'a>(
        &self,
        instance: &'a Instance<'a>,
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) {
        if !instance.is_managed() || !is_in_cloud(instance) {
            return;
        }
        // The order of ports depends on the arguments beside this one too.
        let names = out.unjudged(instance) | NameFilter::of("from_port");
        instance.body.for_each_named(names, |path, argument| {
            if argument.name == "from_port" {
                check_port_order(path.body, plan, out);
            }
            let Some(row) = FORMATS.rows(argument.name).find(|row| is_on(&row.on, instance)) else {
                return;
            };
            for member in members(argument.value) {
                let Some(problem) = flaw_of_value(row.kind, member) else { continue };
                let value = member_of(argument.value, member, plan);
                let message = match value.is_known() {
                    true => format!("the cloud refuses {value}: {problem}"),
                    false => format!("the cloud refuses this: {problem}"),
                };
                refuse(out, Severity::Error, (argument.span, path.body.presence), value, message);
            }
        });
    }
}

fn flaw_of_value(kind: Kind, value: Value<'_>) -> Option<String> {
    match (kind, value.as_str()) {
        (_, Some("")) => None,
        (_, Some(text)) => flaw(kind, text),
        (Kind::Seconds, None) => (value.history().any(|it| it.outer_type() == Type::Number)
            && !value.is_null())
        .then(|| "this is a number, and a duration has a unit, as in `30s`".to_owned()),
        // A comma is wrong wherever it stands, and what is filled in has its quotes in pairs.
        (Kind::OnePrefix | Kind::Filter, None) => flaw(kind, &sketch(value)),
        _ => None,
    }
}

fn has_unpaired_parenthesis(regex: &str) -> bool {
    let (mut depth, mut is_in_class, mut characters) = (0, false, regex.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '[' => is_in_class = true,
            ']' => is_in_class = false,
            '(' if !is_in_class => depth += 1,
            ')' if !is_in_class => depth -= 1,
            _ => {}
        }
    }
    // Quoted runs and classes that hold a bracket have rules of their own.
    depth != 0 && !["\\Q", "[]", "[^]", ":]"].iter().any(|it| regex.contains(it))
}

fn has_unpaired_quote(filter: &str) -> bool {
    let (mut is_open, mut characters) = (false, filter.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => is_open = !is_open,
            // A comment runs to the end of its line.
            '-' if !is_open && characters.peek() == Some(&'-') => {
                _ = characters.find(|it| *it == '\n')
            }
            _ => {}
        }
    }
    is_open
}

fn flaw(kind: Kind, text: &str) -> Option<String> {
    match kind {
        Kind::Network => {
            let network: IpNet = text.parse().ok()?;
            (network != network.trunc())
                .then(|| format!("a range of this size starts at {}", network.trunc()))
        }
        Kind::PortOrAll if text == "*" => None,
        Kind::PortOrAll | Kind::Port => flaw_of_ports(text).map(str::to_owned),
        Kind::EventSchedule => schedule::flaw_of_aws(text, true),
        Kind::AwsSchedule => schedule::flaw_of_aws(text, false),
        Kind::UnixSchedule => schedule::flaw_of_unix(text),
        Kind::Seconds => {
            text.parse::<f64>().ok().map(|_| format!("a duration has a unit, as in `{text}s`"))
        }
        Kind::Regex => has_unpaired_parenthesis(text)
            .then(|| "a parenthesis of this regular expression has no partner".to_owned()),
        Kind::Filter => has_unpaired_quote(text).then(|| "a quote has no partner".to_owned()),
        Kind::OnePrefix => text
            .contains(',')
            .then(|| "several go in the argument that ends in `prefixes`".to_owned()),
    }
}

fn flaw_of_ports(text: &str) -> Option<&'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match [low, high].map(|port| port.trim().parse::<u16>()) {
        _ if text.contains(',') => Some("each port or range must be its own member of a list"),
        [Ok(low), Ok(high)] => (low > high).then_some("a range of ports starts with the lower one"),
        _ => Some("it must be a port up to 65535, or two with `-` between them"),
    }
}

/// With other protocols the two numbers are a type and a code.
fn check_port_order<'a>(body: &Body<'a>, plan: &Plan<'a>, out: &mut Reporter<'_>) -> Option<()> {
    let (from, to) = (body.argument("from_port")?, body.get("to_port")?);
    let protocol = body.get("protocol").or(body.get("ip_protocol"))?;
    let (low, high) = (from.value.as_number()?, to.as_number()?);
    ["tcp", "udp", "6", "17"]
        .iter()
        .find(|it| protocol.as_str().is_some_and(|own| own.eq_ignore_ascii_case(it)))?;
    let problem = match (low, high) {
        _ if low < 0.0 || high > 65535.0 => "ports go from 0 to 65535",
        _ if low > high => "`from_port` is above `to_port`",
        _ => return None,
    };
    let marks: Marks = to.marks() | protocol.marks();
    let value = plan.make.at(from.value.span()).pass(from.value, marks);
    refuse(
        out,
        Severity::Error,
        (from.span, body.presence),
        value,
        format!("the cloud refuses this range: {problem}"),
    )
    .map(drop)
}
