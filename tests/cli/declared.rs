//! A team's own rules.

use crate::project::{NOTHING, Project, place, text};

const RULE: &str = r#"rule "owner-tag" {
  description   = "Buckets name an owner."
  resources     = ["aws_s3_*"]
  condition     = self.tags != null && contains(keys(self.tags), "owner")
  error_message = "The bucket has no owner tag."
  highlight     = "tags"

  fails  = "resource \"aws_s3_bucket\" \"a\" {}"
  passes = ["resource \"aws_s3_bucket\" \"a\" { tags = { owner = 1 } }"]
}
"#;
const BUCKET: &str = "variable \"tags\" {\n  type = map(string)\n}\nresource \"aws_s3_bucket\" \"a\" {\n  tags = var.tags\n}\n";
const CALLER: &str = "module \"logs\" {\n  source = \"./bucket\"\n  tags   = { team = \"a\" }\n}\n";

fn project() -> Project {
    Project::new(&[
        ("policy/tags.hcl", RULE),
        ("app/main.tf", CALLER),
        ("app/bucket/main.tf", BUCKET),
    ])
}

#[test]
fn fires_through_a_module_call_and_can_be_ignored_there() {
    let project = project();
    let findings = project.check("--rules policy").findings();
    assert_eq!(findings.len(), 1);
    assert_eq!(text(&findings[0]["message"]), "The bucket has no owner tag.");
    assert_eq!(
        (place(&findings[0]), place(&findings[0]["related"][0])),
        ("app/bucket/main.tf:5".into(), "app/main.tf:1".into())
    );

    project.write("app/main.tf", format!("# tfsight-ignore: owner-tag -- shared\n{CALLER}"));
    assert_eq!(project.found("--rules policy"), NOTHING);
}

#[test]
fn a_configuration_brings_rules_to_its_own_folders_only() {
    let project = project();
    project.write("app/.tfsight.hcl", "rule_folders = [\"../policy\"]\n");
    project.write("other/main.tf", "resource \"aws_s3_bucket\" \"a\" {}\n");
    assert_eq!(project.found(""), ["app/bucket/main.tf:5 owner-tag"]);
}

#[test]
fn is_listed_and_explained() {
    let project = project();
    assert!(project.run("rules --rules policy").stdout.contains("Buckets name an owner."));
    assert!(project.run("explain owner-tag --rules policy").stdout.contains("Reported:"));
}

#[test]
fn its_examples_are_run() {
    let project = project();
    let run = project.run("rules test policy");
    assert_eq!((run.status, &*run.stdout), (0, "owner-tag: ok, 2 examples\n"));

    for (old, new, complaint) in [
        ("owner = 1", "team = 1", "tags.hcl:9:13: the rule should accept this example"),
        ("self.tags != null && ", "", "tags.hcl:4:28: this fails on an example"),
        ("aws_s3_*", "aws_s4_*", "no resource of the rule's types"),
    ] {
        project.write("policy/tags.hcl", RULE.replace(old, new));
        let run = project.run("rules test policy");
        assert!(run.status == 1 && run.stdout.contains(complaint), "{}", run.stdout);
    }
}

#[test]
fn a_mistake_in_a_rule_stops_the_run() {
    let project = project();
    project.write("policy/tags.hcl", RULE.replace("keys(self.tags)", "file(\"x\")"));
    project.check("--rules policy").assert_refused("tags.hcl:4:49: a rule cannot call `file`");
    project.write("policy/tags.hcl", RULE.replace("owner-tag", "syntax-error"));
    project.check("--rules policy").assert_refused("there is already a rule `syntax-error`");
}
