//! The `.gitignore` files in force in a folder.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use tfsight_analysis::Workspace;

use crate::Root;

const NAME: &str = ".gitignore";

/// Outermost first.
#[derive(Clone, Default)]
pub struct IgnoreFiles(Vec<Arc<IgnoreFile>>);

struct IgnoreFile {
    folder: PathBuf,
    /// Compiling patterns takes longer than linting a small module, so it waits until needed.
    patterns: OnceLock<Option<Gitignore>>,
}

impl IgnoreFiles {
    /// Those of the folders above this one.
    pub fn above(workspace: &Workspace, root: &Root, folder: &Path) -> Self {
        let folders: Vec<_> = root.upward(folder).skip(1).collect();
        folders.iter().rev().fold(Self::default(), |files, folder| files.enter(workspace, folder))
    }

    pub fn enter(mut self, workspace: &Workspace, folder: &Path) -> Self {
        if !workspace.is_known_to_lack(folder, NAME) {
            self.0.push(Arc::new(IgnoreFile {
                folder: folder.to_owned(),
                patterns: OnceLock::new(),
            }));
        }
        self
    }

    /// To name an ignored folder is to ask for what is in it, so these files then have no say.
    pub fn unless_they_ignore(self, workspace: &Workspace, root: &Root, folder: &Path) -> Self {
        let is_ignored =
            |folder: &Path| folder != root.folder && self.ignores(workspace, folder, true);
        if root.upward(folder).any(is_ignored) { Self::default() } else { self }
    }

    /// Whether a pattern names this very path, rather than a folder above it.
    pub fn ignores(&self, workspace: &Workspace, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().filter_map(|file| {
            let patterns = file.patterns.get_or_init(|| file.compile(workspace)).as_ref()?;
            Some(patterns.matched(path.strip_prefix(&file.folder).ok()?, is_folder))
        });
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

impl IgnoreFile {
    fn compile(&self, workspace: &Workspace) -> Option<Gitignore> {
        let source = workspace.text(&self.folder.join(NAME)).ok()?;
        let mut builder = GitignoreBuilder::new(".");
        for line in source.text.trim_start_matches('\u{feff}').lines() {
            // Like git, pass over a line that is no pattern.
            _ = builder.add_line(None, line);
        }
        builder.build().ok()
    }
}
