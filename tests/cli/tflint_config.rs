use crate::project::{NOTHING, Project};

const MAIN: &str = "variable \"unused\" {\n  type = string\n}\n";
const UNUSED: &str = "variables.tf:1 unused-declarations";
const UNDOCUMENTED: &str = "variables.tf:1 documented-variables";

fn with_config(config: &str) -> Project {
    Project::new(&[
        (".tflint.hcl", config),
        ("variables.tf", MAIN),
        ("main.tf", ""),
        ("outputs.tf", ""),
    ])
}

#[test]
fn presets_and_rule_blocks_choose_as_in_tflint() {
    let plugin = |rest| format!("plugin \"terraform\" {{\n  enabled = true\n  {rest}\n}}\n");
    let disabled = "config {\n  disabled_by_default = true\n}\n";
    let documented = "rule \"terraform_documented_variables\" {\n  enabled = true\n}\n";
    for (config, expected) in [
        (String::new(), vec![UNUSED]),
        (plugin(""), vec![UNDOCUMENTED, UNUSED]),
        (plugin("preset = \"recommended\""), vec![UNUSED]),
        (plugin("preset = \"all\"") + disabled, vec![UNDOCUMENTED, UNUSED]),
        (plugin("").replace("true", "false") + documented, vec![]),
        (plugin("") + disabled, vec![]),
        (format!("{disabled}{documented}"), vec![UNDOCUMENTED]),
    ] {
        let mut found = with_config(&config).found("");
        found.sort();
        assert_eq!(found, expected, "{config}");
    }
}

#[test]
fn severities_are_tflints_until_there_is_a_tfsight_file() {
    let project = with_config("");
    assert_eq!(project.check("").severities(), ["warning"]);
    project.write(".tfsight.hcl", "");
    assert_eq!(project.check("").severities(), ["note"]);
}

#[test]
fn one_line_names_what_has_no_effect() {
    let config =
        "config {\n  force = true\n}\nplugin \"aws\" {}\nrule \"aws_x\" {\n  enabled = false\n}\n";
    let stdout = with_config(config).run("check").stdout;
    assert!(stdout.contains("no effect: force, plugin \"aws\", rule \"aws_x\".\n"), "{stdout}");
}

#[test]
fn varfile_and_variables_set_values() {
    let project = Project::new(&[("main.tf", crate::variables::MAIN), ("two.tfvars", "n = 2\n")]);
    project.write(".tflint.hcl", "config {\n  varfile = [\"two.tfvars\"]\n}\n");
    assert_eq!(project.found("--select count"), crate::variables::CLASH);
    project.write(
        ".tflint.hcl",
        "config {\n  varfile   = [\"two.tfvars\"]\n  variables = [\"n=1\"]\n}\n",
    );
    assert_eq!(project.found("--select count"), NOTHING);
}
