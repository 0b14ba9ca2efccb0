use tfsight_analysis::Plan;
use tfsight_providers::Block;

use super::evaluated::{for_each_body, show_source};
use super::mismatches::report_mismatches;
use super::structure::{Mismatch, Site};
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct MissingArgument;

impl Rule for MissingArgument {
    meta! {
        "missing-argument", Validate, Error;
        summary: "A required argument is left out or null.",
        explanation: "
Terraform refuses a resource or nested block that lacks an argument which the provider requires.
A null value counts as left out. A provider block's arguments are not checked, as they may come
from the environment.",
        fails: r#"
resource "azurerm_resource_group" "main" {
  name = "main"
}
"#,
        passes: r#"
resource "azurerm_resource_group" "main" {
  name     = "main"
  location = "westeurope"
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        report_mismatches(plan, cx, out, |site, mismatch, out| {
            if matches!(mismatch, Mismatch::Missing) && !cx.module.is_incomplete() {
                report_missing(site, out);
            }
        });
        for_each_body(plan, out, |at, out| {
            for (argument, attribute) in at.arguments(|argument| argument.value.is_null()) {
                let name = argument.name;
                if attribute.required
                    && at.instance.is_some()
                    && let Some(place) = at.place(cx)
                    && place.always(|block| requires(block, name))
                    && !at.has_unknown_names(&place)
                    && let message = format!("`{name}` is null, but {place} requires it")
                    && let Some(finding) =
                        at.report(argument.span, argument.value.marks(), message, out)
                {
                    show_source(finding.help("Give it a value."), argument, argument.value);
                }
            }
        });
    }
}

fn requires(block: &Block, name: &str) -> bool {
    block.attribute(name).is_some_and(|attribute| attribute.required)
}

fn report_missing(site: &Site<'_>, out: &mut Reporter<'_>) {
    let Site { place, written } = site;
    let mut names = place.level.names();
    names.retain(|name| {
        !written.has(name) && place.always(|it| requires(it, name)) && !site.is_accounted_for(name)
    });
    let is_provider = place.subject.kind.is_none();
    if !names.is_empty() && !is_provider {
        let noun = if names.len() == 1 { "argument" } else { "arguments" };
        let names = names.join("`, `");
        out.report(written.header, format!("{place} lacks the required {noun} `{names}`"))
            .help(format!("Set `{names}`."));
    }
}

#[cfg(test)]
mod tests {
    use super::super::{pinned, requiring};
    use super::MissingArgument as RULE;
    use crate::Severity::{Error, Note};
    use crate::testing::assert_flags;

    const HEADER: &str = "resource \"azurerm_resource_group\" \"a\"";

    fn group(body: &str) -> String {
        format!("{HEADER} {{\n name = \"a\"\n {body}\n}}\n")
    }

    #[test]
    fn an_unknown_name_may_account_for_it() {
        assert_flags(&RULE, &group("count = 0"), &[(Error, HEADER)]);
        assert_flags(&RULE, &pinned("azurerm", &group("locaton = 1")), &[]);
        assert_flags(&RULE, &requiring("azurerm", ">= 4.0", &group("region_id = 1")), &[]);
        assert_flags(&RULE, &pinned("azurerm", &group("region_id = 1")), &[(Error, HEADER)]);
        assert_flags(
            &RULE,
            &format!("{}# file: override.tf\n{}", group(""), group("location = 1")),
            &[],
        );
    }

    #[test]
    fn an_argument_is_missing_only_if_every_allowed_release_requires_it() {
        let header = "resource \"azurerm_storage_container\" \"a\"";
        let text = format!("{header} {{ name = \"a\" }}");
        assert_flags(&RULE, &requiring("azurerm", "4.8.0", &text), &[]);
        assert_flags(&RULE, &requiring("azurerm", "4.7.0", &text), &[(Error, header)]);
        assert_flags(&RULE, &requiring("azurerm", "~> 4.0", &text), &[]);
    }

    #[test]
    fn null_is_missing() {
        assert_flags(&RULE, &group("location = null"), &[(Error, "location = null")]);
        let variable = "variable \"l\" { default = null }\n";
        let text = variable.to_owned() + &group("location = var.l");
        assert_flags(&RULE, &text, &[(Note, "location = var.l")]);
        let guarded = group("location = var.l\ncount = var.l == null ? 0 : 1");
        assert_flags(&RULE, &(variable.to_owned() + &guarded), &[]);
    }

    #[test]
    fn the_environment_may_fill_a_block_of_a_provider() {
        assert_flags(&RULE, "provider \"github\" {\n app_auth {}\n}\n", &[]);
    }
}
