//! What the command line cannot easily bring about.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;
use tfsight_analysis::Files;
use tfsight_lint::{Context, Edit, Group, Meta, Reporter, Rule, Safety, Severity};
use tfsight_project::{Disk, Linter, Root, Settings, Targets};
use tfsight_syntax::Span;

struct Scripted(Meta, fn(&Context<'_>, &mut Reporter<'_>));

impl Rule for Scripted {
    fn meta(&self) -> &Meta {
        &self.0
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        self.1(cx, out);
    }
}

/// A linter that runs only `check`, on files that each hold `text`.
fn set_up(
    names: &[&str],
    text: &str,
    check: fn(&Context<'_>, &mut Reporter<'_>),
) -> (TempDir, Linter, Targets) {
    let folder = TempDir::new().unwrap();
    for path in names.iter().map(|name| folder.path().join(name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let paths = [PathBuf::from(folder.path())];
    let settings = Settings { select: vec!["custom".into()], ..Settings::default() };
    let mut linter = Linter::new(
        Arc::new(Disk::new(folder.path())),
        Root::around(&paths, folder.path()),
        settings,
    );
    let meta = Meta {
        id: "scripted".into(),
        group: Group::Custom,
        severity: Severity::Warning,
        is_on_by_default: true,
        summary: "".into(),
        explanation: "".into(),
        fails: "".into(),
        passes: "".into(),
    };
    linter.rules.add(Box::leak(Box::new(Scripted(meta, check))));
    let targets = linter.discover(&paths).unwrap();
    (folder, linter, targets)
}

fn find(cx: &Context<'_>, text: &str) -> Vec<Span> {
    let sources = cx.module.files.iter().map(|file| &file.source);
    sources
        .flat_map(|source| {
            source.text.match_indices(text).map(|(at, _)| Span::new(source.id, at..at + text.len()))
        })
        .collect()
}

/// One fix for every `old` in the module.
fn replace(cx: &Context<'_>, out: &mut Reporter<'_>, old: &str, new: &str) {
    let spans = find(cx, old);
    if let Some(first) = spans.first() {
        out.report(*first, "found").fix(
            Safety::Safe,
            "Replace",
            spans.iter().map(|span| Edit::replace(*span, new)),
        );
    }
}

#[test]
fn a_panic_costs_one_module() {
    let (folder, mut linter, targets) =
        set_up(&["bad/main.tf", "good/main.tf"], "# old", |cx, out| {
            assert!(cx.module.folder.ends_with("good"));
            replace(cx, out, "old", "new");
        });
    let outcome = linter.check(&targets).unwrap();
    let failures: Vec<_> =
        outcome.failures.iter().map(|failure| failure.describe(folder.path())).collect();
    assert_eq!(failures, ["bad: tfsight panicked on this module, so its findings are missing"]);
    assert_eq!(outcome.findings.len(), 1);
}

#[test]
fn a_file_that_changed_meanwhile_is_left_with_all_of_its_fix() {
    let names = ["a/one.tf", "a/two.tf", "b/main.tf"];
    let (folder, mut linter, targets) =
        set_up(&names, "# old", |cx, out| replace(cx, out, "old", "new"));
    let fixed = linter.fix(&targets, Safety::Safe, None).unwrap();
    fs::write(folder.path().join("a/two.tf"), "# edited").unwrap();
    let saved = linter.save(&targets, fixed).unwrap();
    assert_eq!(
        names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()),
        ["# old", "# edited", "# new"]
    );
    assert_eq!(
        (saved.count(), saved.outcome.findings.len(), saved.outcome.failures.len()),
        (1, 1, 1)
    );
}

#[test]
fn a_fix_that_breaks_the_file_does_not_hold_up_the_others() {
    let (_folder, mut linter, targets) =
        set_up(&["main.tf"], "locals {\n  a = 1\n  b = 2\n  c = 3\n}\n", |cx, out| {
            [("1", "["), ("2", "true"), ("3", "null")]
                .iter()
                .for_each(|(old, new)| replace(cx, out, old, new));
        });
    let fixed = linter.fix(&targets, Safety::Safe, None).unwrap();
    assert_eq!(fixed.changes[0].after, b"locals {\n  a = 1\n  b = true\n  c = null\n}\n");
}

#[test]
fn fixes_that_undo_each_other_come_to_an_end() {
    let (_folder, mut linter, targets) = set_up(&["main.tf"], "# old", |cx, out| {
        replace(cx, out, "old", "new");
        replace(cx, out, "new", "old");
    });
    let fixed = linter.fix(&targets, Safety::Safe, None).unwrap();
    assert_eq!(fixed.outcome.notices, ["Fixing stopped after 100 rounds, with some fixes left."]);
}

#[test]
fn a_buffer_replaces_a_file_until_it_is_dropped() {
    let (folder, mut linter, targets) =
        set_up(&["main.tf"], "# old", |cx, out| replace(cx, out, "old", "new"));
    for (buffer, findings) in [(None, 1), (Some("# new"), 0), (None, 1)] {
        linter.set_text(&folder.path().join("main.tf"), buffer.map(Vec::from));
        assert_eq!(linter.check(&targets).unwrap().findings.len(), findings);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_a_file_into_the_project() {
    let (project, outside) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    std::os::unix::fs::symlink(outside.path(), project.path().join("out")).unwrap();
    let disk = Disk::new(project.path());
    assert!(disk.is_in_project(&project.path().join("missing/file.txt")));
    assert!(!disk.is_in_project(&project.path().join("out/file.txt")));
}
