use super::standard_module_structure::start_of_module;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct RequiredVersion;

impl Rule for RequiredVersion {
    meta! {
        "required-version", Hygiene, Note;
        summary: "A module does not say which versions of Terraform it needs.",
        explanation: "
With `required_version`, a release that is too old stops with a clear message instead of a
puzzling syntax error. The finding is at the first `terraform` block, or else at the start of
`main.tf` or of the module's first file.",
        fails: "terraform {}\n",
        passes: "terraform {\n  required_version = \">= 1.5\"\n}\n",
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        let settings = || cx.module.blocks_of("terraform");
        if cx.module.is_incomplete()
            || settings().any(|it| it.attribute("required_version").is_some())
        {
            return;
        }
        if let Some(span) =
            settings().next().map(|it| it.header()).or_else(|| start_of_module(cx.module))
        {
            out.report(span, "this module has no `required_version`")
                .help("Set `required_version` in a `terraform` block.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RequiredVersion as Rule;
    use crate::rules::hygiene::testing::assert_notes;
    use crate::testing::Example;

    #[test]
    fn points_at_a_file_that_exists() {
        assert_notes(&Rule, "locals {}\n# file: z.tf\nterraform {}\n", &["terraform"]);
        assert_notes(&Rule, "# Main.\n# file: a.tf\nlocals {}\n", &["#"]);
        assert_notes(&Rule, "# file: a.tf\nlocals {}\n", &["locals"]);
    }

    #[test]
    fn a_broken_file_may_hold_it() {
        assert_eq!(Example::check(&Rule, "locals {}\n# file: a.tf\nterraform {\n").flagged(), []);
    }
}
