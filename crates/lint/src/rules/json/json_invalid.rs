use tfsight_analysis::{FailureKind, Plan, ProblemKind};
use tfsight_syntax::Span;

use crate::json::Document;
use crate::json::flaw::{Flaw, FlawKind, Repair, Scope};
use crate::rule::meta;
use crate::{Edit, Finding, Reporter, Rule, Safety, Severity};

pub struct JsonInvalid;

impl Rule for JsonInvalid {
    meta! {
        "json-invalid", Json, Error;
        summary: "Text that has to be JSON is not.",
        explanation: r#"
Terraform checks JSON only once every value in it is known, which is often during apply. This rule
reads heredocs, strings, `file()` and `templatefile()` with their unknown parts left open, follows
each branch of `if`, and runs `for` with none, one and two rounds. A mistake that only some inputs
reach is a warning.

Build the value with `jsonencode()`, which always gives JSON. The fix removes a trailing comma or
doubles a stray backslash."#,
        fails: r#"
variable "machine_id" {
  type = string
}

resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"

  settings = <<-JSON
    { "commandToExecute": "whoami", }
  JSON
}
"#,
        passes: r#"
variable "machine_id" {
  type = string
}

resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"

  settings = <<-JSON
    { "commandToExecute": "whoami" }
  JSON
}
"#,
    }

    fn check_json<'a>(&self, json: &Document<'a>, plan: &Plan<'a>, out: &mut Reporter<'_>) {
        for flaw in json.flaws() {
            match flaw.kind {
                FlawKind::Invalid(mistake, repair) => {
                    let is_sure = flaw.event.is_none() && mistake.scope != Scope::LikelyToken;
                    let when = if flaw.event.is_some() { " for some inputs" } else { "" };
                    let message =
                        format!("`{}` gets invalid JSON{when}: {}", json.name, mistake.problem);
                    let finding = json.report_flaw(out, flaw, message);
                    finding.severity(json.severity(flaw.marks, is_sure)).help(mistake.help);
                    offer(repair, json, plan, finding);
                }
                FlawKind::Collection(value) => {
                    let message = format!(
                        "`{}` gets no JSON: {} cannot be put into text",
                        json.name,
                        value.noun()
                    );
                    json.report_flaw(
                        out,
                        &Flaw { span: expression_in(flaw.span, plan), ..*flaw },
                        message,
                    )
                    .severity(json.severity(value.own_marks(), flaw.event.is_none()))
                    .help("Write `${jsonencode(...)}` without quotes around it.");
                }
                _ => {}
            }
        }
    }
}

/// The place where `type-mismatch` reports the same fault, so that only one of the two shows.
fn expression_in(hole: Span, plan: &Plan<'_>) -> Span {
    let mut failures = plan.problems.iter().filter(|problem| matches!(problem.kind, ProblemKind::Failure(failure) if matches!(failure.kind, FailureKind::NotText)));
    failures.find(|problem| hole.contains(problem.span)).map_or(hole, |problem| problem.span)
}

fn offer(repair: Repair<'_>, json: &Document<'_>, plan: &Plan<'_>, finding: &mut Finding) {
    // Text that is written elsewhere may have other uses, which work.
    let is_safe = finding.severity == Severity::Error && json.extent.contains(finding.span);
    let safety = |is_clear| if is_safe && is_clear { Safety::Safe } else { Safety::Unsafe };
    match repair {
        Repair::None => {}
        Repair::RemoveComma => {
            _ = finding.fix(safety(true), "Remove the comma", [Edit::replace(finding.span, "")])
        }
        Repair::Double { backslashes, is_clear } => {
            let double = |span: &Span| {
                Edit::replace(*span, plan.workspace.source(span.file).slice(*span).repeat(2))
            };
            finding.fix(safety(is_clear), "Double the backslash", backslashes.iter().map(double));
        }
    }
}
