use tfsight_analysis::Target;
use tfsight_providers::Constraints;

use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct WorkspaceRemote;

impl Rule for WorkspaceRemote {
    meta! {
        "workspace-remote", Hygiene, Note;
        summary: "`terraform.workspace` is used with the remote backend on Terraform 1.0.",
        explanation: r#"
In a remote run, Terraform 1.0 always calls the workspace `default`. Require 1.1 or later, or pass
the name in as a variable. The rule applies only when `required_version` is set and allows 1.0."#,
        fails: r#"
terraform {
  required_version = ">= 1.0"
  backend "remote" {}
}

output "stage" {
  value = terraform.workspace
}
"#,
        passes: r#"
terraform {
  required_version = ">= 1.1"
  backend "remote" {}
}

output "stage" {
  value = terraform.workspace
}
"#,
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        let settings = || cx.module.blocks_of("terraform");
        let mut backends = settings().flat_map(|block| block.blocks_of("backend"));
        if !backends.any(|backend| backend.label(0) == Some("remote")) || cx.module.is_incomplete()
        {
            return;
        }
        let required = settings().filter_map(|block| block.expr("required_version")?.as_str());
        let all = required.map(|text| format!("{text}, ")).collect::<String>();
        let allowed = Constraints::parse(&format!("{all}~> 1.0.0"));
        if all.is_empty() || !allowed.is_ok_and(|allowed| allowed.least().is_some()) {
            return;
        }
        let workspace = Target::Context { root: "terraform", name: "workspace" };
        for reference in cx.references.all.iter().filter(|reference| reference.target == workspace)
        {
            out.report(
                reference.span,
                "in a remote run on Terraform 1.0 this is always \"default\"",
            )
            .help("Require Terraform 1.1 or later, or pass the name in as a variable.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::WorkspaceRemote;
    use crate::rules::hygiene::testing::{assert_notes, local};

    #[test]
    fn needs_the_remote_backend_and_an_old_version() {
        for (settings, expected) in [
            (
                "required_version = \"~> 1.0.5\"\nbackend \"remote\" {}",
                &["terraform.workspace"][..],
            ),
            ("required_version = \">= 1.0\"\nbackend \"s3\" {}", &[]),
            ("backend \"remote\" {}", &[]),
        ] {
            let text = format!("terraform {{\n{settings}\n}}\n{}", local("terraform.workspace"));
            assert_notes(&WorkspaceRemote, &text, expected);
        }
    }
}
