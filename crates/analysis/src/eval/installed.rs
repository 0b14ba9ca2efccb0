//! Remote modules that `init` has installed.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use tfsight_providers::{Constraints, Version};

use crate::{Module, Workspace, join_lexically};

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Record>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Record {
    key: String,
    source: String,
    version: Option<String>,
    dir: String,
}

/// By the dotted names of the calls that lead to each.
pub struct InstalledModules(FxHashMap<String, (Record, PathBuf)>);

impl InstalledModules {
    pub fn of(workspace: &Workspace, root: &Module) -> Self {
        let source = workspace.text(&root.folder.join(".terraform/modules/modules.json")).ok();
        let manifest: Manifest =
            source.and_then(|source| serde_json::from_str(&source.text).ok()).unwrap_or_default();
        let locate = |record: Record| {
            let folder = join_lexically(&root.folder, &record.dir);
            (record.key.clone(), (record, folder))
        };
        Self(manifest.modules.into_iter().map(locate).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Nothing if the call has changed since `init`, as the copy then describes another module.
    pub fn folder(&self, key: &str, source: &str, constraints: Option<&str>) -> Option<&PathBuf> {
        let (record, folder) = self.0.get(key)?;
        let is_allowed = |constraints| {
            let version = Version::parse(record.version.as_deref()?).ok()?;
            Some(Constraints::parse(constraints).ok()?.allows(&version))
        };
        // The manifest spells sources out, adding a host or a scheme.
        let outline = |source: &str| source.replace(".git", "").replace(':', "/");
        let is_same_source = outline(&record.source).ends_with(&outline(source));
        (is_same_source && constraints.and_then(is_allowed) != Some(false)).then_some(folder)
    }
}
