//! Rules declared in HCL. They run on the same evaluator as the rest, and see nothing but `self`.

mod examples;
mod parse;
mod subject;

use tfsight_analysis::{
    DeclarationKind, Instance, Marks, Outcome, Plan, Value, evaluate_expression,
};
use tfsight_syntax::{Expr, SmolStr, Span};

pub use parse::RuleError;

use crate::{Meta, Reporter, Rule};

pub struct DeclaredRule {
    meta: Meta,
    /// Type names, in which `*` stands for any text.
    resources: Vec<SmolStr>,
    data_sources: Vec<SmolStr>,
    when: Option<Expr>,
    condition: Expr,
    error_message: Expr,
    help: Option<String>,
    highlight: Option<String>,
    /// The names that the expressions may read, which are null where they are not set.
    mentioned: Vec<SmolStr>,
    examples: Vec<examples::Sample>,
}

impl DeclaredRule {
    /// The instance as `self`, if the rule is about its type.
    fn subject<'a>(&'a self, instance: &'a Instance<'a>, plan: &Plan<'a>) -> Option<Value<'a>> {
        let patterns = match instance.declaration.kind {
            DeclarationKind::Resource => &self.resources,
            DeclarationKind::Data => &self.data_sources,
            _ => return None,
        };
        let applies = patterns.iter().any(|pattern| matches_pattern(pattern, instance.type_name()));
        applies.then(|| subject::value_of(&instance.body, &self.mentioned, plan.make))
    }

    /// Whether the guard is known to hold and the condition known not to.
    fn is_broken_by<'a>(&'a self, subject: Value<'a>, plan: &Plan<'a>) -> Outcome<'a, bool> {
        let decide = |expr: &'a Expr| {
            let value = evaluate_expression(plan.make.arena, expr, &[("self", subject)])?;
            plan.make.at(expr.span).convert(value, tfsight_analysis::Type::Bool).map(Value::as_bool)
        };
        Ok(self.when.as_ref().map_or(Ok(Some(true)), decide)? == Some(true)
            && decide(&self.condition)? == Some(false))
    }

    fn message<'a>(&'a self, subject: Value<'a>, plan: &Plan<'a>) -> String {
        let message =
            evaluate_expression(plan.make.arena, &self.error_message, &[("self", subject)]).ok();
        let text = message.filter(|message| !message.has(Marks::SENSITIVE)).and_then(Value::as_str);
        text.unwrap_or(&self.meta.summary).trim().to_owned()
    }

    /// The highlighted argument or block, or else the nearest block around where it would be.
    fn place<'a>(&self, instance: &'a Instance<'a>) -> (Span, Option<Value<'a>>) {
        let mut body = &instance.body;
        for name in self.highlight.iter().flat_map(|path| path.split('.')) {
            match (body.argument(name), body.blocks_of(name).next()) {
                (Some(argument), _) => return (argument.span, Some(argument.value)),
                (_, Some(nested)) => body = nested,
                _ => break,
            }
        }
        (body.header, None)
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
        let Some(subject) = self.subject(instance, plan) else { return };
        if !matches!(self.is_broken_by(subject, plan), Ok(true)) {
            return;
        }
        let (span, value) = self.place(instance);
        let finding = out.report(span, self.message(subject, plan));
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

fn matches_pattern(pattern: &str, name: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == name,
        Some((start, rest)) => name.strip_prefix(start).is_some_and(|name| {
            (0..=name.len())
                .any(|skipped| name.get(skipped..).is_some_and(|tail| matches_pattern(rest, tail)))
        }),
    }
}

#[cfg(test)]
mod tests;
