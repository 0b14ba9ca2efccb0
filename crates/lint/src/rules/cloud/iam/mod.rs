mod actions;
mod principals;

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use tfsight_analysis::data::{Table, table};
use tfsight_analysis::query::sketch::sketch;
use tfsight_analysis::{Argument, Instance, Marks, Plan, Presence, Value};
use tfsight_syntax::{NameFilter, Span};

use super::refuse;
use crate::policy::{Statement, source_of, statements};
use crate::rule::meta;
use crate::{Finding, Reporter, Rule, Severity, did_you_mean, nearest};

static POLICIES: LazyLock<Table<Policy>> = table!("policies");

#[derive(Deserialize)]
struct Policy {
    argument: &'static str,
    #[serde(rename = "use")]
    purpose: Purpose,
    limit: Option<usize>,
    is_quota: bool,
    /// The only service whose actions it may name.
    service: Option<&'static str>,
    /// The service refuses `SERVICE:*`.
    lists_actions: bool,
    needs_principals: bool,
    /// The argument that names its bucket.
    bucket: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Purpose {
    Identity,
    Trust,
    Bucket,
    Resource,
}

pub struct Iam;

macro_rules! bucket_policy {
    ($resource:literal) => {
        concat!(
            r#"
resource "aws_s3_bucket" "site" {}

data "aws_iam_policy_document" "site" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["#,
            $resource,
            r#"]
    principals {
      type        = "Service"
      identifiers = ["cloudfront.amazonaws.com"]
    }
  }
}

resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = data.aws_iam_policy_document.site.json
}
"#
        )
    };
}

impl Rule for Iam {
    meta! {
        "cloud-iam-policy", Cloud, Error;
        summary: "AWS refuses this policy where it is used, or a statement in it can have no effect.",
        explanation: "
Policies are read from JSON and from `aws_iam_policy_document`, and judged by their use: attached to
an identity, as a role's trust policy, or on a resource. An error is what AWS refuses during apply: a
missing or forbidden element, a malformed principal, resource or condition operator, a policy past
its size limit, or in a bucket policy an action that does not exist or fits none of the resources.

IAM accepts an action that does not exist, and it then grants or denies nothing. That is a warning
when it is a near miss of a real one, and so is a grant none of whose actions can apply to any
of its resources. A name that is merely unknown may be new, and is not reported.",
        fails: bucket_policy!("aws_s3_bucket.site.arn"),
        passes: bucket_policy!("\"${aws_s3_bucket.site.arn}/*\""),
    }

    fn check_instance<'a>(
        &self,
        instance: &'a Instance<'a>,
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) {
        if !instance.is_managed() || !instance.type_name().starts_with("aws_") {
            return;
        }
        for row in POLICIES.rows(instance.type_name()) {
            instance.body.for_each_at(row.argument, |path, argument| {
                let unjudged = out.unjudged(instance);
                let mut read = [argument.name].into_iter().chain(row.bucket);
                if !read.any(|it| unjudged.may_hold(it)) && is_as_before(argument.value) {
                    return;
                }
                let statements = statements(argument.value, plan.make);
                let mut judge =
                    Judge { row, instance, argument, plan, presence: path.body.presence, out };
                judge.size(&statements);
                let (outer, mut sids) = (judge.presence, FxHashSet::default());
                for statement in &statements {
                    judge.presence =
                        statement.presence.filter(|it| !it.is_certain()).unwrap_or(outer);
                    if statement.presence.is_some() {
                        judge.elements(statement);
                        judge.sid(statement, &mut sids);
                    }
                    judge.operators(statement);
                    judge.principals(statement);
                    judge.actions(statement);
                    judge.resources(statement);
                }
            });
        }
    }
}

/// A reference to a document stays the same while the document, or one that it takes in, changes.
fn is_as_before(policy: Value<'_>) -> bool {
    source_of(policy).is_none_or(|source| {
        source.changed == NameFilter::NONE
            && source.body.arguments.iter().all(|it| !it.value.has(Marks::LOOKUP))
    })
}

/// Judges one policy in one use.
struct Judge<'j, 'a, 'r> {
    row: &'static Policy,
    instance: &'a Instance<'a>,
    argument: &'a Argument<'a>,
    plan: &'j Plan<'a>,
    /// Of the statement at hand.
    presence: Presence,
    out: &'j mut Reporter<'r>,
}

impl<'a> Judge<'_, 'a, '_> {
    /// Defaults in policies are placeholders more often than not.
    fn report(
        &mut self,
        most: Severity,
        span: Span,
        value: Value<'a>,
        message: String,
    ) -> Option<&mut Finding> {
        if value.has(Marks::DEFAULT) {
            return None;
        }
        let finding = refuse(self.out, most, (span, self.presence), value, message)?;
        let is_apart = !self.argument.span.contains(span);
        Some(if is_apart {
            finding.related(self.argument.span, "the policy is used here")
        } else {
            finding
        })
    }

    fn refuse(&mut self, value: Value<'a>, message: String, help: &str) {
        if let Some(finding) = self.report(Severity::Error, value.span(), value, message) {
            finding.help(help);
        }
    }

    fn noun(&self) -> &'static str {
        match self.row.purpose {
            Purpose::Identity => "an identity's policy",
            Purpose::Trust => "a trust policy",
            Purpose::Bucket => "a bucket policy",
            Purpose::Resource => "a resource's policy",
        }
    }

    fn elements(&mut self, statement: &Statement<'a>) {
        let Statement { actions, not_actions, resources, not_resources, principals, .. } =
            statement;
        let purpose = self.row.purpose;
        let has_no_resources = resources.is_empty() && not_resources.is_empty();
        let has_resources = !resources.items.is_empty() || !not_resources.items.is_empty();
        let has_no_principals = principals.is_empty() && !statement.has_doubtful_principals;
        let on_resources = resources.marks | not_resources.marks;
        let (problem, help, marks) = match purpose {
            Purpose::Identity if !principals.is_empty() => (
                "may not have `principals`",
                "Remove them: the principal is whoever has the policy attached.",
                Marks::empty(),
            ),
            Purpose::Trust if has_resources => (
                "may not have `resources`",
                "A trust policy says who may assume the role. Attach permissions with `aws_iam_role_policy`.",
                on_resources,
            ),
            Purpose::Trust | Purpose::Bucket if has_no_principals => {
                ("needs `principals`", "Say whom it is about.", Marks::empty())
            }
            Purpose::Resource if has_no_principals && self.row.needs_principals => {
                ("needs `principals`", "Say whom it is about.", Marks::empty())
            }
            Purpose::Identity | Purpose::Bucket if has_no_resources => {
                ("needs `resources`", "List some, or leave the statement out.", on_resources)
            }
            _ if actions.is_empty() && not_actions.is_empty() && purpose != Purpose::Resource => (
                "needs `actions`",
                "List some, or leave the statement out.",
                actions.marks | not_actions.marks,
            ),
            _ if !actions.items.is_empty() && !not_actions.items.is_empty() => (
                "may not have both `actions` and `not_actions`",
                "Keep one.",
                actions.marks | not_actions.marks,
            ),
            _ if !resources.items.is_empty() && !not_resources.items.is_empty() => {
                ("may not have both `resources` and `not_resources`", "Keep one.", on_resources)
            }
            _ => return,
        };
        // What decides whether the statement is there may be what fills its lists.
        let marks =
            marks | statement.presence.map_or(Marks::empty(), |it| it.marks & Marks::DEFAULT);
        if self.presence.is_certain() || marks.is_empty() {
            let make = self.plan.make.at(statement.span);
            let message = format!("a statement of {} {problem}", self.noun());
            self.refuse(make.pass(make.bool(true), marks), message, help);
        }
    }

    fn sid(&mut self, statement: &Statement<'a>, seen: &mut FxHashSet<&'a str>) {
        let Some(sid) = statement.sid else { return };
        if !matches!(self.row.purpose, Purpose::Identity | Purpose::Trust) {
            return;
        }
        if sketch(sid).contains(|it: char| !it.is_ascii_alphanumeric() && !it.is_control()) {
            let message = format!("the `sid` of {} may hold only letters and digits", self.noun());
            self.refuse(sid, message, "Write it in CamelCase.");
        } else if self.presence.is_certain() && sid.as_str().is_some_and(|sid| !seen.insert(sid)) {
            self.refuse(sid, format!("two statements have the `sid` {sid}"), "Rename one.");
        }
    }

    fn operators(&mut self, statement: &Statement<'a>) {
        const OPERATORS: [&str; 27] = [
            "ArnEquals",
            "ArnLike",
            "ArnNotEquals",
            "ArnNotLike",
            "BinaryEquals",
            "Bool",
            "DateEquals",
            "DateGreaterThan",
            "DateGreaterThanEquals",
            "DateLessThan",
            "DateLessThanEquals",
            "DateNotEquals",
            "IpAddress",
            "NotIpAddress",
            "Null",
            "NumericEquals",
            "NumericGreaterThan",
            "NumericGreaterThanEquals",
            "NumericLessThan",
            "NumericLessThanEquals",
            "NumericNotEquals",
            "StringEquals",
            "StringEqualsIgnoreCase",
            "StringLike",
            "StringNotEquals",
            "StringNotEqualsIgnoreCase",
            "StringNotLike",
        ];
        for &(value, span) in &statement.operators {
            let Some(text) = value.as_str().filter(|it| it.is_ascii()) else { continue };
            let lower = text.to_ascii_lowercase();
            let bare =
                ["forallvalues:", "foranyvalue:"].iter().find_map(|it| lower.strip_prefix(it));
            let bare = bare.unwrap_or(&lower).trim();
            let bare = bare.strip_suffix("ifexists").unwrap_or(bare);
            if !OPERATORS.iter().any(|known| known.eq_ignore_ascii_case(bare)) {
                let message = format!("AWS has no condition operator `{text}`");
                if let Some(finding) = self.report(Severity::Error, span, value, message) {
                    finding.help = nearest(bare, OPERATORS).map(did_you_mean);
                }
            }
        }
    }

    /// Counts only what is sure to be in the text, so the real size is larger.
    fn size(&mut self, statements: &[Statement<'a>]) {
        let Some(limit) = self.row.limit else { return };
        let is_sure = |it: &&Statement| it.presence.is_none_or(|it| it.is_certain());
        let mut marks = Marks::empty();
        let mut size = r#"{"Statement":[]}"#.len();
        for statement in statements.iter().filter(is_sure) {
            let Statement { actions, not_actions, resources, not_resources, principals, .. } =
                statement;
            size += r#"{"Effect":"Deny","Action":}"#.len();
            let identifiers = principals.iter().map(|principals| &principals.identifiers);
            for list in
                [actions, not_actions, resources, not_resources].into_iter().chain(identifiers)
            {
                let texts: FxHashSet<_> = list.items.iter().map(|item| sketch(*item)).collect();
                let length =
                    |text: &str| text.chars().filter(|it| *it > ' ').count() + "\"\",".len();
                size += texts.iter().map(|text| length(text)).sum::<usize>();
                marks |= list.marks & (Marks::DEFAULT | Marks::SUPPLIED);
            }
        }
        if size > limit {
            let (most, bound) = if self.row.is_quota {
                (Severity::Warning, "default quota")
            } else {
                (Severity::Error, "limit")
            };
            let message =
                format!("this policy has more than {size} characters, and the {bound} is {limit}");
            let make = self.plan.make.at(self.argument.span);
            if let Some(finding) =
                self.report(most, make.span, make.pass(make.bool(true), marks), message)
            {
                finding.help("Split it, or use wildcards.");
            }
        }
    }
}

#[cfg(test)]
mod tests;
