//! reviewdog's diagnostic format.

use std::io;

use serde_json::{Value, json};
use tfsight_lint::{Finding, Severity};
use tfsight_syntax::Span;

use crate::inert::markdown;
use crate::wording::full_text;
use crate::{Files, Out, Report, write_json};

pub fn write(report: &Report<'_>, files: &Files<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let mut output = json!({ "source": { "name": "tfsight" } });
    output["diagnostics"] =
        report.findings.iter().map(|finding| diagnostic(finding, files)).collect();
    write_json(&output, out)
}

fn diagnostic(finding: &Finding, files: &Files<'_>) -> Value {
    let location = |span| json!({ "path": files.path(span), "range": range(span, files) });
    // reviewdog posts messages as review comments, which are Markdown.
    let mut diagnostic = json!({
        "message": full_text(finding, files, markdown),
        "location": location(finding.span),
        "severity": match finding.severity {
            Severity::Error => "ERROR",
            Severity::Warning => "WARNING",
            Severity::Note => "INFO",
        },
        "code": { "value": &*finding.rule },
    });
    // Each suggestion is accepted alone and lies in the diagnostic's file, so only such a fix fits.
    if let Some([edit]) = finding.fix.as_ref().map(|fix| files.edits(fix))
        && edit.span.file == finding.span.file
    {
        diagnostic["suggestions"] =
            json!([{ "range": range(edit.span, files), "text": files.new_text(edit) }]);
    }
    diagnostic
}

/// Columns count bytes, those of a byte-order mark included.
fn range(span: Span, files: &Files<'_>) -> Value {
    let source = files.source(span);
    let position = |offset| {
        let line = source.line_of(offset);
        let line_start = if line == 1 { 0 } else { source.line_span(line).start };
        json!({ "line": line, "column": offset - line_start + 1 })
    };
    json!({ "start": position(span.start), "end": position(span.end) })
}
