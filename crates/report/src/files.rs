//! The files that findings point into, with what is worked out once for each.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tfsight_analysis::relative_path;
use tfsight_lint::Edit;
use tfsight_syntax::{FileId, Position, Source, Span};

use crate::Report;

pub struct Files<'a> {
    by_id: FxHashMap<FileId, File>,
    repository_root: &'a Path,
    resolved_root: OnceCell<Option<PathBuf>>,
}

struct File {
    source: Arc<Source>,
    path: String,
    repository_path: OnceCell<String>,
}

impl<'a> Files<'a> {
    pub fn of(report: &Report<'a>) -> Self {
        let mut by_id = FxHashMap::default();
        for finding in report.findings {
            let edits = finding.fix.iter().flat_map(|fix| &fix.edits);
            for span in finding.spans().chain(edits.map(|edit| edit.span)) {
                by_id.entry(span.file).or_insert_with(|| {
                    let source = report.workspace.source(span.file);
                    let path = relative_path(&source.path, report.working_folder);
                    File { source, path, repository_path: OnceCell::new() }
                });
            }
        }
        Self { by_id, repository_root: report.repository_root, resolved_root: OnceCell::new() }
    }

    pub fn source(&self, span: Span) -> &Source {
        &self.by_id[&span.file].source
    }

    /// From the working folder.
    pub fn path(&self, span: Span) -> &str {
        &self.by_id[&span.file].path
    }

    /// From the repository's root. Links are followed, as a code host shows no lines for one.
    pub fn repository_path(&self, span: Span) -> &str {
        let file = &self.by_id[&span.file];
        file.repository_path.get_or_init(|| {
            let root = self.resolved_root.get_or_init(|| self.repository_root.canonicalize().ok());
            match (file.source.path.canonicalize(), root) {
                (Ok(path), Some(root)) if path.starts_with(root) => relative_path(&path, root),
                _ => relative_path(&file.source.path, self.repository_root),
            }
        })
    }

    pub fn start(&self, span: Span) -> Position {
        self.source(span).position(span.start)
    }

    pub fn end(&self, span: Span) -> Position {
        self.source(span).position(span.end)
    }

    /// `path:line:column`, from the working folder.
    pub fn place(&self, span: Span) -> String {
        let Position { line, column } = self.start(span);
        format!("{}:{line}:{column}", self.path(span))
    }

    /// An edit's text, with the line ends of its file.
    pub fn new_text<'e>(&self, edit: &'e Edit) -> Cow<'e, str> {
        let source = self.source(edit.span);
        if source.text[source.line_span(1).end as usize..].starts_with('\r') {
            edit.text.replace("\r\n", "\n").replace('\n', "\r\n").into()
        } else {
            edit.text.as_str().into()
        }
    }
}
