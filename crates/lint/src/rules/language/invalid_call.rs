use tfsight_analysis::{FailureKind, Plan, ProblemKind, functions};
use tfsight_syntax::Span;

use super::calls::{for_each_call, report_call};
use super::problems::report_problem;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct InvalidCall;

impl Rule for InvalidCall {
    meta! {
        "invalid-call", Validate, Error;
        summary: "A function is given the wrong number of arguments, or values that it refuses.",
        explanation: "
Functions are run on whatever is known, through locals, tfvars and module calls. A call that fails
only with the variables' defaults, or only once a branch or loop is reached, is a warning.",
        fails: r#"
output "zones" {
  value = join(["a", "b"])
}
"#,
        passes: r#"
output "zones" {
  value = join(",", ["a", "b"])
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, _: &Context<'a>, out: &mut Reporter<'_>) {
        for_each_call(plan, |call, span| {
            let (name, count) = (call.name.trim_start_matches("core::"), call.arguments.len());
            if let Some(function) = functions::find(name)
                && !call.expands_last
                && !function.takes(count)
            {
                // As Terraform does, point at the first argument too many, or at the call's end.
                let (span, fault) = match function.max_arguments.filter(|most| *most < count) {
                    Some(most) => (call.arguments[most].span, format!("at most {most}")),
                    None => (
                        Span { start: span.end - 1, ..span },
                        format!("at least {}", function.min_arguments),
                    ),
                };
                report_call(
                    span,
                    format!("the number of arguments to `{name}` must be {fault}, not {count}"),
                    plan,
                    out,
                );
            }
        });
        for problem in &plan.problems {
            if let ProblemKind::Failure(failure) = problem.kind
                && let FailureKind::Call(_) = failure.kind
            {
                report_problem(problem, failure, out);
            }
        }
    }
}
