//! Turns the paths that a user names into modules.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tfsight_analysis::{FileRole, Workspace, file_role};
use tfsight_terragrunt::{is_entry_file, may_be_configuration};

use crate::discover::ignore_files::IgnoreFiles;
use crate::discover::walk::{configuration_files, var_files, walk};
use crate::{Error, Root};

/// What one run lints.
#[derive(Default)]
pub struct Targets {
    linted: BTreeMap<PathBuf, IgnoreFiles>,
    /// Files that were named, which count even if git ignores them.
    named: BTreeSet<PathBuf>,
    /// The linted modules of which only tfvars files were named.
    for_var_files: BTreeSet<PathBuf>,
    /// The folders that were named.
    trees: BTreeSet<PathBuf>,
    /// The files of the Terragrunt units and stacks among what was named.
    terragrunt: Vec<PathBuf>,
    /// The project has to be searched for Terragrunt units.
    pub(crate) may_have_units: bool,
    /// Folders of further modules, checked only for what they cause in the linted ones.
    pub callers: Vec<PathBuf>,
    /// Folders that could not be listed.
    pub(crate) unreadable: Vec<Error>,
}

impl Targets {
    /// Folders mean all the modules below them, and files the nearest module that holds them.
    /// No callers are looked for.
    pub fn of(workspace: &Workspace, root: &Root, paths: &[PathBuf]) -> Result<Self, Error> {
        Self::with_removed(workspace, root, paths, &[])
    }

    /// Also takes in files that an edit removed, each with whether its folder was a module.
    pub(crate) fn with_removed(
        workspace: &Workspace,
        root: &Root,
        paths: &[PathBuf],
        removed: &[(&Path, bool)],
    ) -> Result<Self, Error> {
        let mut targets = Self::default();
        for &(file, was_in_module) in removed {
            if is_terragrunt_entry(file) {
                targets.terragrunt.push(file.to_owned());
                targets.named.insert(file.to_owned());
            }
            file.parent()
                .filter(|_| was_in_module)
                .into_iter()
                .for_each(|it| targets.add_module(workspace, root, it));
        }
        // They come last, so that it is known which modules are linted for their sake alone.
        let (var_files, others): (Vec<_>, Vec<_>) = paths.iter().partition(|it| is_var_file(it));
        for path in others.into_iter().chain(var_files) {
            let listing = workspace.list(path);
            if listing.is_ok_and(|entries| !entries.is_empty()) {
                targets.add_tree(workspace, root, path);
            } else if workspace.entry(path).is_some_and(|entry| !entry.is_folder) {
                targets.add_file(workspace, root, path);
            } else if let Err(error) = listing {
                return Err(Error::unreadable(path, error));
            }
        }
        // A commit may well touch only a tfvars or template file that lives apart from any module.
        let is_terraform = |path: &PathBuf| {
            role(path).is_some() || path.extension().is_some_and(|it| it == "tftpl")
        };
        targets.may_have_units |= !targets.terragrunt.is_empty();
        let is_empty = targets.linted.is_empty() && !targets.may_have_units;
        if is_empty && !targets.named.iter().any(is_terraform) {
            let message = "nothing to lint: no .tf, .tofu, .tf.json or .tofu.json file was found";
            return Err(targets.unreadable.pop().unwrap_or_else(|| Error::new(message)));
        }
        Ok(targets)
    }

    fn add_tree(&mut self, workspace: &Workspace, root: &Root, top: &Path) {
        let above = IgnoreFiles::above(workspace, root, top);
        let walked = walk(workspace, top, above.unless_they_ignore(workspace, root, top));
        if walked.modules.is_empty() {
            let folders = walked.var_folders.iter();
            self.named.extend(folders.flat_map(|folder| var_files(workspace, folder)));
        }
        // A folder such as `_envcommon` holds only files for units to include.
        let mut entries = workspace.list(top).unwrap_or_default().iter();
        self.may_have_units |= walked.modules.is_empty()
            && entries.any(|entry| may_be_configuration(entry.name.as_ref()));
        self.trees.insert(top.to_owned());
        self.terragrunt.extend(walked.terragrunt);
        self.linted.extend(walked.modules);
        self.unreadable.extend(walked.unreadable);
    }

    fn add_file(&mut self, workspace: &Workspace, root: &Root, file: &Path) {
        self.may_have_units |= may_be_configuration(file);
        if is_terragrunt_entry(file) {
            self.terragrunt.push(file.to_owned());
        }
        match module_around(workspace, root, file) {
            Some(folder) if is_var_file(file) => self.add_for_var_files(workspace, root, folder),
            Some(folder) => self.add_module(workspace, root, folder),
            None => {}
        }
        self.named.insert(file.to_owned());
    }

    fn add_module(&mut self, workspace: &Workspace, root: &Root, folder: &Path) {
        let ignores = || IgnoreFiles::above(workspace, root, folder).enter(workspace, folder);
        self.linted.entry(folder.to_owned()).or_insert_with(ignores);
    }

    /// Adds a module that is applied with a named tfvars file.
    pub(crate) fn add_for_var_files(&mut self, workspace: &Workspace, root: &Root, folder: &Path) {
        if !self.is_linted(folder) {
            self.for_var_files.insert(folder.to_owned());
            self.add_module(workspace, root, folder);
        }
    }

    /// Asks for every deployment of the linted modules, whichever tfvars files were named.
    pub(crate) fn widen(&mut self) {
        self.for_var_files.clear();
    }

    pub(crate) fn is_linted_for_var_files(&self, folder: &Path) -> bool {
        self.for_var_files.contains(folder)
    }

    pub(crate) fn named_var_files(&self) -> impl Iterator<Item = &Path> {
        self.named.iter().map(PathBuf::as_path).filter(|path| is_var_file(path))
    }

    pub(crate) fn terragrunt_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.terragrunt.iter()
    }

    pub(crate) fn names_file(&self, path: &Path) -> bool {
        self.named.contains(path)
    }

    /// Whether the path was named, or a folder above it.
    pub(crate) fn names(&self, path: &Path) -> bool {
        self.names_file(path) || path.ancestors().any(|folder| self.trees.contains(folder))
    }

    /// The folders whose settings matter.
    pub(crate) fn configured(&self) -> impl Iterator<Item = &Path> {
        let named = self.named.iter().filter(|path| may_be_configuration(path));
        self.in_view().chain(self.terragrunt.iter().chain(named).filter_map(|file| file.parent()))
    }

    /// The folders of the linted modules, in order.
    pub fn linted(&self) -> impl Iterator<Item = &Path> {
        self.linted.keys().map(PathBuf::as_path)
    }

    /// The folders of the project's modules, linted or not.
    pub(crate) fn all_modules(&self, workspace: &Workspace, root: &Root) -> Vec<PathBuf> {
        if self.trees.contains(&root.folder) {
            return self.linted.keys().cloned().collect();
        }
        let walked = walk(workspace, &root.folder, IgnoreFiles::default());
        walked.modules.into_iter().map(|(folder, _)| folder).collect()
    }

    /// The folders of the linted modules, then those of their callers.
    pub fn in_view(&self) -> impl Iterator<Item = &Path> {
        self.linted().chain(self.callers.iter().map(PathBuf::as_path))
    }

    pub fn is_linted(&self, folder: &Path) -> bool {
        self.linted.contains_key(folder)
    }

    /// Whether a file belongs to a linted module, and git does not ignore it.
    pub fn covers(&self, workspace: &Workspace, file: &Path) -> bool {
        // A template may lie in a folder below its module.
        let reach = if role(file).is_some() { 1 } else { usize::MAX };
        let folders = file.ancestors().skip(1).take(reach);
        let mut own = folders.take_while(|folder| !folder.ends_with(".terraform"));
        let ignores = own.find_map(|folder| self.linted.get(folder));
        self.named.contains(file)
            || ignores.is_some_and(|ignores| !ignores.ignores(workspace, file, false))
    }
}

/// The folder of the nearest module that holds a file.
pub fn module_around<'p>(workspace: &Workspace, root: &Root, file: &'p Path) -> Option<&'p Path> {
    let is_module = |folder: &&Path| configuration_files(workspace, folder).next().is_some();
    // A unit is no template of a module above it.
    let reach = if is_terragrunt_entry(file) { 1 } else { usize::MAX };
    root.upward(file).skip(1).take(reach).find(is_module)
}

fn is_terragrunt_entry(path: &Path) -> bool {
    path.file_name().and_then(|name| name.to_str()).is_some_and(is_entry_file)
}

/// Whether a file of this name holds a module's blocks.
pub fn is_configuration(path: &Path) -> bool {
    role(path).is_some_and(FileRole::is_configuration)
}

pub fn is_var_file(path: &Path) -> bool {
    role(path).is_some_and(FileRole::is_var_file)
}

pub fn role(path: &Path) -> Option<FileRole> {
    file_role(path.file_name()?.to_str()?)
}
