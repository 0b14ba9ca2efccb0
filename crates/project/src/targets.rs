//! Turns the paths that a user names into modules.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tfsight_analysis::{Workspace, file_role};

use crate::ignore_files::IgnoreFiles;
use crate::walk::{configuration_files, walk};
use crate::{Error, Root};

/// What one run lints.
#[derive(Default)]
pub struct Targets {
    linted: BTreeMap<PathBuf, IgnoreFiles>,
    /// Files that were named, which count even if git ignores them.
    named: BTreeSet<PathBuf>,
    /// Folders of further modules, checked only for what they cause in the linted ones.
    pub callers: Vec<PathBuf>,
    /// Folders that could not be listed.
    pub(crate) unreadable: Vec<Error>,
}

impl Targets {
    /// Folders mean all the modules below them, and files the nearest module that holds them.
    pub(crate) fn discover(
        workspace: &Workspace,
        root: &Root,
        paths: &[PathBuf],
    ) -> Result<Self, Error> {
        let mut targets = Self::default();
        for path in paths {
            match workspace.list(path) {
                Ok([_, ..]) => targets.add_tree(workspace, root, path),
                Err(error) if !is_listed(workspace, path) => {
                    return Err(Error::unreadable(path, error));
                }
                _ if is_folder(workspace, path) => targets.add_tree(workspace, root, path),
                _ => targets.add_file(workspace, root, path),
            }
        }
        // A commit may well touch only a tfvars file that lives apart from any module.
        if targets.linted.is_empty() && !targets.named.iter().any(|path| has_role(path)) {
            return Err(targets.unreadable.pop().unwrap_or(Error::NothingToLint));
        }
        Ok(targets)
    }

    fn add_tree(&mut self, workspace: &Workspace, root: &Root, top: &Path) {
        let above = IgnoreFiles::above(workspace, root, top);
        // To name an ignored folder is to ask for what is in it.
        let is_ignored = root
            .upward(top)
            .any(|folder| folder != root.folder && above.ignores(workspace, folder, true));
        let walked = walk(workspace, top, if is_ignored { IgnoreFiles::default() } else { above });
        self.linted.extend(walked.modules);
        self.unreadable.extend(walked.unreadable);
    }

    fn add_file(&mut self, workspace: &Workspace, root: &Root, file: &Path) {
        let is_module = |folder: &&Path| configuration_files(workspace, folder).next().is_some();
        if let Some(folder) = root.upward(file).skip(1).find(is_module) {
            let ignores = || IgnoreFiles::above(workspace, root, folder).enter(workspace, folder);
            self.linted.entry(folder.to_owned()).or_insert_with(ignores);
        }
        self.named.insert(file.to_owned());
    }

    /// The folders of the linted modules, in order.
    pub fn linted(&self) -> impl Iterator<Item = &Path> {
        self.linted.keys().map(PathBuf::as_path)
    }

    pub fn is_linted(&self, folder: &Path) -> bool {
        self.linted.contains_key(folder)
    }

    /// Whether a file belongs to a linted module, and git does not ignore it.
    pub fn covers(&self, workspace: &Workspace, file: &Path) -> bool {
        // A template may lie in a folder below its module.
        let reach = if is_configuration_file(file) { 1 } else { usize::MAX };
        let folders = file.ancestors().skip(1).take(reach);
        let mut own = folders.take_while(|folder| !folder.ends_with(".terraform"));
        let ignores = own.find_map(|folder| self.linted.get(folder));
        self.named.contains(file)
            || ignores.is_some_and(|ignores| !ignores.ignores(workspace, file, false))
    }
}

fn entry<'w>(workspace: &'w Workspace, path: &Path) -> Option<&'w tfsight_analysis::FolderEntry> {
    let entries = workspace.list(path.parent()?).ok()?;
    entries.iter().find(|entry| Some(entry.name.as_ref()) == path.file_name())
}

fn is_listed(workspace: &Workspace, path: &Path) -> bool {
    entry(workspace, path).is_some()
}

fn is_folder(workspace: &Workspace, path: &Path) -> bool {
    entry(workspace, path).is_some_and(|entry| entry.is_folder)
}

fn role(path: &Path) -> Option<tfsight_analysis::FileRole> {
    file_role(path.file_name()?.to_str()?)
}

fn has_role(path: &Path) -> bool {
    role(path).is_some()
}

pub(crate) fn is_configuration_file(path: &Path) -> bool {
    role(path).is_some_and(|role| role.is_configuration())
}
