//! Files and modules, each read and parsed once and shared between threads.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, RwLock};

use elsa::sync::FrozenMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_providers::Registry;
use tfsight_syntax::{File, FileId, Literal, Source, Span, SyntaxError, Template};

use crate::installed::Manifest;
use crate::{
    Composition, Declaration, Files, FolderEntry, Module, ModuleCache, ModuleSource, SourceMap,
    join_lexically,
};

pub struct Workspace {
    pub files: Arc<dyn Files>,
    pub providers: Arc<Registry>,
    /// Where `init` keeps its files, from each root module. `TF_DATA_DIR` moves it.
    pub data_folder: PathBuf,
    pub module_cache: Option<Arc<ModuleCache>>,
    ids: Arc<Mutex<FxHashMap<PathBuf, FileId>>>,
    sources: RwLock<Sources>,
    listings: Cache<io::Result<Vec<FolderEntry>>>,
    texts: Cache<io::Result<Arc<Source>>>,
    trees: Cache<Arc<File>>,
    /// The files that were parsed before [`Self::release_trees`].
    released: FxHashSet<OsString>,
    literals: Cache<Literal>,
    reachable: Cache<bool>,
    templates: Cache<Result<Template, SyntaxError>>,
    modules: Cache<Option<Module>>,
    composed: Cache<Module>,
    manifests: Cache<Manifest>,
}

#[derive(Default)]
struct Sources {
    by_id: Vec<Option<Arc<Source>>>,
    maps: FxHashMap<FileId, Arc<SourceMap>>,
}

impl Workspace {
    pub fn new(files: Arc<dyn Files>, providers: Arc<Registry>) -> Self {
        Self {
            files,
            providers,
            data_folder: ".terraform".into(),
            module_cache: None,
            ids: Arc::default(),
            sources: RwLock::default(),
            listings: Cache::new(),
            texts: Cache::new(),
            trees: Cache::new(),
            released: FxHashSet::default(),
            literals: Cache::new(),
            reachable: Cache::new(),
            templates: Cache::new(),
            modules: Cache::new(),
            composed: Cache::new(),
            manifests: Cache::new(),
        }
    }

    /// The module in a folder, if the folder has any configuration file.
    pub fn module(&self, folder: &Path) -> Option<&Module> {
        self.modules.get(folder, || Module::load(self, folder)).as_ref()
    }

    /// A module made of a folder and further files. `key`, such as the file that asks for it, tells
    /// it from others of the same folder. It is made once, and again after any file changes.
    pub fn compose(&self, key: &Path, parts: impl FnOnce() -> Composition) -> &Module {
        self.composed.get(key, || Module::compose(self, key, &parts()))
    }

    /// The folder that a call names with a `./` or `../` source. Links are resolved, as Terraform
    /// resolves them before it follows the calls in there.
    pub fn local_folder(&self, caller: &Module, call: &Declaration) -> Option<PathBuf> {
        let ModuleSource::Local(source) = call.source()? else { return None };
        let mut folder = join_lexically(&caller.folder, source.replace('\\', "/"));
        if self.entry(&folder).is_none() {
            folder = caller.stored_path(self, folder)?;
        }
        self.without_links(&caller.folder, folder)
    }

    /// Resolves the links on the way from one folder to another.
    pub fn without_links(&self, from: &Path, mut folder: PathBuf) -> Option<PathBuf> {
        const MAX_LINKS: usize = 40;
        for _ in 0..MAX_LINKS {
            let own = folder.ancestors().take_while(|at| !from.starts_with(at));
            let link = own.filter(|at| self.entry(at).is_some_and(|entry| entry.is_link)).last();
            let Some((link, target)) = link.and_then(|it| Some((it, self.files.link_target(it)?)))
            else {
                break;
            };
            let resolved = join_lexically(link.parent()?, target);
            folder = join_lexically(&resolved, folder.strip_prefix(link).ok()?);
        }
        Some(folder)
    }

    /// Where `init`, run in `root`, has put the module for a remote call.
    pub fn installed_folder(&self, root: &Module, call: &Declaration) -> Option<PathBuf> {
        let path = join_lexically(&root.folder, &self.data_folder).join("modules/modules.json");
        let read = || self.text(&path).map(|it| Manifest::parse(&it.text)).unwrap_or_default();
        self.manifests.get(&path, read).folder(root, call)
    }

    /// What its folder's listing says of a path.
    pub fn entry(&self, path: &Path) -> Option<&FolderEntry> {
        let (entries, name) = (self.list(path.parent()?).ok()?, path.file_name()?.to_str()?);
        Some(&entries[entries.binary_search_by_key(&name, |entry| &entry.name).ok()?])
    }

    /// What a folder holds, in name order.
    pub fn list(&self, folder: &Path) -> Result<&[FolderEntry], &io::Error> {
        let list = || {
            let mut entries = self.files.list(folder)?;
            entries.sort_unstable();
            Ok(entries)
        };
        self.listings.get(folder, list).as_deref()
    }

    /// Whether the folder has been listed and holds nothing of this name. It asks nothing of `files`.
    pub fn is_known_to_lack(&self, folder: &Path, name: &str) -> bool {
        let listing = self.listings.0.get(folder.as_os_str()).and_then(OnceLock::get);
        matches!(listing, Some(Ok(entries)) if entries.binary_search_by_key(&name, |entry| &entry.name).is_err())
    }

    pub fn text(&self, path: &Path) -> Result<&Arc<Source>, &io::Error> {
        self.texts.get(path, || Ok(self.add_source(path, self.files.read(path)?))).as_ref()
    }

    /// The text of a file that has been read already.
    pub fn known_text(&self, path: &Path) -> Option<&Arc<Source>> {
        self.texts.0.get(path.as_os_str())?.get()?.as_ref().ok()
    }

    /// A configuration or tfvars file.
    pub fn parse(&self, path: &Path) -> Result<&Arc<File>, &io::Error> {
        let source = self.text(path)?;
        Ok(self.trees.get(path, || Arc::new(tfsight_syntax::parse(source.clone()))))
    }

    /// The tree of a file that has been parsed already. A template file has none.
    pub fn parsed(&self, path: &Path) -> Option<&Arc<File>> {
        let again = || self.released.get(path.as_os_str()).and_then(|_| self.parse(path).ok());
        self.trees.0.get(path.as_os_str()).and_then(OnceLock::get).or_else(again)
    }

    /// Whether a configuration may name this path in `file()` and its kin.
    pub fn is_in_project(&self, path: &Path) -> bool {
        *self.reachable.get(path, || self.is_cached(path) || self.files.is_in_project(path))
    }

    /// A whole file as one string.
    pub fn literal(&self, source: &Source) -> &Literal {
        self.literals.get(&source.path, || Literal {
            text: source.text.as_str().into(),
            start: 0,
            shifts: [].into(),
        })
    }

    pub fn template(&self, source: &Source) -> Result<&Template, &SyntaxError> {
        self.templates.get(&source.path, || tfsight_syntax::parse_template(source)).as_ref()
    }

    /// The file that a span points into.
    pub fn source(&self, id: FileId) -> Arc<Source> {
        let sources = self.sources.read().expect("no panic while the lock is held");
        sources.by_id[id.0 as usize].clone().expect("an id is given out with its source")
    }

    /// The one that comes first by path and position. Ids follow the threads, so they give no order.
    pub fn first_of<'s>(&self, spans: impl IntoIterator<Item = &'s Span>) -> Option<Span> {
        spans.into_iter().copied().min_by_key(|it| (self.source(it.file).path.clone(), it.start))
    }

    /// Registers text under a path, which keeps its id when the text changes.
    pub fn add_source(&self, path: &Path, bytes: Vec<u8>) -> Arc<Source> {
        let mut source = Source::new(FileId::default(), path.to_owned(), bytes);
        let mut ids = self.ids.lock().expect("no panic while the lock is held");
        let next = FileId(ids.len() as u32);
        source.id = *ids.entry(path.to_owned()).or_insert(next);
        let by_id = &mut self.sources.write().expect("no panic while the lock is held").by_id;
        by_id.resize(ids.len(), None);
        by_id[source.id.0 as usize].insert(Arc::new(source)).clone()
    }

    /// Gives each path the id that it has in `other`. It comes before any file is read.
    pub fn number_files_like(&mut self, other: &Self) {
        self.ids = other.ids.clone();
    }

    pub fn parsed_files(&self) -> Vec<&Arc<File>> {
        self.trees.0.keys_cloned().iter().filter_map(|path| self.parsed(path.as_ref())).collect()
    }

    /// Takes another workspace's tree for its own, if the file has the same id and text here.
    pub fn adopt(&self, file: &Arc<File>) {
        let Source { id, path, text, is_lossy, .. } = &*file.source;
        if self.text(path).is_ok_and(|it| (&it.id, &it.text, &it.is_lossy) == (id, text, is_lossy))
        {
            self.trees.get(path, || file.clone());
        }
    }

    /// Registers text that a tool will write, and that is shown where its parts were written.
    pub fn add_generated(&self, path: &Path, text: String, map: SourceMap) -> Arc<Source> {
        let source = self.add_source(path, text.into_bytes());
        let mut sources = self.sources.write().expect("no panic while the lock is held");
        sources.maps.insert(source.id, Arc::new(map));
        source
    }

    /// None unless the file is generated.
    pub fn source_map(&self, id: FileId) -> Option<Arc<SourceMap>> {
        self.sources.read().expect("no panic while the lock is held").maps.get(&id).cloned()
    }

    /// The span itself, unless it is in generated text.
    pub fn as_written(&self, span: Span) -> Span {
        self.source_map(span.file).and_then(|map| map.as_written(span)).unwrap_or(span)
    }

    /// Drops what is known of a file or folder that was changed, added or deleted, and of its module.
    pub fn forget(&mut self, path: &Path) {
        path.ancestors().for_each(|folder| self.listings.remove(folder));
        self.texts.remove(path);
        self.trees.remove(path);
        self.literals.remove(path);
        self.reachable.remove(path);
        self.templates.remove(path);
        self.manifests.remove(path);
        path.ancestors().take(2).for_each(|folder| self.modules.remove(folder));
        self.composed = Cache::new();
    }

    /// Frees all modules and trees. Texts and spans stay, and a tree that is asked for comes back.
    pub fn release_trees(&mut self) {
        self.released.extend(self.trees.0.as_mut().drain().map(|(path, _)| path));
        (self.modules, self.composed) = (Cache::new(), Cache::new());
        (self.literals, self.templates) = (Cache::new(), Cache::new());
    }

    /// Forgets a file and frees its text. Spans with the returned id must not be used any more.
    pub fn release(&mut self, path: &Path) -> Option<FileId> {
        self.forget(path);
        let sources = self.sources.get_mut().expect("no panic while the lock is held");
        let id = *self.ids.lock().expect("no panic while the lock is held").get(path)?;
        sources.by_id.get_mut(id.0 as usize)?.take().map(|_| id)
    }
}

/// Computes each entry once, without holding a lock over the others meanwhile.
struct Cache<T>(FrozenMap<OsString, Box<OnceLock<T>>>);

impl<T> Cache<T> {
    fn new() -> Self {
        Self(FrozenMap::new())
    }

    fn get(&self, path: &Path, compute: impl FnOnce() -> T) -> &T {
        let known = self.0.get(path.as_os_str());
        known.unwrap_or_else(|| self.0.insert(path.into(), Box::default())).get_or_init(compute)
    }

    fn remove(&mut self, path: &Path) {
        self.0.as_mut().remove(path.as_os_str());
    }
}
