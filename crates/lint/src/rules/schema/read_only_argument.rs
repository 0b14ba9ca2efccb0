use super::structure::Mismatch;
use super::survey::for_each_mismatch;
use super::written::Entry;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct ReadOnlyArgument;

impl Rule for ReadOnlyArgument {
    meta! {
        "read-only-argument", Validate, Error;
        summary: "An attribute that only the provider sets is given a value.",
        explanation: "
Attributes such as `arn` are results. Terraform refuses a configuration that sets one, which often
happens after pasting the output of `terraform state show`.",
        fails: r#"
resource "aws_s3_bucket" "logs" {
  bucket = "logs"
  arn    = "arn:aws:s3:::logs"
}
"#,
        passes: r#"
resource "aws_s3_bucket" "logs" {
  bucket = "logs"
}
"#,
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        for_each_mismatch(cx, |site, mismatch| {
            if let Mismatch::ReadOnly(Entry { name, span, .. }) = mismatch
                && site.place.always(|block| block.block(name).is_none())
                && site.place.always_for(name, |attribute| !attribute.configurable())
            {
                let message = format!("`{name}` cannot be set, as {} computes it", site.place);
                out.report(span, message).help("Remove it.");
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::ReadOnlyArgument as RULE;
    use crate::Severity::Error;
    use crate::testing::assert_flags;

    #[test]
    fn null_sets_nothing() {
        assert_flags(&RULE, "resource \"aws_vpc\" \"a\" { arn = var.a }", &[(Error, "arn")]);
        assert_flags(&RULE, "resource \"aws_vpc\" \"a\" { arn = null }", &[]);
    }
}
