//! What steers a run: configuration files, declared rules, comments and baselines.

use tfsight_analysis::MemoryFiles;
use tfsight_project::{Baseline, Settings};

use crate::mutate::mutate;
use crate::{example_folder, fuzz, linter_for};

/// It has a `volatile-replace` warning.
const MODULE: &str = r#"
resource "random_pet" "a" {
  prefix  = uuid()
  keepers = { owner = "me" }
}
"#;

const SETTINGS: [&str; 3] = [
    r#"# file: .tfsight.hcl
select = ["all"]
ignore = ["required-version"]
exclude = ["generated/", "*.gen.tf", "![a-c]?.tf"]
rule "naming-convention" {
  severity = "error"
  format = "snake_case"
  resource {
    custom = "^[a-z]+$"
  }
}
override {
  paths = ["**/test/"]
  ignore = ["hygiene"]
}
"#,
    r#"# file: .tflint.hcl
config {
  disabled_by_default = false
  ignore_module = { "a/b/c" = true }
}
plugin "terraform" {
  enabled = true
  preset = "all"
}
rule "terraform_module_pinned_source" {
  enabled = true
  style = "flexible"
  default_branches = ["dev"]
}
"#,
    r#"# file: rules/owner.hcl
rule "owner" {
  description = "Pets name an owner."
  severity = "warning"
  resources = ["random_*"]
  when = self.length == null
  condition = contains(keys(self.keepers), "team")
  error_message = "It has only ${length(self.keepers)} keepers."
  highlight = "keepers"
  fails = "resource \"random_pet\" \"a\" { keepers = {} }"
}
"#,
];

#[test]
fn settings_are_used_or_refused_by_name() {
    let make = |rng: &mut fastrand::Rng| mutate(rng.choice(SETTINGS).unwrap(), MODULE, rng);
    fuzz(150, make, |text, _| {
        let has_rules = text.starts_with("# file: rules");
        let rule_folders = Vec::from_iter(has_rules.then(|| example_folder().join("rules")));
        let settings = Settings { rule_folders, ..Settings::default() };
        let (mut linter, targets) = linter_for(&format!("{MODULE}{text}"), settings);
        match linter.check(&targets) {
            Ok(outcome) => assert!(outcome.failures.is_empty()),
            Err(refusal) => {
                let refusal = refusal.describe(&example_folder());
                assert!(refusal.contains(".hcl"), "{refusal}");
            }
        }
        linter.rules.test_declared(&linter.workspace);
    });
}

#[test]
fn a_comment_silences_nothing_far_from_it() {
    const COMMENTS: &str = "# tfsight-ignore: volatile-replace, hygiene -- why\n\
        locals { a = \"${1}\" } // tflint-ignore: terraform_unused_declarations, all\n\
        /* tfsight-ignore-file: json, comment-syntax */ locals { b = 1 } # tfsight-ignore";
    let make = |rng: &mut fastrand::Rng| mutate(COMMENTS, COMMENTS, rng);
    fuzz(150, make, |text, _| {
        let example = format!("{MODULE}# file: other.tf\n{text}");
        let (mut linter, targets) = linter_for(&example, Settings::default());
        let outcome = linter.fix(&targets, tfsight_lint::Safety::Unsafe, None).unwrap().outcome;
        assert!(outcome.failures.is_empty());
        assert!(outcome.findings.iter().any(|finding| finding.rule == "volatile-replace"));
    });
}

#[test]
fn a_baseline_is_read_or_refused_by_name() {
    const BASELINE: &str = include_str!("../../../../testdata/baseline/version-1.json");
    let make = |rng: &mut fastrand::Rng| mutate(BASELINE, BASELINE, rng);
    fuzz(500, make, |text, _| {
        let files = MemoryFiles::from_example(&format!("# file: old.json\n{text}"));
        match Baseline::read(&files, &example_folder().join("old.json")) {
            Ok(_) => assert!(text.contains("\"tfsight_baseline\"")),
            Err(refusal) => assert!(refusal.describe(&example_folder()).starts_with("old.json: ")),
        }
    });
}
