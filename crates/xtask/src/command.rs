//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

/// What a command prints in `folder`, whatever its exit status.
pub fn json_from(command: &mut Command, folder: &Path) -> Result<Value> {
    let output =
        command.current_dir(folder).output().with_context(|| format!("cannot run {command:?}"))?;
    serde_json::from_slice(&output.stdout)
        .with_context(|| format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)))
}

/// What a command prints in `folder`, which must succeed.
pub fn succeed(command: &mut Command, folder: &Path) -> Result<Vec<u8>> {
    let output = command
        .current_dir(folder)
        .env("CHECKPOINT_DISABLE", "1")
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    anyhow::ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}

/// With providers from these folders only, so that nothing is downloaded.
pub fn terraform_init(folder: &Path, plugins: &[PathBuf]) -> Result<()> {
    let mut command = Command::new("terraform");
    command.args(["init", "-backend=false"]);
    for plugin in plugins {
        command.arg("-plugin-dir").arg(plugin.canonicalize()?);
    }
    succeed(&mut command, folder).map(drop)
}

/// The subfolders of a corpus, in order.
pub fn repositories(corpus: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(corpus).with_context(|| corpus.display().to_string())?;
    let mut folders: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    Ok(folders)
}
