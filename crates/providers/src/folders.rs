//! Where synced packs are kept.

use std::{
    env,
    path::{self, Path, PathBuf},
};

/// A team commits its packs here, at the top of its repository or anywhere above the code.
pub const PROJECT_FOLDER: &str = ".tfsight/providers";

/// Under `TFSIGHT_CACHE_DIR`, or else the system's place for the user's caches.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen =
        env::var_os("TFSIGHT_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Some(chosen.or_else(|| Some(dirs::cache_dir()?.join("tfsight")))?.join("providers"))
}

/// The folders to give [`Registry::with_folders`](crate::Registry::with_folders) for the code at `paths`: the project
/// folders at and above them, nearest first, then the user's cache. They need not exist.
pub fn default_folders<P: AsRef<Path>>(paths: &[P]) -> Vec<PathBuf> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut folders = Vec::new();
    for start in paths.iter().flat_map(path::absolute) {
        let unseen = start.ancestors().take_while(|ancestor| seen.insert(ancestor.to_path_buf()));
        folders.extend(unseen.map(|ancestor| ancestor.join(PROJECT_FOLDER)));
    }
    folders.extend(cache_folder());
    folders
}
