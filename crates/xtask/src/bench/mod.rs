//! Times tfsight beside tflint and `terraform validate`, in one run and with no cache.

mod diff;
mod floor;
mod measure;
mod shapes;
mod terragrunt;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

pub use self::floor::parse_only;
use self::measure::{Measure, measure};
use crate::command::{repositories, succeed};

const RULE: &str = r#"rule "owner-tag" {
  resources     = ["*"]
  condition     = self.tags == null || contains(keys(self.tags), "owner")
  error_message = "There is no owner tag."
}"#;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "target/release/tfsight")]
    tfsight: PathBuf,
    /// A folder with one repository in each subfolder, to time beside `tflint --recursive`
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// A module to time alone, beside tflint and `terraform validate`
    #[arg(long)]
    module: Vec<PathBuf>,
    /// The modules' providers, for `terraform init -plugin-dir`
    #[arg(long)]
    plugin_dir: Vec<PathBuf>,
    /// A git repository on which to time each feature, and ten copies of it
    #[arg(long)]
    features: Option<PathBuf>,
    /// A git repository on whose latest commits to time `tfsight diff`
    #[arg(long, value_name = "REPOSITORY")]
    diff: Option<PathBuf>,
    /// Time generated configurations at a tenth of their size and in full
    #[arg(long)]
    shapes: bool,
    /// Time a generated tree of this many units beside `terragrunt hcl validate --inputs`
    #[arg(long, value_name = "UNITS")]
    terragrunt: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let bench = Bench {
        tfsight: args
            .tfsight
            .canonicalize()
            .context("build tfsight first: cargo build --release")?,
    };
    if let Some(corpus) = &args.corpus {
        header(&[
            "Repository",
            "tfsight",
            "Peak MB",
            "tflint",
            "Times faster",
            "Parse only",
            "Times the floor",
        ]);
        repositories(corpus)?.iter().try_for_each(|repository| bench.repository(repository))?;
    }
    if !args.module.is_empty() {
        header(&[
            "Module",
            "tfsight",
            "tflint",
            "Times faster",
            "terraform validate",
            "Times faster",
        ]);
        args.module.iter().try_for_each(|module| bench.module(module, &args.plugin_dir))?;
    }
    args.features.iter().try_for_each(|repository| bench.features(repository))?;
    if args.shapes {
        header(&["Shape", "Size", "Time", "Peak MB", "At a tenth", "Peak MB"]);
        shapes::SHAPES.iter().try_for_each(|shape| bench.shape(shape))?;
    }
    if let Some(units) = args.terragrunt {
        header(&["Units", "tfsight", "Peak MB", "Terragrunt", "Times faster"]);
        terragrunt::compare(&bench.tfsight, units)?;
    }
    // Last, as a slow machine fails its limit.
    if let Some(repository) = &args.diff {
        header(&["Run", "Time", "Times a plain check", "Peak MB"]);
        diff::time(&bench.tfsight, repository)?;
    }
    Ok(())
}

fn header(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

fn name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

struct Bench {
    tfsight: PathBuf,
}

impl Bench {
    fn check(&self, folder: &Path, arguments: &[&str]) -> Result<Measure> {
        measure(Command::new(&self.tfsight).arg("check").args(arguments).current_dir(folder), 1)
    }

    fn repository(&self, folder: &Path) -> Result<()> {
        let ours = self.check(folder, &[])?;
        let floor =
            measure(Command::new(std::env::current_exe()?).arg("parse-only").arg(folder), 0)?;
        let theirs = tflint(folder, &["--recursive"])?;
        let (faster, over_floor) = (theirs.over(ours), ours.over(floor));
        println!(
            "| {} | {ours} | {} | {theirs} | {faster:.0} | {floor} | {over_floor:.1} |",
            name(folder),
            ours.megabytes()
        );
        Ok(())
    }

    /// Works on a copy of the module's own files, since `init` writes beside them.
    fn module(&self, folder: &Path, plugins: &[PathBuf]) -> Result<()> {
        let copy = tempfile::tempdir()?;
        copy_files(folder, copy.path(), 1)?;
        let (ours, theirs) = (self.check(copy.path(), &[])?, tflint(copy.path(), &[])?);
        crate::command::terraform_init(copy.path(), plugins)?;
        let validate = measure(Command::new("terraform").arg("validate").current_dir(&copy), 1)?;
        println!(
            "| {} | {ours} | {theirs} | {:.0} | {validate} | {:.0} |",
            name(folder),
            theirs.over(ours),
            validate.over(ours)
        );
        Ok(())
    }

    fn features(&self, folder: &Path) -> Result<()> {
        header(&["Run", "Time", "Times a plain check", "Peak MB"]);
        let scratch = tempfile::tempdir()?;
        let plain = self.check(folder, &[])?;
        let row = |label: &str, run: Measure| {
            println!("| {label} | {run} | {:.2} | {} |", run.over(plain), run.megabytes())
        };
        row("`check`", plain);
        for format in [
            "concise",
            "json",
            "github",
            "sarif",
            "gitlab",
            "azure",
            "rdjson",
            "checkstyle",
            "junit",
        ] {
            row(&format!("`--format {format}`"), self.check(folder, &["--format", format])?);
        }
        let (rule, baseline) =
            (scratch.path().join("rule.hcl"), scratch.path().join("baseline.json"));
        fs::write(&rule, RULE)?;
        let [rule, baseline] = [&rule, &baseline].map(|path| path.to_string_lossy());
        row("`--ignore cloud`", self.check(folder, &["--ignore", "cloud"])?);
        row("A declared rule on every resource", self.check(folder, &["--rules", &rule])?);
        row("`--write-baseline`", self.check(folder, &["--write-baseline", &baseline])?);
        row("`--baseline`", self.check(folder, &["--baseline", &baseline])?);
        row("`--diff`: all of `--fix` but the writing", self.check(folder, &["--diff"])?);
        row("`--since HEAD~1`", self.check(folder, &["--since", "HEAD~1"])?);
        row("`--since HEAD~50`", self.check(folder, &["--since", "HEAD~50"])?);

        let listing =
            String::from_utf8(succeed(Command::new("git").args(["ls-files", "*.tf"]), folder)?)?;
        let files = fastrand::Rng::with_seed(0).choose_multiple(listing.lines(), 20);
        let mut hooks =
            files.iter().map(|file| self.check(folder, &[file])).collect::<Result<Vec<_>>>()?;
        hooks.sort_by_key(|hook| hook.time);
        row("The hook on one file, median of 20 drawn at random", hooks[hooks.len() / 2]);
        row("The slowest of those", hooks[hooks.len() - 1]);

        (0..10).try_for_each(|copy| {
            copy_files(folder, &scratch.path().join(copy.to_string()), usize::MAX)
        })?;
        row("`check` on ten copies", self.check(scratch.path(), &[])?);
        Ok(())
    }

    fn shape(&self, &(label, size, files): &shapes::Shape) -> Result<()> {
        let time = |size| {
            let folder = tempfile::tempdir()?;
            for (path, text) in files(size) {
                let path = folder.path().join(path);
                fs::create_dir_all(path.parent().context("a file has a folder")?)?;
                fs::write(path, text)?;
            }
            self.check(folder.path(), &[])
        };
        let (full, tenth) = (time(size)?, time(size / 10)?);
        println!(
            "| {label} | {size} | {full} | {} | {tenth} | {} |",
            full.megabytes(),
            tenth.megabytes()
        );
        Ok(())
    }
}

/// With its bundled rules, whatever plugins a repository's own configuration asks for.
fn tflint(folder: &Path, arguments: &[&str]) -> Result<Measure> {
    let config = tempfile::Builder::new().suffix(".hcl").tempfile()?;
    measure(
        Command::new("tflint")
            .arg("--config")
            .arg(config.path())
            .args(arguments)
            .current_dir(folder),
        2,
    )
}

pub fn copy_files(from: &Path, to: &Path, depth: usize) -> Result<()> {
    for entry in WalkDir::new(from)
        .max_depth(depth)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".git")
        .flatten()
    {
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.path().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
