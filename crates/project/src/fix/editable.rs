//! Which files fixes may touch.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsight_analysis::Workspace;
use tfsight_syntax::FileId;

use crate::replace::resolve;
use crate::targets::role;
use crate::{Configs, Targets};

pub struct Editable<'a> {
    targets: &'a Targets,
    configs: &'a Configs,
    only: Option<&'a Path>,
    /// The links among the linted modules' files, by where they lead.
    links: FxHashMap<PathBuf, Vec<PathBuf>>,
    known: FxHashMap<FileId, Option<Rc<Target>>>,
}

/// A file on disk.
pub struct Target {
    /// The paths under which linted modules read it, in order.
    pub aliases: Vec<PathBuf>,
}

impl<'a> Editable<'a> {
    pub fn new(
        workspace: &Workspace,
        targets: &'a Targets,
        configs: &'a Configs,
        only: Option<&'a Path>,
    ) -> Self {
        let mut links = FxHashMap::<_, Vec<_>>::default();
        for folder in targets.linted() {
            let entries = workspace.list(folder).unwrap_or_default().iter();
            for path in entries.filter(|entry| entry.is_link).map(|entry| folder.join(&entry.name))
            {
                links.entry(resolve(&path)).or_default().push(path);
            }
        }
        Self { targets, configs, only, links, known: FxHashMap::default() }
    }

    /// Nothing, if the file is not to be edited.
    pub fn target(&mut self, workspace: &Workspace, id: FileId) -> Option<Rc<Target>> {
        if !self.known.contains_key(&id) {
            let target = self.examine(workspace, &workspace.source(id).path);
            self.known.insert(id, target.map(Rc::new));
        }
        self.known[&id].clone()
    }

    fn examine(&self, workspace: &Workspace, path: &Path) -> Option<Target> {
        let is_ours = |path: &Path| {
            self.targets.covers(workspace, path) && !self.configs.excludes(path, false)
        };
        let is_json_syntax =
            role(path).is_some() && path.extension().is_some_and(|end| end == "json");
        if is_json_syntax || !is_ours(path) || self.only.is_some_and(|only| only != path) {
            return None;
        }
        let resolved = resolve(path);
        if resolved.iter().any(|part| part == ".terraform") || !workspace.files.is_in_project(path)
        {
            return None;
        }
        let mut aliases = vec![path.to_owned()];
        if self.only.is_none() {
            aliases.extend(self.links.get(&resolved).into_iter().flatten().cloned());
            aliases.extend(
                Some(resolved).filter(|resolved| role(resolved).is_some() && is_ours(resolved)),
            );
        }
        aliases.sort_unstable();
        aliases.dedup();
        Some(Target { aliases })
    }
}
