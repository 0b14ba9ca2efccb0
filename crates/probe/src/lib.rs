//! Asks a provider binary for its facts: its schema, what it refuses, and what forces replacement.

mod installed;
mod learn;
mod plugin;
mod sandbox;
mod value;

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use tfsight_providers::{Facts, Pack};

pub use installed::Installed;
pub use plugin::parse_type;
pub use sandbox::{Interrupted, Sandbox};

pub enum Progress<'a> {
    /// The offline recipe failed for this reason, so fewer questions will have an answer.
    Unconfigured(&'a anyhow::Error),
    Asking {
        done: usize,
        total: usize,
    },
}

impl Installed {
    /// A `journal` file keeps the provider's answers for the next time.
    pub fn learn(
        &self,
        sandbox: &Sandbox,
        journal: Option<&Path>,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Facts> {
        let binary = std::path::absolute(&self.binary)?;
        let (mut plugin, mut facts) =
            plugin::Plugin::start(sandbox.cell(&self.source)?, &binary, journal)
                .with_context(|| format!("could not start {}", self.binary.display()))?;
        if let Err(error) = plugin.configure(&facts.provider) {
            report(Progress::Unconfigured(&error));
        }
        let total = facts.schemas.len();
        for (done, ((kind, name), schema)) in facts.schemas.iter_mut().enumerate() {
            report(Progress::Asking { done, total });
            *schema = Arc::new(learn::learn(&mut plugin, *kind, learn::Subject { name, schema })?);
        }
        Ok(Facts { source: self.source.clone(), version: self.version.clone(), ..facts })
    }
}

/// Writes a pack into `folder`. It appears whole or not at all.
pub fn store(facts: &Facts, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(Pack::file_name(&facts.source, &facts.version));
    let write = || -> Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(&facts.encode())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("could not write {}", path.display()))?;
    Ok(path)
}
