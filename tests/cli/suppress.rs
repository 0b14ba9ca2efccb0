use crate::project::{NOTHING, Project, VOLATILE, text};

fn found(main: &str) -> Vec<String> {
    Project::new(&[("main.tf", main)]).found("")
}

fn second() -> String {
    VOLATILE.replace("\"a\"", "\"b\"")
}

#[test]
fn a_comment_covers_its_line_or_what_starts_below() {
    let comment = "# tfsight-ignore: volatile-replace -- rebuilt on purpose, see a/b";
    for main in [
        format!("{comment}\n{VOLATILE}"),
        format!("{comment}\n# Another comment.\n\n{VOLATILE}"),
        format!("\u{feff}{comment}\n{VOLATILE}").replace('\n', "\r\n"),
        VOLATILE.replace("{", &format!("{{ {comment}")),
        VOLATILE.replace("()", &format!("() {comment}")),
        VOLATILE.replace("  prefix", &format!("  {comment}\n  prefix")),
        format!("/* tfsight-ignore: replace */\n{VOLATILE}"),
        format!("#tfsight-ignore\n{VOLATILE}"),
        format!("# tflint-ignore: aws_other, all # why\n{VOLATILE}"),
    ] {
        let line = main.lines().count() + 2;
        assert_eq!(
            found(&(main.clone() + &second())),
            [format!("main.tf:{line} volatile-replace")],
            "{main}"
        );
    }
}

#[test]
fn text_that_is_no_directive_silences_nothing() {
    for lead in [
        "# Never use tfsight-ignore: all",
        "# tfsight-ignored",
        "moved {\n} # tfsight-ignore: replace, unused-ignore",
    ] {
        let project = Project::new(&[("main.tf", &format!("{lead}\n{VOLATILE}"))]);
        assert_eq!(project.found("--select replace").len(), 1, "{lead}");
    }
    assert_eq!(found(&VOLATILE.replace("uuid()", "\"${uuid()} # tfsight-ignore: all\"")).len(), 1);
}

#[test]
fn a_file_comment_covers_its_file_alone() {
    let main = format!("{VOLATILE}# tfsight-ignore-file: volatile-replace\n");
    let json = r#"{"//": "tflint-ignore-file: terraform_unused_declarations", "locals": {"x": 1}}"#;
    let project = Project::new(&[("main.tf", &main), ("other.tf", &second()), ("x.tf.json", json)]);
    assert_eq!(project.found(""), ["other.tf:2 volatile-replace"]);
}

#[test]
fn any_location_of_the_chain_will_do() {
    let locals =
        "locals {\n  # tfsight-ignore: volatile-replace\n  id = <<EOT\na\n${uuid()}\nEOT\n}\n";
    assert_eq!(found(&(VOLATILE.replace("uuid()", "local.id") + locals)), NOTHING);
}

#[test]
fn the_argument_covers_the_template_that_it_reads() {
    let main = "resource \"aws_iam_policy\" \"a\" {\n  # HERE\n  policy = templatefile(\"t/p.tftpl\", {})\n}\n";
    let project = Project::new(&[("main.tf", main), ("t/p.tftpl", "{\n  \"a\": 1,\n}\n")]);
    assert_eq!(project.found("--select json-invalid"), ["t/p.tftpl:2 json-invalid"]);
    project.write("main.tf", main.replace("HERE", "tfsight-ignore: json"));
    assert_eq!(project.found(""), NOTHING);
}

#[test]
fn tflints_names_work_in_tflints_comments() {
    assert_eq!(
        found(
            "# tflint-ignore: terraform_unused_declarations, terraform_typed_variables\nvariable \"v\" {}\n"
        ),
        NOTHING
    );
}

#[test]
fn comments_that_silence_nothing_are_noted() {
    let project = Project::new(&[]);
    let noted = |comment: &str, arguments| {
        project.write("main.tf", format!("# {comment}\nresource \"terraform_data\" \"a\" {{}}\n"));
        let findings = project.check(arguments).findings();
        Vec::from_iter(findings.iter().map(|finding| text(&finding["help"]).to_owned()))
    };
    assert_eq!(noted("tfsight-ignore: count-element", ""), ["Remove the comment."]);
    assert_eq!(noted("tfsight-ignore: count-elemnt", ""), ["Did you mean `count-element`?"]);
    assert_eq!(
        noted("tflint-ignore: terraform_typed_variables, aws_x", ""),
        ["Remove it from the comment."]
    );
    assert_eq!(noted("tfsight-ignore: count-element", "--ignore count"), NOTHING);
    assert_eq!(noted("tfsight-ignore: naming-convention", ""), NOTHING);
    assert_eq!(noted("tfsight-ignore: count-element, unused-ignore", ""), NOTHING);
    assert_eq!(noted("tflint-ignore: aws_instance_invalid_type, all", ""), NOTHING);
}

#[test]
fn removing_an_unused_comment_is_an_unsafe_fix() {
    let main = "# tfsight-ignore: index-empty\noutput \"o\" {\n  value = 1 # tfsight-ignore: index-empty\n}\n";
    let project = Project::new(&[("main.tf", main)]);
    assert_eq!(project.found("--fix").len(), 2);
    assert_eq!(project.found("--fix --unsafe-fixes"), NOTHING);
    assert_eq!(project.read("main.tf"), "output \"o\" {\n  value = 1\n}\n");
}
