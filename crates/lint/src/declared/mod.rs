//! Rules declared in HCL. They run on the same evaluator as the rest, and see nothing but `self`.

mod examples;
mod parse;
mod subject;

use tfsight_analysis::{
    Body, DeclarationKind, Instance, Marks, Outcome, Plan, Scenario, Type, Value,
    evaluate_expression,
};
use tfsight_syntax::{Expr, SmolStr, Span};

pub use parse::RuleError;

use crate::{Group, Meta, Reporter, Rule, Severity};

pub struct DeclaredRule {
    meta: Meta,
    resources: Vec<Pattern>,
    data_sources: Vec<Pattern>,
    when: Option<Expr>,
    condition: Expr,
    error_message: Expr,
    help: Option<String>,
    highlight: Vec<SmolStr>,
    /// The names that the expressions may read, which are null where they are not set.
    mentioned: Vec<SmolStr>,
    examples: Vec<examples::Sample>,
}

/// `aws_*` or `aws_security_group.ingress`
struct Pattern {
    /// `*` stands for any text.
    type_name: SmolStr,
    blocks: Vec<SmolStr>,
}

impl DeclaredRule {
    /// The instance's own body, or those of its blocks that the rule is about.
    fn bodies<'a>(&self, instance: &'a Instance<'a>) -> Vec<&'a Body<'a>> {
        let patterns = match instance.declaration.kind {
            DeclarationKind::Resource => &self.resources[..],
            DeclarationKind::Data => &self.data_sources,
            _ => &[],
        };
        let mut found = Vec::new();
        for pattern in patterns
            .iter()
            .filter(|pattern| matches_pattern(&pattern.type_name, instance.type_name()))
        {
            let inside = |bodies: Vec<&'a Body<'a>>, name: &SmolStr| {
                bodies.iter().flat_map(|body| body.blocks_of(name)).collect()
            };
            found.extend(pattern.blocks.iter().fold(vec![&instance.body], inside));
        }
        found
    }

    fn subject<'a>(&'a self, body: &'a Body<'a>, plan: &Plan<'a>) -> Value<'a> {
        subject::value_of(body, &self.mentioned, plan.make)
    }

    /// What the breach depends on, if the guard is known to hold and the condition known not to.
    fn breach<'a>(&'a self, subject: Value<'a>, plan: &Plan<'a>) -> Outcome<'a, Option<Marks>> {
        let mut marks = Marks::empty();
        for (expr, breaking) in
            self.when.iter().map(|guard| (guard, true)).chain([(&self.condition, false)])
        {
            let value = evaluate_expression(plan.make.arena, expr, &[("self", subject)])?;
            if plan.make.at(expr.span).convert(value, Type::Bool)?.as_bool() != Some(breaking) {
                return Ok(None);
            }
            marks |= value.marks();
        }
        Ok(Some(marks))
    }

    /// A team's severity is its own choice. A built-in error has to keep its promise.
    fn severity(&self, mut marks: Marks, body: &Body<'_>, plan: &Plan<'_>) -> Option<Severity> {
        if self.meta.group == Group::Custom || self.meta.severity != Severity::Error {
            return Some(self.meta.severity);
        }
        // A block that a default leaves out carries no mark.
        marks.set(Marks::DEFAULT, plan.scenario == Scenario::Defaults);
        Severity::of_refusal(marks, body.presence)
    }

    fn message<'a>(&'a self, subject: Value<'a>, plan: &Plan<'a>) -> String {
        let message =
            evaluate_expression(plan.make.arena, &self.error_message, &[("self", subject)]).ok();
        let text = message.filter(|message| !message.has(Marks::SENSITIVE)).and_then(Value::as_str);
        text.unwrap_or(&self.meta.summary).trim().to_owned()
    }

    /// The first highlighted argument that is set, or else the nearest block around where it would be.
    fn place<'a>(&self, top: &'a Body<'a>) -> (Span, Option<Value<'a>>) {
        let follow = |path: &SmolStr| {
            let mut body = top;
            for name in path.split('.') {
                match (body.argument(name), body.blocks_of(name).next()) {
                    (Some(argument), _) => return (argument.span, Some(argument.value)),
                    (_, Some(nested)) => body = nested,
                    _ => break,
                }
            }
            (body.header, None)
        };
        self.highlight
            .iter()
            .map(follow)
            .min_by_key(|(_, value)| value.is_none())
            .unwrap_or((top.header, None))
    }
}

impl Rule for DeclaredRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn check_instance<'a>(
        &'a self,
        instance: &'a Instance<'a>,
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) {
        for body in self.bodies(instance) {
            let subject = self.subject(body, plan);
            let Some(severity) = self
                .breach(subject, plan)
                .ok()
                .flatten()
                .and_then(|marks| self.severity(marks, body, plan))
            else {
                continue;
            };
            let (span, value) = self.place(body);
            let finding = out.report(span, self.message(subject, plan)).severity(severity);
            finding.help.clone_from(&self.help);
            for caller in instance.scope.callers().collect::<Vec<_>>().iter().rev() {
                finding.related(caller.call.header(), "through this call");
            }
            if let Some(written) =
                value.map(|value| value.written().span()).filter(|written| !span.contains(*written))
            {
                finding.related(written, "the value comes from here");
            }
        }
    }
}

fn matches_pattern(pattern: &str, name: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == name,
        Some((start, rest)) => name.strip_prefix(start).is_some_and(|name| {
            rest.is_empty()
                || name.char_indices().any(|(skipped, _)| matches_pattern(rest, &name[skipped..]))
                || matches_pattern(rest, "")
        }),
    }
}

#[cfg(test)]
mod tests;
