use std::sync::Arc;

use tfsight_syntax::{FileId, Source};

use super::{DeclaredRule, matches_pattern};
use crate::Group;
use crate::Severity::Warning;
use crate::testing::{Example, assert_flags};

fn parse(arguments: &str) -> Result<DeclaredRule, String> {
    let text =
        format!("rule \"test\" {{\n resources = [\"azurerm_*\", \"acme_*\"]\n{arguments}\n}}\n");
    let file = tfsight_syntax::parse(Arc::new(Source::new(
        FileId::default(),
        "rule.hcl".into(),
        text.into(),
    )));
    DeclaredRule::parse_file(&file, Group::Custom)
        .map(|mut rules| rules.remove(0).0)
        .map_err(|error| error.message)
}

fn rule(condition: &str) -> DeclaredRule {
    parse(&format!(
        "condition = {condition}\nerror_message = \"Bad ${{self.name}}.\"\nhighlight = \"tags\""
    ))
    .unwrap()
}

fn account(arguments: &str) -> String {
    format!("variable \"x\" {{}}\nresource \"azurerm_storage_account\" \"a\" {{\n{arguments}\n}}\n")
}

const HEADER: &str = "resource \"azurerm_storage_account\" \"a\"";

#[test]
fn only_a_condition_known_to_be_false_reports() {
    let owner = rule("self.tags != null && contains(keys(self.tags), \"owner\")");
    assert_flags(&owner, &account(""), &[(Warning, HEADER)]);
    assert_flags(
        &owner,
        &account("tags = { team = var.x }"),
        &[(Warning, "tags = { team = var.x }")],
    );
    assert_flags(&owner, &account("tags = { owner = var.x }"), &[]);
    assert_flags(&owner, &account("tags = merge(var.x, { team = \"a\" })"), &[]);
    assert_flags(
        &owner,
        "resource \"acme_thing\" \"a\" {}\n",
        &[(Warning, "resource \"acme_thing\" \"a\"")],
    );
}

#[test]
fn blocks_are_lists() {
    let guarded = rule(
        "length(self.identity) > 0 && alltrue([for it in self.identity : it.identity_ids == null])",
    );
    assert_flags(&guarded, &account(""), &[(Warning, HEADER)]);
    assert_flags(&guarded, &account("identity {\n type = \"SystemAssigned\"\n}"), &[]);
    assert_flags(
        &guarded,
        &account("dynamic \"identity\" {\n for_each = var.x\n content {}\n}"),
        &[],
    );
}

#[test]
fn a_message_never_shows_a_secret() {
    let message = |name: &str| {
        Example::check(&rule("false"), &account(&format!("name = {name}")))
            .findings
            .remove(0)
            .message
    };
    assert_eq!(message("\"logs\""), "Bad logs.");
    assert_eq!(message("sensitive(\"logs\")"), "test");
}

#[test]
fn mistakes_are_named() {
    let complaint =
        |arguments: &str| parse(&format!("error_message = \"x\"\n{arguments}")).err().unwrap();
    assert_eq!(complaint(""), "the rule needs `condition`");
    assert_eq!(
        complaint("conditon = true"),
        "a rule has no argument `conditon`. Did you mean `condition`?"
    );
    assert_eq!(complaint("condition = var.x"), "a rule sees only `self`, not `var`");
    assert_eq!(
        complaint("condition = fileexists(\"x\")"),
        "a rule cannot call `fileexists`: it may not read files or the environment"
    );
}

#[test]
fn a_star_stands_for_any_text() {
    assert!(matches_pattern("*", "a") && matches_pattern("aws_*_policy", "aws_iam_role_policy"));
    assert!(
        !matches_pattern("aws_*_policy", "aws_iam_policy_attachment")
            && !matches_pattern("aws_s3", "aws_s3_bucket")
    );
}
