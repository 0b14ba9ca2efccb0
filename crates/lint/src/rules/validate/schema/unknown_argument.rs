use std::ops::BitAnd;

use tfsight_analysis::{DeclarationKind, Plan};

use super::mismatches::report_mismatches;
use super::schema_path::Subject;
use super::structure::Mismatch;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};
use tfsight_analysis::written::{Entry, Form};

const LIFECYCLE_SETTINGS: [&str; 4] =
    ["create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"];

pub struct UnknownArgument;

impl Rule for UnknownArgument {
    meta! {
        "unknown-argument", Validate, Error;
        summary: "A resource or provider has no argument of this name.",
        explanation: "
Terraform refuses an argument that is not in the provider's schema, and a nested block that is
written with `=`. It is a warning in a `dynamic` block that `terraform validate` skips and that may
never be made.

Unless tfsight has facts for the very release in use, a name may be newer than they are. It is then
reported only if it is a near miss of a known name, or if an earlier major version had it.",
        fails: r#"
resource "aws_vpc" "main" {
  cidr_blok = "10.0.0.0/16"
}
"#,
        passes: r#"
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}
"#,
    }

    /// No release will come to have these names, so its age does not matter.
    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        for resource in cx.module.declared(DeclarationKind::Resource) {
            let names = resource.block.attributes.iter().map(|it| &it.name);
            for name in names.filter(|name| LIFECYCLE_SETTINGS.contains(&&***name)) {
                let Some(subject) = Subject::of(cx, cx.module, resource) else { continue };
                let schemas = subject.selection.all.iter().filter_map(|pack| subject.schema(pack));
                if schemas.map(|it| it.item(name).is_none()).reduce(BitAnd::bitand) == Some(true) {
                    out.report(name.span, format!("{subject} has no argument `{name}`"))
                        .help("It belongs in a `lifecycle` block.");
                }
            }
        }
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        report_mismatches(plan, cx, out, |site, mismatch, out| match mismatch {
            Mismatch::Unknown(
                entry @ Entry { name, span, form: Form::Argument(_) | Form::Either(_), .. },
            ) => {
                if let Some(absence) = site.absence(entry) {
                    let message = format!("{} has no argument `{name}`", site.place);
                    site.explain(&absence, entry, out.report(span, message));
                }
            }
            Mismatch::BlockAsArgument(Entry { name, span, .. })
                if site.place.always(|block| block.attribute(name).is_none()) =>
            {
                out.report(span, format!("`{name}` is a block in {}, not an argument", site.place))
                    .help(format!(
                        "Write `{name} {{ ... }}` without `=`, or make the blocks with `dynamic \"{name}\"`."
                    ));
            }
            _ => {}
        });
    }
}

#[cfg(test)]
mod tests {
    use super::super::{pinned, requiring};
    use super::UnknownArgument as RULE;
    use crate::Severity::{Error, Warning};
    use crate::testing::{Example, assert_flags};

    fn vpc(body: &str) -> String {
        format!("resource \"aws_vpc\" \"a\" {{\n count = 0\n{body}\n}}\n")
    }

    #[test]
    fn a_far_name_counts_only_where_the_release_is_known() {
        assert_flags(&RULE, &requiring("aws", "~> 6.0", &vpc("colour = 1")), &[]);
        assert_flags(&RULE, &pinned("aws", &vpc("colour = 1")), &[(Error, "colour")]);
        let enclosed =
            requiring("azurerm", "4.10.0", "resource \"azurerm_subnet\" \"a\" { colour = 1 }");
        assert_flags(&RULE, &enclosed, &[(Error, "colour")]);
    }

    #[test]
    fn a_lifecycle_setting_is_misplaced_in_every_release() {
        let (text, expected) = (vpc("prevent_destroy = true"), [(Error, "prevent_destroy")]);
        for text in [requiring("aws", "~> 3.0", &text), pinned("aws", &text), text.clone()] {
            assert_flags(&RULE, &text, &expected);
        }
        assert_flags(&RULE, &text.replace("aws_vpc", "acme_vpc"), &[]);
    }

    #[test]
    fn a_major_that_has_ended_is_enclosed_by_the_next() {
        let network = "resource \"google_compute_network\" \"a\" { colour = 1 }";
        assert_flags(&RULE, &requiring("google", "~> 7.0", network), &[(Error, "colour")]);
        assert_flags(&RULE, &requiring("google", ">= 7.0", network), &[]);
    }

    #[test]
    fn a_near_miss_counts_unless_the_known_name_is_set_too() {
        assert_flags(&RULE, &vpc("cidr_blocks = []"), &[(Error, "cidr_blocks")]);
        assert_flags(&RULE, &vpc("cidr_blocks = []\ncidr_block = \"\""), &[]);
        assert_flags(&RULE, &vpc("depend_on = []"), &[(Error, "depend_on")]);
        let shortened = "resource \"azurerm_subnet\" \"a\" { resource_group = 1 }";
        assert_flags(&RULE, shortened, &[(Error, "resource_group")]);
    }

    #[test]
    fn an_argument_is_not_renamed_to_a_block() {
        let text = "resource \"aws_autoscaling_group\" \"a\" { tags = [] }";
        assert_flags(&RULE, text, &[(Error, "tags")]);
        assert_eq!(Example::check(&RULE, text).fixed(), None);
    }

    #[test]
    fn a_name_from_the_next_major_may_have_come_earlier() {
        let text =
            "resource \"azurerm_storage_account\" \"a\" { https_traffic_only_enabled = true }";
        assert_flags(&RULE, &requiring("azurerm", "~> 3.0", text), &[]);
        let text =
            "resource \"azurerm_storage_account\" \"a\" { enable_https_traffic_only = true }";
        assert_flags(&RULE, &requiring("azurerm", ">= 3.0", text), &[]);
        let expected = [(Error, "enable_https_traffic_only")];
        assert_flags(&RULE, &requiring("azurerm", "~> 4.0", text), &expected);
    }

    #[test]
    fn looks_inside_blocks_of_every_form() {
        let text = r#"
provider "aws" {
  regoin = "eu-west-1"
}
resource "aws_security_group" "a" {
  dynamic "ingress" {
    for_each = [1]
    content { protocl = "tcp" }
  }
  timeouts = {}
}
action "aws_lambda_invoke" "a" {
  config { paylaod = "{}" }
}
"#;
        let names = ["timeouts", "protocl", "paylaod", "regoin"];
        assert_flags(&RULE, &pinned("aws", text), &names.map(|name| (Error, name)));
    }

    #[test]
    fn warns_in_a_block_that_terraform_may_never_read() {
        let dynamic = |name| {
            format!("dynamic \"ingress\" {{\n for_each = var.a\n content {{ {name} = 1 }}\n}}\n")
        };
        let blocks = dynamic("protocl") + &dynamic("to_prot");
        let text = format!("resource \"aws_security_group\" \"a\" {{\n{blocks}}}");
        assert_flags(&RULE, &text, &[(Error, "protocl"), (Warning, "to_prot")]);
    }

    #[test]
    fn warns_in_a_provider_block_that_nothing_uses() {
        assert_flags(&RULE, "provider \"aws\" { regoin = 1 }", &[(Warning, "regoin")]);
    }

    #[test]
    fn reads_json_and_overrides() {
        let text = r#"# file: main.tf.json
{"resource": {"aws_instance": {"a": {"//": "", "root_block_device": [{"//": "", "encryptd": true}]}}}}
"#;
        assert!(Example::check(&RULE, text).fixed().unwrap().contains("\"encrypted\": true"));
        let text = format!("{}# file: override.tf\n{}", vpc(""), vpc("tgas = {}"));
        assert_flags(&RULE, &text, &[(Error, "tgas")]);
    }
}
