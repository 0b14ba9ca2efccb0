//! The files on disk.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tfsight_analysis::{Files, FolderEntry};
use tfsight_syntax::MAX_FILE_BYTES;

pub struct Disk {
    project: PathBuf,
    resolved_project: OnceLock<Option<PathBuf>>,
}

impl Disk {
    /// A configuration may read only what lies inside `project`.
    pub fn new(project: &Path) -> Self {
        Self { project: project.to_owned(), resolved_project: OnceLock::new() }
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Asked before opening, since merely opening a pipe can block for ever.
        let metadata = fs::metadata(path).map_err(|error| clarify(error, path))?;
        if !metadata.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_BYTES as u64 {
            let message = format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let describe = |entry: fs::DirEntry| {
            let kind = entry.file_type()?;
            Ok(FolderEntry {
                name: entry.file_name().to_string_lossy().into_owned(),
                is_folder: kind.is_dir() || kind.is_symlink() && entry.path().is_dir(),
                is_link: kind.is_symlink(),
            })
        };
        // A file holds nothing.
        match fs::read_dir(folder) {
            Err(_) if folder.exists() && !folder.is_dir() => Ok(Vec::new()),
            entries => {
                entries.map_err(|error| clarify(error, folder))?.map(|it| describe(it?)).collect()
            }
        }
    }

    fn link_target(&self, link: &Path) -> Option<PathBuf> {
        link.read_link().ok()
    }

    fn is_in_project(&self, path: &Path) -> bool {
        let project = self.resolved_project.get_or_init(|| self.project.canonicalize().ok());
        // A file that is missing belongs where its nearest folder does.
        let resolved = path.ancestors().find_map(|path| path.canonicalize().ok());
        project.as_ref().zip(resolved).is_some_and(|(project, path)| path.starts_with(project))
    }
}

/// A listing replaces the bytes of a name that are not UTF-8, so that name then leads nowhere.
fn clarify(error: io::Error, path: &Path) -> io::Error {
    let was_replaced = || {
        path.file_name()
            .is_some_and(|name| name.to_string_lossy().contains(char::REPLACEMENT_CHARACTER))
    };
    match error.kind() {
        io::ErrorKind::NotFound if was_replaced() => io::Error::other("its name is not UTF-8"),
        _ => error,
    }
}
