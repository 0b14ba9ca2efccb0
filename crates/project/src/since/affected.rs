//! Which modules and deployments an edit can matter to. Text is searched first, so that the others
//! are never parsed.

use std::path::{Path, PathBuf};

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_analysis::{FileRole, Module, Workspace, join_lexically, reach};

use super::Base;
use crate::deployments::Schedule;
use crate::discover::callers::local_sources;
use crate::discover::targets::role;
use crate::discover::walk::{configuration_files, var_files};
use crate::run::check::Job;
use crate::run::load::load;
use crate::run::parallel;
use crate::{Configs, Input, Linter, Targets};

pub struct Affected {
    changed: FxHashSet<PathBuf>,
    /// The changed files that are no configuration, and the folders above them.
    data: FxHashSet<PathBuf>,
    /// The modules whose own source changed, or that may read a changed file or call such a module.
    edited: FxHashSet<PathBuf>,
    /// The roots that have a changed tfvars file. None if any may.
    supplied: Option<FxHashSet<PathBuf>>,
}

impl Affected {
    pub fn find(
        linter: &Linter,
        base: &Base,
        targets: &Targets,
        configs: &Configs,
        changed: Vec<PathBuf>,
    ) -> Self {
        let Linter { workspace, root, .. } = linter;
        let of_role = |wanted: fn(Option<FileRole>) -> bool| {
            changed.iter().map(PathBuf::as_path).filter(move |path| wanted(role(path)))
        };
        let own = of_role(|role| role.is_some_and(|role| role != FileRole::OtherVars));
        let mut edited: FxHashSet<_> = own.filter_map(Path::parent).map(Path::to_owned).collect();
        let data_files: Vec<_> = of_role(|role| role.is_none()).collect();
        let data: FxHashSet<_> =
            data_files.iter().flat_map(|it| root.upward(it)).map(Path::to_owned).collect();
        let is_module = |folder: &&PathBuf| configuration_files(workspace, folder).next().is_some();
        edited.extend(data.iter().filter(|it| !changed.contains(it)).filter(is_module).cloned());

        let values: Vec<_> = of_role(|role| role.is_some_and(FileRole::is_var_file)).collect();
        let is_configured = linter.settings.inputs.iter().any(|it| matches!(it, Input::File(_)))
            || configs
                .all()
                .iter()
                .any(|it| !it.var_files.is_empty() || !it.deployments.is_empty());
        let has_other_settings =
            changed.iter().any(|it| it.ends_with(".tfsight.hcl") || it.ends_with(".tflint.hcl"));
        let supplied = (!has_other_settings && (values.is_empty() || !is_configured)).then(|| {
            let roots = [linter, &base.linter].into_iter().flat_map(|side| side.roots_of(&values));
            roots
                .chain(values.iter().filter_map(|file| file.parent().map(Path::to_owned)))
                .collect()
        });
        let mut affected =
            Self { changed: changed.iter().cloned().collect(), data, edited, supplied };
        if !changed.is_empty() {
            let modules = targets.all_modules(workspace, root);
            if has_other_settings {
                affected.edited.extend(modules.iter().cloned());
            }
            affected.spread(workspace, modules, &data_files);
        }
        affected
    }

    /// Adds the modules that read or link to a changed file, then all their callers.
    fn spread(&mut self, workspace: &Workspace, mut wave: Vec<PathBuf>, data_files: &[&Path]) {
        // A module that holds state is applied and not called, so its callers need no search.
        let edited: Vec<_> = self.edited.iter().map(PathBuf::as_path).collect();
        let all_hold_state = || {
            let (modules, _) = load(workspace, &edited);
            modules.len() == edited.len() && modules.into_iter().all(Module::holds_state)
        };
        let needs_text = !data_files.is_empty() || edited.len() > FEW_MODULES || !all_hold_state();
        let mut seen: FxHashSet<_> = wave.iter().cloned().collect();
        let names: FxHashSet<_> =
            data_files.iter().flat_map(|path| path.iter()).filter_map(|it| it.to_str()).collect();
        let mut callers = FxHashMap::<PathBuf, Vec<PathBuf>>::default();
        while !wave.is_empty() {
            let leads = parallel::map(&wave, |folder| {
                self.leads(workspace, folder, needs_text.then_some(&names))
            });
            for (folder, (is_reader, callees)) in std::mem::take(&mut wave).into_iter().zip(leads) {
                for callee in callees {
                    // The walk passes over hidden and ignored folders, which may still be called.
                    wave.extend(seen.insert(callee.clone()).then(|| callee.clone()));
                    callers.entry(callee).or_default().push(folder.clone());
                }
                self.edited.extend(is_reader.then_some(folder));
            }
        }
        let mut pending: Vec<_> = self.edited.iter().cloned().collect();
        while let Some(folder) = pending.pop() {
            let above = callers.remove(&folder).into_iter().flatten();
            pending.extend(above.filter(|caller| self.edited.insert(caller.clone())));
        }
    }

    /// Whether a module may read a changed file from elsewhere, and the folders that it seems to call.
    fn leads(
        &self,
        workspace: &Workspace,
        folder: &Path,
        names: Option<&FxHashSet<&str>>,
    ) -> (bool, Vec<PathBuf>) {
        let links = workspace.list(folder).unwrap_or_default().iter().filter(|entry| entry.is_link);
        let mut targets = links.flat_map(|link| through_links(workspace, folder.join(&link.name)));
        let mut is_reader = targets.any(|it| self.changed.contains(&it) || self.data.contains(&it));
        let mut callees = Vec::new();
        let Some(names) = names else { return (is_reader, callees) };
        let files = configuration_files(workspace, folder).chain(var_files(workspace, folder));
        for bytes in files.flat_map(|path| workspace.files.read(&path)) {
            is_reader = is_reader || !names.is_empty() && may_read_upward(&bytes, names);
            let sources = local_sources(&bytes).map(|source| join_lexically(folder, source));
            callees.extend(sources.flat_map(|callee| through_links(workspace, callee)));
        }
        callees.sort_unstable();
        callees.dedup();
        // The callee itself may be a link or a submodule that changed.
        is_reader |=
            callees.iter().flat_map(|it| it.ancestors()).any(|it| self.changed.contains(it));
        (is_reader, callees)
    }

    /// Whether the module in this folder has to be loaded.
    pub fn needs(&self, folder: &Path) -> bool {
        self.edited.contains(folder)
            || self.supplied.as_ref().is_none_or(|roots| roots.contains(folder))
    }

    /// The keys of the modules in which every deployment is affected.
    pub fn wholly<'w>(&self, Schedule { graph, jobs, .. }: &Schedule<'w>) -> Vec<&'w Path> {
        let units = || jobs.iter().filter_map(|job| Some(&job.unit.as_ref()?.unit));
        let is_read = |path: &PathBuf| self.changed.contains(path) || self.data.contains(path);
        let configured = units().filter(|unit| {
            unit.reads.iter().any(is_read)
                || unit
                    .file
                    .parent()
                    .is_some_and(|it| self.edited.contains(it) || self.data.contains(it))
        });
        let all = reach(jobs.iter().map(|job| job.module), |module| graph.callees(module).to_vec());
        let edited = all.into_iter().filter(|module| self.edited.contains(&module.folder));
        let mut dependents = FxHashMap::<&Path, Vec<_>>::default();
        for unit in units() {
            unit.dependencies
                .iter()
                .for_each(|it| dependents.entry(it).or_default().push(unit.module));
        }
        let folders: FxHashMap<_, _> =
            units().map(|unit| (unit.module.identity(), &*unit.folder)).collect();
        let upward = reach(edited.chain(configured.map(|unit| unit.module)), |module| {
            let readers = folders.get(&module.identity()).and_then(|folder| dependents.get(folder));
            graph.callers(module).iter().chain(readers.into_iter().flatten()).copied().collect()
        });
        upward.into_iter().map(Module::key).collect()
    }

    pub fn has_changed(&self, path: &Path) -> bool {
        self.changed.contains(path)
    }

    /// Whether a tfvars file of one of its deployments changed.
    pub fn supplies(&self, job: &Job<'_>) -> bool {
        job.var_files().any(|file| self.has_changed(&file.source.path))
    }
}

/// More than this are searched sooner than they are parsed one by one.
const FEW_MODULES: usize = 4;

/// A path, and what it stands for after each link in it is followed.
fn through_links(workspace: &Workspace, path: PathBuf) -> impl Iterator<Item = PathBuf> {
    const MAX_LINKS: usize = 40;
    let follow = |path: &PathBuf| {
        let link = path
            .ancestors()
            .filter(|at| workspace.entry(at).is_some_and(|it| it.is_link))
            .last()?;
        let target = join_lexically(link.parent()?, workspace.files.link_target(link)?);
        Some(join_lexically(&target, path.strip_prefix(link).ok()?))
    };
    std::iter::successors(Some(path), follow).take(MAX_LINKS)
}

/// Whether text has a way out of its folder, other than a module's source, that may lead on to one
/// of these names.
fn may_read_upward(text: &[u8], names: &FxHashSet<&str>) -> bool {
    let leads_on = |at: usize| {
        let line = &text[memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1)..at];
        let start = line.trim_ascii_start();
        let is_source = start.strip_prefix(b"source").is_some_and(|rest| {
            rest.trim_ascii_start()
                .strip_prefix(b"=")
                .is_some_and(|it| it.trim_ascii_start().starts_with(b"\"."))
        });
        let rest = &text[at + b"../".len()..];
        let length =
            rest.iter().take_while(|it| it.is_ascii_alphanumeric() || b"._-".contains(it)).count();
        let next = String::from_utf8_lossy(&rest[..length]);
        !is_source
            && !start.starts_with(b"#")
            && next != ".."
            && names.iter().any(|name| name.starts_with(&*next))
    };
    memmem::find_iter(text, b"../").any(leads_on)
        || [&b"/..\""[..], b"dirname("].iter().any(|way| memmem::find(text, way).is_some())
}
