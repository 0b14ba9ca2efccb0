//! Compares what `--since` says an edit replaces with what real Terraform plans.
//!
//! Cases are child modules of one root, so that a batch costs one apply and one plan.

mod case;
mod edit;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::case::Case;
use crate::command::{succeed, terraform_init};

const BATCH: u64 = 40;
const LEAST_FOUND: f64 = 0.95;

#[derive(clap::Args)]
pub struct Args {
    /// The tfsight binary
    binary: PathBuf,
    /// The null and random providers, for `terraform init -plugin-dir`
    #[arg(long, required = true)]
    plugin_dir: Vec<PathBuf>,
    #[arg(long, default_value_t = 240)]
    cases: u64,
    /// The first case's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also print the cases in which a replacement was missed
    #[arg(long)]
    verbose: bool,
}

#[derive(Default)]
struct Tally {
    planned: usize,
    found: usize,
    renamed: usize,
    false_claims: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let mut tally = Tally::default();
    let end = args.seed + args.cases;
    for first in (args.seed..end).step_by(BATCH as usize) {
        compare_batch(args, first..end.min(first + BATCH), &mut tally)?;
    }
    let Tally { planned, found, renamed, false_claims } = tally;
    println!(
        "{} cases: {found} of {planned} planned replacements found, {renamed} renamed instances found, {false_claims} false claims",
        args.cases
    );
    ensure!(
        false_claims == 0 && planned > 0 && found as f64 >= LEAST_FOUND * planned as f64,
        "tfsight and Terraform disagree"
    );
    Ok(())
}

fn compare_batch(args: &Args, seeds: std::ops::Range<u64>, tally: &mut Tally) -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for seed in seeds {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut case = Case::random(rng);
        before.push((seed, case.clone()));
        (0..rng.usize(1..=2)).for_each(|_| edit::apply(&mut case, rng));
        after.push((seed, case));
    }
    write(folder, &before)?;
    let git = |arguments: &[&str]| {
        succeed(
            Command::new("git")
                .args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
                .args(arguments),
            folder,
        )
    };
    [&["init", "-q"][..], &["add", "."], &["commit", "-qm", "Before"]]
        .iter()
        .try_for_each(|arguments| git(arguments).map(drop))?;
    let terraform = |arguments: &[&str]| succeed(Command::new("terraform").args(arguments), folder);
    terraform_init(folder, &args.plugin_dir)?;
    terraform(&["apply", "-auto-approve", "-no-color"])?;

    write(folder, &after)?;
    terraform(&["plan", "-out=plan.bin", "-no-color"])?;
    let plan: Value = serde_json::from_slice(&terraform(&["show", "-json", "plan.bin"])?)?;
    let check = [
        "check",
        "--since",
        "HEAD",
        "--select",
        "edit-forces-replace,rename-without-moved",
        "--format",
        "json",
        "--fail-on",
        "never",
    ];
    let report: Value = serde_json::from_slice(&succeed(
        Command::new(args.binary.canonicalize()?).args(check),
        folder,
    )?)?;

    for (address, complaint) in judge(&plan, &report, tally)? {
        let is_its = |(seed, _): &&(u64, Case)| address.starts_with(&format!("module.case{seed}."));
        println!("{complaint}: {address}");
        if args.verbose || complaint == FALSE_CLAIM {
            before
                .iter()
                .chain(&after)
                .filter(is_its)
                .for_each(|(_, case)| println!("given = {:?}\n{}", case.given, case.main_file()));
        }
    }
    Ok(())
}

const FALSE_CLAIM: &str = "claimed, and not planned";

/// The addresses on which the two disagree.
fn judge(plan: &Value, report: &Value, tally: &mut Tally) -> Result<Vec<(String, &'static str)>> {
    let with_actions = |wanted: &[&str]| -> BTreeSet<&str> {
        let changes = plan["resource_changes"].as_array().into_iter().flatten();
        changes
            .filter(|change| change["change"]["actions"] == Value::from(wanted))
            .filter_map(|change| change["address"].as_str())
            .collect()
    };
    let (replaced, created) = (with_actions(&["delete", "create"]), with_actions(&["create"]));
    let (mut claimed, mut renamed) = (BTreeSet::new(), BTreeSet::new());
    for finding in report["findings"].as_array().context("the report has no findings")? {
        let message = finding["message"].as_str().unwrap_or_default();
        let (_, effects) = message
            .rsplit_once(" replaces ")
            .or(message.rsplit_once(" may replace "))
            .context("a message names no effect")?;
        let (direct, in_turn) = effects.split_once(", and with it ").unwrap_or((effects, ""));
        claimed.extend(addresses(in_turn));
        if finding["rule"] == "rename-without-moved" { &mut renamed } else { &mut claimed }
            .extend(addresses(direct));
    }
    let wrong: Vec<_> = claimed.difference(&replaced).chain(renamed.difference(&created)).collect();
    tally.planned += replaced.len();
    tally.found += claimed.intersection(&replaced).count();
    tally.renamed += renamed.intersection(&created).count();
    tally.false_claims += wrong.len();
    let missed = replaced
        .difference(&claimed)
        .map(|address| (address.to_string(), "planned, and not named"));
    Ok(wrong.into_iter().map(|address| (address.to_string(), FALSE_CLAIM)).chain(missed).collect())
}

/// A long list ends in "and N more", which then count as missed.
fn addresses(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|word| word.starts_with("module."))
}

fn write(folder: &Path, cases: &[(u64, Case)]) -> Result<()> {
    let (mut root, mut tfvars) = (String::new(), String::new());
    for (seed, case) in cases {
        let name = format!("case{seed}");
        writeln!(
            root,
            "variable \"{name}\" {{}}\nmodule \"{name}\" {{\n source = \"./{name}\"\n given = var.{name}\n}}"
        )?;
        writeln!(tfvars, "{name} = {:?}", case.given)?;
        fs::create_dir_all(folder.join(&name).join("shared"))?;
        fs::write(folder.join(&name).join("main.tf"), case.main_file())?;
        fs::write(folder.join(&name).join("shared/main.tf"), case.shared_file())?;
    }
    fs::write(folder.join(".gitignore"), ".terraform*\n*.tfstate*\nplan.bin\n")?;
    fs::write(folder.join("main.tf"), root)?;
    Ok(fs::write(folder.join("terraform.tfvars"), tfvars)?)
}
