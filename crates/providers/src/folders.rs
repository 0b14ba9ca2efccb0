//! Where synced packs are kept.

use std::{
    env,
    path::{Path, PathBuf},
};

/// A team commits its packs here, at the top of its repository.
pub const PROJECT_FOLDER: &str = ".tfsight/providers";

/// Under `TFSIGHT_CACHE_DIR`, or else the system's place for the user's caches.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen =
        env::var_os("TFSIGHT_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Some(chosen.or_else(|| Some(dirs::cache_dir()?.join("tfsight")))?.join("providers"))
}

/// Where the synced packs for the project at `root` may be, the most binding first.
pub fn default_folders(root: &Path) -> Vec<PathBuf> {
    std::iter::once(root.join(PROJECT_FOLDER)).chain(cache_folder()).collect()
}
