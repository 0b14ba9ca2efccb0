//! Writes the rule reference from the rules themselves.

use std::fmt::Write;

use anyhow::Result;
use tfsight_lint::{Rule, built_in_rules};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");

const INTRODUCTION: &str = "# Rules

<!-- Written by `cargo xtask docs` from each rule's own file. -->

| Severity | Promise | Fails the run |
|---|---|---|
| `error` | Terraform or the cloud will refuse this, for every input or for the tfvars in effect | yes |
| `warning` | It runs, and an ordinary event, named in the message, will cause damage; or it fails with the variables' defaults | yes |
| `note` | Advice and hygiene | with `--fail-on note` |

The severity below is a rule's usual one. A finding is raised where failure is certain, and lowered
where the evidence is weaker. What cannot be known is not reported. `tfsight explain RULE` prints
one rule, and `--select` takes ids and groups.

| Rule | Group | Severity | Reports |
|---|---|---|---|
";

pub fn run() -> Result<()> {
    Ok(std::fs::write(PATH, reference())?)
}

fn reference() -> String {
    let mut metas: Vec<_> = built_in_rules().map(Rule::meta).collect();
    metas.sort_by_key(|meta| (meta.group, &meta.id));
    let mut text = INTRODUCTION.to_owned();
    for meta in &metas {
        _ = writeln!(
            text,
            "| [`{0}`](#{0}) | {1} | {2} | {3} |",
            meta.id,
            meta.group.as_str(),
            meta.default_state(),
            meta.summary.replace('|', "\\|")
        );
    }
    metas.iter().for_each(|meta| _ = write!(text, "\n#{}", meta.page()));
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rule_reference_is_current() {
        assert!(
            std::fs::read_to_string(super::PATH).unwrap() == super::reference(),
            "run `cargo xtask docs`"
        );
    }
}
