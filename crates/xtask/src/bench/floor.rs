//! Reads and parses every module below a folder, and does nothing else: the floor of any run.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use tfsight_syntax::{FileId, Source};
use walkdir::WalkDir;

pub fn parse_only(folder: &Path) -> Result<()> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder)
        .into_iter()
        .filter_entry(is_visible)
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let paths: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|ending| ending == "tf")).collect();
    let parse = |path: std::path::PathBuf| {
        let bytes = std::fs::read(&path).ok()?;
        Some(tfsight_syntax::parse(Arc::new(Source::new(FileId::default(), path, bytes))))
    };
    // A linter holds all trees at once, and does not free them either.
    std::mem::forget(paths.into_par_iter().filter_map(parse).collect::<Vec<_>>());
    Ok(())
}
