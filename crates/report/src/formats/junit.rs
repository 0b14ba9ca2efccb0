//! JUnit XML: a suite for each file, and a failed test for each finding.

use std::io::{self, Write};

use crate::inert::xml;
use crate::wording::full_text;
use crate::{Files, Out, Report};

pub fn write(report: &Report<'_>, files: &Files<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let failures = report.findings.len();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {}>", totals("tfsight", failures))?;
    if failures == 0 {
        // CI servers take a report with no test for a broken one.
        writeln!(out, "  <testsuite {}>", totals("tfsight", 0))?;
        writeln!(out, r#"    <testcase name="no findings" classname="tfsight"/>"#)?;
        writeln!(out, "  </testsuite>")?;
    }
    for in_file in report.findings.chunk_by(|a, b| a.span.file == b.span.file) {
        let path = xml(files.path(in_file[0].span));
        writeln!(out, "  <testsuite {}>", totals(&path, in_file.len()))?;
        for finding in in_file {
            let (rule, place) = (xml(&finding.rule), files.place(finding.span));
            writeln!(
                out,
                r#"    <testcase name="{rule} at {}" classname="{path}" file="{path}" line="{}">"#,
                xml(&place),
                files.start(finding.span).line,
            )?;
            writeln!(
                out,
                r#"      <failure type="{}" message="{}">{}</failure>"#,
                finding.severity.as_str(),
                xml(&finding.message),
                xml(&full_text(finding, files, str::to_owned)),
            )?;
            writeln!(out, "    </testcase>")?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn totals(name: &str, failures: usize) -> String {
    format!(r#"name="{name}" tests="{}" failures="{failures}" errors="0""#, failures.max(1))
}
