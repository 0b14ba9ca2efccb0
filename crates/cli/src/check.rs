//! `tfsight check`.

use std::path::PathBuf;
use std::sync::Arc;

use tfsight_analysis::join_lexically;
use tfsight_lint::Severity;
use tfsight_project::{Disk, Linter, Root, Settings};
use tfsight_report::{Format, Report, Summary};

use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders, searched for modules, or files, which stand for their whole module
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// The output format
    #[arg(long, default_value = "human", value_parser = |name: &str| name.parse::<Format>())]
    format: Format,
    /// Run only these rules or groups
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    select: Vec<String>,
    /// Do not run these rules or groups
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ignore: Vec<String>,
    /// The least severity that makes the exit status 1
    #[arg(long, value_name = "SEVERITY", default_value = "warning")]
    fail_on: FailOn,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Note,
    Never,
}

impl FailOn {
    fn is_met_by(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity >= Severity::Error,
            Self::Warning => severity >= Severity::Warning,
            Self::Note => true,
            Self::Never => false,
        }
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let working_folder = std::env::current_dir()?;
    let paths: Vec<_> =
        arguments.paths.iter().map(|path| join_lexically(&working_folder, path)).collect();
    let root = Root::around(&paths, &working_folder);
    let settings = Settings { select: arguments.select.clone(), ignore: arguments.ignore.clone() };
    let linter =
        Box::leak(Box::new(Linter::new(Arc::new(Disk::new(&root.folder)), root, settings)));
    let targets = linter.discover(&paths)?;
    let outcome = linter.check(&targets)?;
    let report = Report {
        workspace: &linter.workspace,
        findings: &outcome.findings,
        secrets: &outcome.secrets,
        rules: &linter.rules.metas(),
        working_folder: &working_folder,
        repository_root: linter.root.repository().unwrap_or(&working_folder),
        summary: Summary {
            modules: outcome.modules,
            files: outcome.files,
            fixed: 0,
            notices: Vec::new(),
        },
        color: output::wants_color(),
    };
    output::print(|out| tfsight_report::write(arguments.format, &report, out))?;
    outcome.failures.iter().for_each(|failure| output::complain(failure));
    Ok(if !outcome.failures.is_empty() {
        Status::Trouble
    } else if outcome.findings.iter().any(|finding| arguments.fail_on.is_met_by(finding.severity)) {
        Status::Findings
    } else {
        Status::Success
    })
}
