//! Shows how two binaries' findings differ on real repositories, so that new noise is seen before a release.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::command::{json_from, repositories};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with one repository in each subfolder
    corpus: PathBuf,
    old: PathBuf,
    #[arg(default_value = "target/release/tfsight")]
    new: PathBuf,
}

/// The rule and severity, and where and what it says.
type Finding = (String, String);

pub fn run(args: &Args) -> Result<()> {
    let [old, new] = [findings(&args.old, &args.corpus)?, findings(&args.new, &args.corpus)?];
    let mut counts = BTreeMap::<&str, [usize; 3]>::new();
    for finding @ (rule, text) in old.union(&new) {
        let (column, sign) = match (old.contains(finding), new.contains(finding)) {
            (true, true) => (0, None),
            (false, _) => (1, Some('+')),
            (_, false) => (2, Some('-')),
        };
        counts.entry(rule).or_default()[column] += 1;
        sign.into_iter().for_each(|sign| println!("{sign} {rule} {text}"));
    }
    println!("\n| Rule | Same | Added | Gone |\n|---|--:|--:|--:|");
    counts
        .iter()
        .for_each(|(rule, [same, added, gone])| println!("| {rule} | {same} | {added} | {gone} |"));
    Ok(())
}

fn findings(binary: &Path, corpus: &Path) -> Result<BTreeSet<Finding>> {
    let mut all = BTreeSet::new();
    for repository in repositories(corpus)? {
        let report = json_from(
            Command::new(binary.canonicalize()?).args(["check", "--format", "json"]),
            &repository,
        )?;
        for finding in report["findings"].as_array().into_iter().flatten() {
            let text = |pointer| {
                finding.pointer(pointer).and_then(|value| value.as_str()).unwrap_or_default()
            };
            let (path, line) =
                (repository.join(text("/location/path")), &finding["location"]["start"]["line"]);
            all.insert((
                format!("{} ({})", text("/rule"), text("/severity")),
                format!("{}:{line}: {}", path.display(), text("/message")),
            ));
        }
    }
    Ok(all)
}
