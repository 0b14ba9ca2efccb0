//! Only the whole run shows which comments were needed, so the `project` crate, which applies them,
//! reports under this rule.

use crate::Rule;
use crate::rule::meta;

pub struct UnusedIgnore;

impl Rule for UnusedIgnore {
    meta! {
        "unused-ignore", Hygiene, Note;
        summary: "An ignore comment silences nothing.",
        explanation: r#"
A `tfsight-ignore` or `tflint-ignore` comment names a rule that finds nothing where the comment
reaches, or a rule that does not exist. Left in place, it would hide a real finding later. Remove
the comment, or the rule from its list.

```hcl
# tfsight-ignore: count-element -- nothing below calls element()
resource "terraform_data" "web" {}
```

Nothing is said about rules that did not run, rules of tflint's provider plugins, or modules with
a syntax error. To keep a comment that is needed only sometimes, add `unused-ignore` to its list.
"#,
        fails: "",
        passes: "",
    }
}
