use crate::project::{NOTHING, Project, VOLATILE};

fn with_config(config: &str) -> Project {
    Project::new(&[(".tfsight.hcl", config), ("a/main.tf", VOLATILE), ("b/main.tf", VOLATILE)])
}

#[test]
fn subfolders_inherit_and_add() {
    let project = with_config("rule \"volatile-replace\" {\n  severity = \"note\"\n}\n");
    project.write("b/.tfsight.hcl", "rule \"volatile-replace\" {\n  severity = \"error\"\n}\n");
    project.write("b/c/main.tf", VOLATILE);
    assert_eq!(project.check("").severities(), ["note", "error", "error"]);
    let mut inside = project.command("check --format json --select replace");
    assert_eq!(
        crate::project::Run::of(inside.current_dir(project.path("a"))).severities(),
        ["note"]
    );
}

#[test]
fn settings_that_a_lone_cr_turns_into_a_comment_are_refused() {
    with_config("# ours\rignore = [\"replace\"]\r").run("check").assert_refused("ends in CR alone");
}

#[test]
fn the_search_stops_at_the_repository() {
    let project = with_config("ignore = [\"replace\"]");
    project.write("a/.git", "gitdir: elsewhere");
    assert_eq!(project.found("a"), ["a/main.tf:2 volatile-replace"]);
    assert_eq!(project.found("b"), NOTHING);
}

#[test]
fn the_command_line_wins_over_all_but_overrides() {
    let project = with_config(
        "select = [\"json\"]\noverride {\n  paths  = [\"b/\"]\n  ignore = [\"replace\"]\n}\n",
    );
    assert_eq!(project.found(""), NOTHING);
    assert_eq!(project.found("--select replace"), ["a/main.tf:2 volatile-replace"]);
    project.write("ci/strict.hcl", "exclude = [\"/a\"]");
    assert_eq!(project.found("--config ci/strict.hcl"), ["b/main.tf:2 volatile-replace"]);
}

#[test]
fn an_override_can_switch_a_rule_on_for_one_file() {
    let config = "override {\n  paths = [\"api.tf\"]\n  rule \"documented-outputs\" {}\n}\n";
    let output = |name| format!("output \"{name}\" {{\n  value = 1\n}}\n");
    let project = Project::new(&[
        (".tfsight.hcl", config),
        ("api.tf", &output("a")),
        ("main.tf", &output("b")),
    ]);
    assert_eq!(project.found(""), ["api.tf:1 documented-outputs"]);
}

#[test]
fn excludes_hold_even_for_named_files() {
    let project = with_config("exclude = [\"b\", \"*.gen.tf\"]");
    project.write("a/x.gen.tf", VOLATILE.replace("\"a\"", "\"b\""));
    project.write("b/.tfsight.hcl", "not read");
    assert_eq!(project.found(""), ["a/main.tf:2 volatile-replace"]);
    assert_eq!(project.found("b/main.tf"), NOTHING);
}

#[test]
fn options_reach_the_rule() {
    let config = "rule \"naming-convention\" {\n  output {\n    format = \"none\"\n  }\n}\n";
    let main = "locals {\n  Bad = 1\n}\noutput \"Bad\" {\n  value = local.Bad\n}\n";
    assert_eq!(
        Project::new(&[(".tfsight.hcl", config), ("main.tf", main)]).found(""),
        ["main.tf:2 naming-convention"]
    );
}

#[test]
fn mistakes_are_refused_with_their_place() {
    for (config, complaint) in [
        ("\nselct = []", ".tfsight.hcl:2:1: there is no setting `selct`. Did you mean `select`?"),
        (
            "ignore = [\"count-elemnt\"]",
            ":1:11: there is no rule or group `count-elemnt`. Did you mean `count-element`?",
        ),
        ("rules \"x\" {}", "there is no block `rules`. Did you mean `rule`?"),
        ("rule \"count\" {}", ":1:6: there is no rule `count`"),
        ("rule \"count-element\" { severity = \"warn\" }", "Use one of: note, warning, error."),
        (
            "rule \"count-element\" {\n  enabld = false\n}",
            ":2:3: there is no setting `enabld`. Did you mean `enabled`?",
        ),
        ("select = \"count\"", "must be a list"),
        ("exclude = [\"a[\"]", "no path pattern"),
        ("override {}", "needs `paths"),
        ("var_files = [\"gone.tfvars\"]", "gone.tfvars: cannot be read"),
        ("select = [", ".tfsight.hcl:1:"),
    ] {
        with_config(config).run("check").assert_refused(complaint);
    }
    with_config("").run("check --config gone.hcl").assert_refused("gone.hcl: cannot be read");
}

#[test]
fn the_nearest_tool_setting_names_the_tool_and_its_version() {
    let check = "locals {\n  a = urldecode(\"a\")\n}\n";
    let project = Project::new(&[("a/main.tf", check), ("b/main.tf", check), ("c/main.tf", check)]);
    project.write(".tfsight.hcl", "tool = \"terraform\"\n");
    project.write("b/.tfsight.hcl", "tool = \"opentofu 1.7\"\n");
    project.write("c/.tfsight.hcl", "tool = \"opentofu < 1.7\"\n");
    let expected = ["a/main.tf:2 unsupported-feature", "c/main.tf:2 unsupported-feature"];
    assert_eq!(project.found("--select unsupported-feature"), expected);
    project.write(".tfsight.hcl", "tool = \"pulumi\"\n");
    project.run("check").assert_refused("`tool` is");
}

#[test]
fn terragrunt_settings_in_tfvars_show_terraform_0_11() {
    let project = Project::repository(&[
        ("a/main.tf", "variable \"a\" { type = \"map\" }\n"),
        ("a/terraform.tfvars", "terragrunt = {\n  include {\n    path = \"..\"\n  }\n}\n"),
    ]);
    assert!(project.run("check").stdout.contains("Terraform 0.11"));
    assert_eq!(project.found(""), NOTHING);
    project.write("a/terragrunt.hcl", "");
    assert!(!project.run("check").stdout.contains("Terraform 0.11"));
}

#[test]
fn code_pinned_below_0_12_gets_one_notice() {
    let old = "module \"m\" {\n  source = \"./m\"\n  \"a\" = 1\n}\n";
    let project = Project::repository(&[("a/main.tf", old), ("a/m/main.tf", VOLATILE)]);
    project.write(".terraform-version", "0.11.14\n");
    let run = project.run("check");
    assert_eq!(run.stdout.matches("Terraform 0.11").count(), 1, "{}", run.stdout);
    assert_eq!(project.found(""), NOTHING);
}

#[test]
fn code_in_the_syntax_of_0_11_gets_one_error_unless_something_says_otherwise() {
    let outputs = (0..20).map(|it| format!("output \"o{it}\" {{\n value = \"${{var.a}}\"\n}}\n"));
    let variables = "variable \"a\" {\n type = \"list\"\n}\nvariable \"b\" {\n type = \"map\"\n}\n";
    let project = Project::new(&[("main.tf", &outputs.collect::<String>()), ("v.tf", variables)]);
    assert_eq!(project.found(""), ["v.tf:2 unsupported-feature"]);
    let run = project.run("check");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("v.tf:2: Code for Terraform 0.11"), "{}", run.stdout);
    for later in ["locals {\n a = var.a\n}\n", "terraform {\n required_version = \">= 1\"\n}\n"] {
        project.write("later.tf", later);
        assert_eq!(project.found("--select invalid-structure").len(), 2, "{later}");
    }
}
