//! The files that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{TextDocumentContentChangeEvent as ContentChange, Uri};

use crate::text::{Encoding, Lines};
use crate::uri;

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// That of its session.
    pub root: PathBuf,
}

pub struct Documents {
    pub open: BTreeMap<PathBuf, Document>,
    pub encoding: Encoding,
}

impl Document {
    pub fn apply(&mut self, change: ContentChange, encoding: Encoding) {
        match change {
            ContentChange::TextDocumentContentChangeWholeDocument(whole) => self.text = whole.text,
            ContentChange::TextDocumentContentChangePartial(part) => {
                let lines = Lines::new(&self.text, encoding);
                let (start, end) = (lines.offset(part.range.start), lines.offset(part.range.end));
                self.text.replace_range(start.min(end)..start.max(end), &part.text);
            }
        }
    }
}

impl Documents {
    pub fn uri(&self, path: &Path) -> Uri {
        self.open.get(path).map_or_else(|| uri::from_path(path), |document| document.uri.clone())
    }

    pub fn version(&self, path: &Path) -> Option<i32> {
        self.open.get(path).map(|document| document.version)
    }

    /// The text of a file, open or not, as the editor counts it.
    pub fn lines<'t>(&self, path: &Path, text: &'t str) -> Lines<'t> {
        let lines = Lines::new(text, self.encoding);
        if self.open.contains_key(path) { lines } else { lines.without_mark() }
    }
}
