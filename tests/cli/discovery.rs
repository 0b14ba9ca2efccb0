use crate::project::{NOTHING, Project, VOLATILE};

#[test]
fn skips_what_is_hidden_or_ignored_unless_it_is_named() {
    let folders = ["a", "a/.terraform/modules/x", ".hidden", "build/x", "b/tmp", "b/keep.d", "é ü"];
    let project = Project::repository(&[
        (".gitignore", "build/\n*.d\n"),
        ("b/.gitignore", "/tmp\n!keep.d\n"),
    ]);
    folders.iter().for_each(|folder| project.write(format!("{folder}/main.tf"), VOLATILE));
    let found = |folders: &[&str]| {
        Vec::from_iter(folders.iter().map(|folder| format!("{folder}/main.tf:2 volatile-replace")))
    };
    assert_eq!(project.found(""), found(&["a", "b/keep.d", "é ü"]));
    assert_eq!(project.found("b"), found(&["b/keep.d"]));
    assert_eq!(project.found("build .hidden"), found(&[".hidden", "build/x"]));
}

#[test]
fn an_ignored_file_is_read_but_not_reported() {
    let generated = format!("{VOLATILE}locals {{\n  name = 1\n}}\n");
    let output = "output \"o\" {\n  value = local.name\n}\n";
    let project = Project::repository(&[
        (".gitignore", "gen.tf"),
        ("gen.tf", &generated),
        ("main.tf", output),
    ]);
    assert_eq!(project.found(""), NOTHING);
    assert_eq!(project.found("gen.tf"), ["gen.tf:2 volatile-replace"]);
}

#[test]
fn a_file_stands_for_its_module_alone() {
    let project = Project::new(&[
        ("app/main.tofu", VOLATILE),
        ("app/nested/main.tf", VOLATILE),
        ("loose/x.tfvars", ""),
        ("loose/x.tftpl", ""),
    ]);
    for file in ["other.tf", "prod.tfvars", "envs/dev.tfvars", "templates/boot.tftpl"] {
        project.write(format!("app/{file}"), "");
        assert_eq!(
            project.found(&format!("app/{file} ./app/{file}")),
            ["app/main.tofu:2 volatile-replace"]
        );
    }
    assert_eq!(project.found("loose/x.tfvars"), NOTHING);
    assert_eq!(project.found("loose/x.tftpl"), NOTHING);
}

#[test]
fn findings_wholly_outside_the_linted_paths_stay_out() {
    let call = "module \"m\" {\n  source = \"../child\"\n}\n";
    let project = Project::new(&[("app/main.tf", call), ("child/main.tf", VOLATILE)]);
    assert_eq!(project.found("app"), NOTHING);
    assert_eq!(project.found(""), ["child/main.tf:2 volatile-replace"]);
}

#[test]
fn output_is_the_same_on_every_run() {
    let project = Project::new(&[]);
    (0..40).for_each(|number| project.write(format!("m{number:02}/main.tf"), VOLATILE));
    let found = project.found("");
    assert!(found.len() == 40 && found.is_sorted());
    assert_eq!(project.check("").stdout, project.check("").stdout);
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let project = Project::new(&[]);
    std::fs::File::create(project.path("big.tf")).unwrap().set_len(33 << 20).unwrap();
    assert_eq!(project.found(""), ["big.tf:1 limit-exceeded"]);
}

#[cfg(unix)]
#[test]
fn reads_linked_files_and_survives_loops() {
    let project = Project::new(&[("shared/pet.txt", VOLATILE)]);
    project.link("app/pet.tf", "../shared/pet.txt");
    project.link("app/up", "..");
    project.link("app/itself", "itself");
    assert_eq!(project.found(""), ["app/pet.tf:2 volatile-replace"]);
    project.link("app/loop.tf", "loop.tf");
    assert_eq!(project.found("")[0], "app/loop.tf:1 syntax-error");
}

#[cfg(unix)]
#[test]
fn never_opens_a_pipe() {
    let project =
        Project::new(&[("b/main.tf", "output \"o\" {\n  value = file(\"../pipe.tf\")\n}\n")]);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(project.path("pipe.tf"))
            .status()
            .unwrap()
            .success()
    );
    let run = project.check("--select syntax-error");
    assert_eq!(run.found(), ["pipe.tf:1 syntax-error"]);
    assert!(run.stdout.contains("not a regular file"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf_8_is_named_as_the_cause() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::new(&[("main.tf", VOLATILE)]);
    project.write(std::ffi::OsStr::from_bytes(b"caf\xe9/main.tf"), VOLATILE);
    let run = project.check("");
    run.assert_refused("its name is not UTF-8");
    assert!(run.stdout.contains("volatile-replace"));
}

#[cfg(unix)]
#[test]
fn a_declaration_in_a_linked_file_may_serve_another_module() {
    let project = Project::new(&[
        ("shared/inputs.txt", "variable \"region\" {}\n"),
        ("a/main.tf", "variable \"zone\" {}\n"),
    ]);
    project.link("a/inputs.tf", "../shared/inputs.txt");
    assert_eq!(project.found("--select unused-declarations"), ["a/main.tf:1 unused-declarations"]);
}
