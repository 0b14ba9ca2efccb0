//! The labelled cases in `testdata/cases`.
//!
//! `# expect: RULE` marks its own line and `# expect+N: RULE` the line N below: a finding of that
//! rule must have a location there. A case with no mark gives no error or warning, and no finding
//! of the rule that its `bad` twin expects.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::project::{Project, place, text};

/// A rule and a `path:line`.
type Mark = (String, String);

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/cases").join(folder);
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths
}

/// A copy without the marks, so that neither they nor the case's name can be read.
fn unmarked(case: &Path) -> (Project, BTreeSet<Mark>) {
    let (project, mut marks) = (Project::new(&[]), BTreeSet::new());
    for file in WalkDir::new(case)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let path = file.path().strip_prefix(case).unwrap().to_str().unwrap().replace('\\', "/");
        let mut copy = String::new();
        for (index, line) in fs::read_to_string(file.path()).unwrap().lines().enumerate() {
            let mut parts = line.split("# expect");
            copy.extend([parts.next().unwrap(), "\n"]);
            for (below, rule) in parts.map(|mark| mark.split_once(": ").unwrap()) {
                let number = index + 1 + below.parse().unwrap_or(0);
                marks.insert((
                    rule.split_whitespace().next().unwrap().to_owned(),
                    format!("{path}:{number}"),
                ));
            }
        }
        project.write(path, copy);
    }
    (project, marks)
}

fn findings(project: &Project) -> Vec<Value> {
    project.run("check --format json").findings()
}

fn complaints(case: &Path, rules_of_twin: &BTreeSet<Mark>) -> Vec<String> {
    let (project, mut marks) = unmarked(case);
    let findings = findings(&project);
    if marks.is_empty() {
        let is_twins =
            |finding: &Value| rules_of_twin.iter().any(|(rule, _)| finding["rule"] == **rule);
        let alarms =
            findings.iter().filter(|finding| finding["severity"] != "note" || is_twins(finding));
        return alarms
            .map(|finding| format!("{}: false alarm: {}", case.display(), finding["message"]))
            .collect();
    }
    for finding in &findings {
        for located in finding["related"].as_array().unwrap().iter().chain([finding]) {
            marks.remove(&(text(&finding["rule"]).to_owned(), place(located)));
        }
    }
    marks
        .iter()
        .map(|(rule, place)| format!("{}: missed {rule} at {place}", case.display()))
        .collect()
}

fn assert_group(group: &str) {
    let mut wrong = Vec::new();
    for case in entries(group).into_iter().filter(|path| path.is_dir()) {
        let bad = case.join("bad");
        let (twin, parts) = if bad.is_dir() {
            (&bad, vec![bad.clone(), case.join("good")])
        } else {
            (&case, vec![case.clone()])
        };
        let (_, marks) = unmarked(twin);
        wrong.extend(parts.iter().flat_map(|part| complaints(part, &marks)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn origin() {
    assert_group("origin");
}

#[test]
fn plan() {
    assert_group("plan");
}

#[test]
fn reports() {
    assert_group("reports");
}

#[test]
fn shapes() {
    assert_group("shapes");
}

#[test]
fn syntax() {
    let mut wrong = Vec::new();
    for verdict in ["valid", "invalid", "limit"] {
        for case in entries(format!("syntax/{verdict}")) {
            let project = Project::new(&[]);
            project.write("main.tf", fs::read(&case).unwrap());
            let findings = findings(&project);
            let is_right = match verdict {
                "valid" => findings.iter().all(|finding| finding["severity"] != "error"),
                "invalid" => findings.iter().any(|finding| finding["rule"] == "syntax-error"),
                _ => true,
            };
            wrong.extend((!is_right).then_some(case));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
