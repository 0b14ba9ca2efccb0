//! Records what `terraform console` and `tofu console` answer to the expressions in `testdata/console`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

/// The console reads one line of limited length.
const EXPRESSIONS_PER_RUN: usize = 200;

/// Each line is an expression, then a tab and the answer: its JSON, or `error`.
pub fn run() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/console");
    for program in ["terraform", "tofu"] {
        let path = folder.join(program).with_extension("tsv");
        let table = fs::read_to_string(&path)?;
        let expressions: Vec<_> =
            table.lines().filter_map(|line| line.split('\t').next()).collect();
        let mut answered = String::new();
        for batch in expressions.chunks(EXPRESSIONS_PER_RUN) {
            for (expression, answer) in batch.iter().zip(ask(program, batch)?) {
                answered.extend([expression, "\t", &answer, "\n"]);
            }
        }
        fs::write(&path, answered)?;
        println!("{program}: {} answers", expressions.len());
    }
    Ok(())
}

fn ask(program: &str, expressions: &[&str]) -> Result<Vec<String>> {
    let attempt = |expression| format!("try(jsonencode(({expression})), \"error\")");
    let attempts: Vec<_> = expressions.iter().map(attempt).collect();
    let empty_module = tempfile::tempdir()?;
    let mut console = Command::new(program)
        .args(["console", "-no-color"])
        .current_dir(&empty_module)
        .env("CHECKPOINT_DISABLE", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run {program}, which must be on the PATH"))?;
    // Base64 spares us the console's own quoting.
    let question = format!("base64encode(jsonencode([{}]))\n", attempts.join(", "));
    console.stdin.take().context("no input pipe")?.write_all(question.as_bytes())?;
    let output = console.wait_with_output()?;
    ensure!(output.status.success(), "{program} console failed");
    let printed = String::from_utf8(output.stdout)?;
    let encoded = printed.lines().last().unwrap_or_default().trim_matches('"');
    let json =
        BASE64_STANDARD.decode(encoded).with_context(|| format!("{program} answered {encoded}"))?;
    Ok(serde_json::from_slice(&json)?)
}
