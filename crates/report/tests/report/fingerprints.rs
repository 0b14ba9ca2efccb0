use tfsight_lint::Severity;
use tfsight_report::Format;

use crate::Fixture;

const MODULE: &str = r#"resource "a" "b" {
  inner {
    list = { first = [var.x, "one", "two"] }
  }
}
"#;

fn fingerprints(text: &str, flagged: &[&str]) -> Vec<String> {
    let mut fixture = Fixture::new(text);
    for part in flagged {
        fixture.flag(Severity::Note, fixture.span("main.tf", part), "advice");
    }
    let output = fixture.json(Format::Json);
    let findings = output["findings"].as_array().unwrap();
    findings.iter().map(|finding| finding["fingerprint"].as_str().unwrap().to_owned()).collect()
}

/// Baselines store these. The value is from `sha256sum`, by the recipe in `docs/output.md`.
#[test]
fn the_recipe_never_changes() {
    assert_eq!(fingerprints(MODULE, &["var.x"]), ["3fb1d139fec86f6178ca9017c176668a"]);
}

#[test]
fn outlast_moves_line_ends_and_new_values() {
    let edited =
        format!("\u{feff}locals {{}}\n\n{MODULE}").replace('\n', "\r\n").replace("one", "uno");
    assert_eq!(
        fingerprints(MODULE, &["var.x", "\"one\""]),
        fingerprints(&edited, &["var.x", "\"uno\""])
    );
}

#[test]
fn differ_within_one_argument_whatever_the_order() {
    let forward = fingerprints(MODULE, &["\"one\"", "\"two\""]);
    let backward = fingerprints(MODULE, &["\"two\"", "\"one\""]);
    assert_ne!(forward[0], forward[1]);
    assert_eq!([&forward[0], &forward[1]], [&backward[1], &backward[0]]);
}

#[test]
fn differ_between_blocks() {
    let renamed = MODULE.replace("\"b\"", "\"c\"");
    assert_ne!(fingerprints(MODULE, &["var.x"]), fingerprints(&renamed, &["var.x"]));
}
