//! The packs at hand, and the choice among them for the version in use.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use smol_str::SmolStr;

use crate::{BUILT_IN, Constraints, Pack, PackError, Version};

const BUNDLED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// Knows packs by their file names, and opens each when it is first selected.
#[derive(Debug)]
pub struct Registry {
    /// Sorted by source, then version.
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    source: SmolStr,
    version: Version,
    location: Location,
    pack: OnceLock<Result<Pack, PackError>>,
}

#[derive(Debug)]
enum Location {
    Bundled(&'static [u8]),
    File(PathBuf),
}

impl Entry {
    fn new(file_name: &str, location: Location) -> Option<Self> {
        let (source, version) = Pack::parse_file_name(file_name)?;
        Some(Entry { source, version, location, pack: OnceLock::new() })
    }

    fn open(&self) -> Option<&Pack> {
        let open = || match &self.location {
            Location::Bundled(bytes) => Pack::embedded(bytes),
            Location::File(path) => Pack::read(path),
        };
        self.pack.get_or_init(open).as_ref().ok()
    }
}

/// The packs that speak for one provider in one configuration.
#[derive(Clone, Debug, Default)]
pub struct Selection<'r> {
    /// For evaluation and replacement facts. It may be of any major.
    pub nearest: Option<&'r Pack>,
    /// Packs of the majors that the lock or the constraints allow, oldest first. A schema error must hold for all of
    /// them; when there are none, there are no schema errors.
    pub allowed: Vec<&'r Pack>,
    /// Every pack of this provider, oldest first: a name that only an older one knows has been removed.
    pub all: Vec<&'r Pack>,
    /// There is a pack of exactly the locked or pinned version.
    pub exact: bool,
    /// The version in use may be newer than the packs in `allowed`.
    pub may_be_newer: bool,
    /// The version in use may be older than the packs in `allowed`.
    pub may_be_older: bool,
}

impl<'r> Selection<'r> {
    /// For a module that is called under both selections.
    #[must_use]
    pub fn union(mut self, other: Selection<'r>) -> Selection<'r> {
        if self.allowed.is_empty() || other.allowed.is_empty() {
            self.allowed.clear();
        } else {
            self.allowed.extend(other.allowed);
            self.allowed.sort_by_key(|pack| (pack.version(), pack.source()));
            self.allowed.dedup_by_key(|pack| (pack.version(), pack.source()));
        }
        Selection {
            nearest: self
                .nearest
                .into_iter()
                .chain(other.nearest)
                .max_by_key(|pack| pack.version()),
            allowed: self.allowed,
            all: if self.all.is_empty() { other.all } else { self.all },
            exact: self.exact && other.exact,
            may_be_newer: self.may_be_newer || other.may_be_newer,
            may_be_older: self.may_be_older || other.may_be_older,
        }
    }
}

impl Registry {
    /// The packs inside the binary.
    pub fn bundled() -> Self {
        Self::with_folders::<&Path>(&[])
    }

    /// The bundled packs and those in `folders`, which need not exist. For one release, an earlier folder wins over
    /// a later one, and the bundled pack over all.
    pub fn with_folders<P: AsRef<Path>>(folders: &[P]) -> Self {
        let bundled =
            BUNDLED.iter().filter_map(|(name, bytes)| Entry::new(name, Location::Bundled(bytes)));
        let files = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let synced = files
            .filter_map(|file| Entry::new(file.file_name().to_str()?, Location::File(file.path())));
        let mut entries: Vec<Entry> = bundled.chain(synced).collect();
        entries.sort_by(|a, b| (&a.source, &a.version).cmp(&(&b.source, &b.version)));
        entries.dedup_by(|a, b| a.source == b.source && a.version == b.version);
        Registry { entries }
    }

    /// Every pack that opens, by source and then version.
    pub fn packs(&self) -> impl DoubleEndedIterator<Item = &Pack> {
        self.entries.iter().filter_map(Entry::open)
    }

    /// A message for each file that was needed so far and did not open.
    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.entries.iter().filter_map(|entry| match (&entry.location, entry.pack.get()) {
            (Location::File(path), Some(Err(error))) => {
                Some(format!("cannot use {}: {error}", path.display()))
            }
            _ => None,
        })
    }

    /// `source` is spelt as [`normalize_source`](crate::normalize_source) returns it. A lock wins over constraints.
    pub fn select(
        &self,
        source: &str,
        locked: Option<&Version>,
        constraints: &Constraints,
    ) -> Selection<'_> {
        let all: Vec<&Pack> =
            self.entries.iter().filter(|e| e.source == source).filter_map(Entry::open).collect();
        if source == BUILT_IN {
            // It has the version of Terraform itself, which no lock records.
            return select_range(all, &Constraints::default());
        }
        match locked.cloned().or_else(|| constraints.pinned()) {
            Some(version) => select_version(all, &version),
            None => select_range(all, constraints),
        }
    }
}

fn select_version<'r>(all: Vec<&'r Pack>, version: &Version) -> Selection<'r> {
    let below = all.iter().copied().rfind(|pack| pack.version() <= version);
    let above = all.iter().copied().find(|pack| pack.version() >= version);
    let mut allowed: Vec<&Pack> =
        below.into_iter().chain(above).filter(|p| p.version().major == version.major).collect();
    allowed.dedup_by_key(|pack| pack.version());
    Selection {
        nearest: allowed.last().copied().or(above).or(below),
        exact: allowed.iter().any(|pack| pack.version() == version),
        may_be_newer: allowed.first().is_none_or(|pack| version > pack.version()),
        may_be_older: allowed.last().is_none_or(|pack| version < pack.version()),
        allowed,
        all,
    }
}

fn select_range<'r>(all: Vec<&'r Pack>, constraints: &Constraints) -> Selection<'r> {
    let mut allowed = Vec::new();
    for major in all.chunk_by(|a, b| a.version().major == b.version().major) {
        let before = allowed.len();
        allowed.extend(major.iter().filter(|pack| constraints.allows(pack.version())));
        if allowed.len() == before && constraints.allows_major(major[0].version().major) {
            allowed.extend(first_too_new(major, constraints));
        }
    }
    Selection {
        // `init` takes the newest release that is allowed.
        nearest: allowed.last().copied().or_else(|| first_too_new(&all, constraints)),
        exact: false,
        may_be_newer: allowed
            .last()
            .is_none_or(|pack| constraints.allows_newer_than(pack.version())),
        may_be_older: allowed
            .first()
            .is_none_or(|pack| constraints.allows_older_than(pack.version())),
        allowed,
        all,
    }
}

/// The oldest pack past what the constraints allow, or else the newest.
fn first_too_new<'r>(packs: &[&'r Pack], constraints: &Constraints) -> Option<&'r Pack> {
    packs
        .iter()
        .find(|pack| !constraints.allows_newer_than(pack.version()))
        .or(packs.last())
        .copied()
}
