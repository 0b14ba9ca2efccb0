//! The stored form of one release's facts.
//!
//! A pack is read in place. After the magic bytes, the format number and a checksum come [`Table`]s of records, which
//! refer to each other by number. Equal strings, types and blocks are stored once, which is all the compression
//! there is, and a record refers only to earlier records of its own table.

mod decode;
mod encode;

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use smol_str::SmolStr;

use crate::{Block, Function, Kind, Nesting, Replacement, Version};

const MAGIC: &[u8; 8] = b"tfsight\0";
const FORMAT: u32 = 1;
const HEADER_LEN: usize = 16;

// The stored number of each variant is its place here.
const REPLACEMENTS: [Replacement; 4] =
    [Replacement::Unknown, Replacement::Never, Replacement::Always, Replacement::Sometimes];
const NESTINGS: [Nesting; 5] =
    [Nesting::Single, Nesting::Group, Nesting::List, Nesting::Set, Nesting::Map];

/// Everything learned about one release, before it is stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub source: SmolStr,
    pub version: Version,
    pub provider: Arc<Block>,
    pub schemas: BTreeMap<(Kind, SmolStr), Arc<Block>>,
    /// Sorted by name.
    pub functions: Vec<Function>,
}

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not a provider pack")]
    NotAPack,
    #[error("it has format {0}, which needs a newer tfsight")]
    TooNew(u32),
    #[error("it is damaged; run `tfsight providers sync` again")]
    Damaged,
}

/// A count, the end offset of each record, then the records.
#[derive(Clone, Copy, Default)]
struct Table {
    count: usize,
    ends: usize,
    records: usize,
}

impl Table {
    /// Reads the table at `position` and moves past it.
    fn locate(bytes: &[u8], position: &mut usize) -> Option<Table> {
        let count = word(bytes, *position)?;
        let ends = *position + 4;
        let table = Table { count, ends, records: ends.checked_add(count.checked_mul(4)?)? };
        *position = table.records.checked_add(table.start(bytes, count)?)?;
        (*position <= bytes.len()).then_some(table)
    }

    fn start(self, bytes: &[u8], index: usize) -> Option<usize> {
        index.checked_sub(1).map_or(Some(0), |previous| word(bytes, self.ends + previous * 4))
    }

    fn record(self, bytes: &[u8], index: usize) -> Option<&[u8]> {
        if index >= self.count {
            return None;
        }
        bytes.get(self.records..)?.get(self.start(bytes, index)?..self.start(bytes, index + 1)?)
    }
}

fn word(bytes: &[u8], position: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(position..)?.first_chunk()?) as usize)
}

/// The facts about one release of one provider.
pub struct Pack {
    source: SmolStr,
    version: Version,
    path: Option<PathBuf>,
    bytes: Cow<'static, [u8]>,
    strings: Table,
    types: Table,
    blocks: Table,
    /// For each kind, a name and a block for each type, sorted by name.
    indexes: [Table; Kind::ALL.len()],
    function_table: Table,
    provider: usize,
    /// In pages, so that a run pays only for the blocks that it meets.
    decoded: Box<[OnceLock<Box<Page>>]>,
    functions: OnceLock<Vec<Function>>,
}

const PAGE_LEN: usize = 64;
type Page = [OnceLock<Option<Arc<Block>>>; PAGE_LEN];

impl Pack {
    pub fn read(path: &Path) -> Result<Pack, PackError> {
        Ok(Pack { path: Some(path.to_owned()), ..Pack::from_bytes(fs::read(path)?)? })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Pack, PackError> {
        let pack = Pack::open(Cow::Owned(bytes))?;
        let intact = word(&pack.bytes, HEADER_LEN - 4)
            == Some(crc32fast::hash(&pack.bytes[HEADER_LEN..]) as usize);
        if intact { Ok(pack) } else { Err(PackError::Damaged) }
    }

    /// Skips the checksum, which would touch every page.
    pub(crate) fn embedded(bytes: &'static [u8]) -> Result<Pack, PackError> {
        Pack::open(Cow::Borrowed(bytes))
    }

    fn open(bytes: Cow<'static, [u8]>) -> Result<Pack, PackError> {
        if !bytes.starts_with(MAGIC) {
            return Err(PackError::NotAPack);
        }
        match word(&bytes, MAGIC.len()) {
            Some(format) if format > FORMAT as usize => Err(PackError::TooNew(format as u32)),
            _ => Pack::locate_tables(bytes).ok_or(PackError::Damaged),
        }
    }

    fn locate_tables(bytes: Cow<'static, [u8]>) -> Option<Pack> {
        let mut position = HEADER_LEN;
        let mut tables = [Table::default(); 5 + Kind::ALL.len()];
        for table in &mut tables {
            *table = Table::locate(&bytes, &mut position)?;
        }
        let [about, strings, types, blocks, function_table, indexes @ ..] = tables;
        let text = |index| str::from_utf8(about.record(&bytes, index)?).ok();
        Some(Pack {
            source: text(0)?.into(),
            version: text(1)?.parse().ok()?,
            provider: word(about.record(&bytes, 2)?, 0)?,
            path: None,
            decoded: (0..blocks.count.div_ceil(PAGE_LEN)).map(|_| OnceLock::new()).collect(),
            functions: OnceLock::new(),
            bytes,
            strings,
            types,
            blocks,
            indexes,
            function_table,
        })
    }

    /// The name under which a [`Registry`](crate::Registry) finds a pack: `hashicorp+aws@6.46.0.pack`.
    pub fn file_name(source: &str, version: &Version) -> String {
        format!("{}@{version}.pack", source.replace('/', "+").replace(':', "="))
    }

    pub(crate) fn parse_file_name(name: &str) -> Option<(SmolStr, Version)> {
        let (source, version) = name.strip_suffix(".pack")?.split_once('@')?;
        Some((source.replace('+', "/").replace('=', ":").into(), version.parse().ok()?))
    }

    /// Such as `hashicorp/aws`.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    /// The file that it was read from; `None` for a bundled pack.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn schema(&self, kind: Kind, name: &str) -> Option<&Block> {
        let (mut low, mut high) = (0, self.indexes[kind as usize].count);
        while low < high {
            let middle = low.midpoint(high);
            let (candidate, block) = self.index_entry(kind, middle)?;
            match candidate.cmp(name.as_bytes()) {
                std::cmp::Ordering::Equal => return self.block(block).map(|block| &**block),
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// In alphabetical order. Decodes no schema.
    pub fn type_names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        (0..self.indexes[kind as usize].count)
            .filter_map(move |index| str::from_utf8(self.index_entry(kind, index)?.0).ok())
    }

    /// The body of the `provider` block.
    pub fn provider_schema(&self) -> Option<&Block> {
        self.block(self.provider).map(|block| &**block)
    }

    /// In alphabetical order.
    pub fn functions(&self) -> &[Function] {
        self.functions.get_or_init(|| {
            (0..self.function_table.count).filter_map(|i| self.decode_function(i)).collect()
        })
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions().iter().find(|function| function.name == name)
    }

    fn block(&self, index: usize) -> Option<&Arc<Block>> {
        let page = self
            .decoded
            .get(index / PAGE_LEN)?
            .get_or_init(|| Box::new([const { OnceLock::new() }; PAGE_LEN]));
        page[index % PAGE_LEN].get_or_init(|| self.decode_block(index).map(Arc::new)).as_ref()
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} {})", self.source, self.version)
    }
}
