//! Code actions: a finding's fix, the comment that ignores it, and all safe fixes at once.

use std::path::{Path, PathBuf};

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, Diagnostic,
    DocumentChange, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};
use tfsight_lint::{Finding, Fix, Safety};
use tfsight_project::{Change, ignore_comment};

use crate::server::Server;
use crate::{diagnostics, uri};

pub const FIX_ALL: &str = "source.fixAll.tfsight";

/// Each fix is tried out on its file, which a selection of thousands of findings cannot wait for.
const MAX_FINDINGS: usize = 32;

type Edits = Vec<(PathBuf, Vec<TextEdit>)>;

impl Server<'_> {
    pub fn actions(&mut self, params: &CodeActionParams) -> Option<Vec<CodeAction>> {
        let file = uri::to_path(&params.text_document.uri)?;
        let (root, view) = self.view_of(&file)?;
        let only = params.context.only.as_deref();
        let wants = |kind: &str| only.is_none_or(|only| only.iter().any(|it| includes(it, kind)));
        // Editors ask at every move of the cursor, and that must not wait for callers.
        let is_idle =
            params.context.trigger_kind == Some(CodeActionTriggerKind::Automatic) && only.is_none();
        if is_idle && params.context.diagnostics.is_empty() {
            return Some(Vec::new());
        }
        let findings = self.check(&root, &view, &|| !is_idle, &[]).findings;
        let workspace = self.sessions.get(&root)?.workspace();
        let shown = diagnostics::of_findings(workspace, &self.documents, &findings);
        let in_file = findings.into_iter().zip(shown).filter(|(_, (path, _))| *path == file);
        let in_file: Vec<_> = in_file.map(|(finding, (_, shown))| (finding, shown)).collect();
        let has_safe_fix =
            in_file.iter().any(|(finding, _)| finding.fix.as_ref().is_some_and(is_safe));

        let mut actions = Vec::new();
        if wants("quickfix") {
            let is_here = |(_, Diagnostic { range, .. }): &(Finding, Diagnostic)| {
                range.start.line <= params.range.end.line
                    && params.range.start.line <= range.end.line
            };
            let (findings, shown): (Vec<_>, Vec<_>) =
                in_file.into_iter().filter(is_here).take(MAX_FINDINGS).unzip();
            let changes = self.sessions.get_mut(&root)?.fixes(&view, &findings).ok()?;
            let fixes = findings.iter().zip(&shown).zip(&changes);
            actions.extend(fixes.filter_map(|((finding, shown), changes)| {
                self.fix_action(finding.fix.as_ref()?, shown, changes)
            }));
            let ignores = findings.iter().zip(&shown);
            actions.extend(ignores.filter_map(|(it, shown)| self.ignore_action(&root, it, shown)));
            actions.dedup_by(|a, b| a.edit == b.edit);
        }
        if has_safe_fix && !is_idle && wants(FIX_ALL) {
            actions.extend(self.fix_all_action(&root, &file));
        }
        Some(actions)
    }

    fn fix_action(&self, fix: &Fix, shown: &Diagnostic, changes: &[Change]) -> Option<CodeAction> {
        let title =
            if is_safe(fix) { fix.title.clone() } else { format!("{} (unsafe)", fix.title) };
        let action = self.quick_fix(title, shown, self.edits(changes)?);
        Some(CodeAction { is_preferred: Some(is_safe(fix)), ..action })
    }

    fn ignore_action(
        &self,
        root: &Path,
        finding: &Finding,
        shown: &Diagnostic,
    ) -> Option<CodeAction> {
        let workspace = self.sessions.get(root)?.workspace();
        let edit = ignore_comment(workspace, finding)?;
        let source = workspace.source(edit.span.file);
        let range = self.documents.lines(&source.path, &source.text).range(edit.span.range());
        let edits = vec![TextEdit { range, new_text: edit.text_for(&source).into_owned() }];
        let title = format!("Ignore {} here", finding.rule);
        Some(self.quick_fix(title, shown, vec![(source.path.clone(), edits)]))
    }

    fn fix_all_action(&mut self, root: &Path, file: &Path) -> Option<CodeAction> {
        let fixed = self.sessions.get_mut(root)?.fix_all(file);
        let changes = fixed.map_err(|error| self.client.log_error(&error.describe(root))).ok()?;
        Some(CodeAction {
            title: "Make all of tfsight's safe fixes".to_owned(),
            kind: Some(CodeActionKind::new(FIX_ALL)),
            edit: Some(self.workspace_edit(self.edits(&changes)?)),
            ..CodeAction::default()
        })
    }

    fn quick_fix(&self, title: String, shown: &Diagnostic, edits: Edits) -> CodeAction {
        CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![shown.clone()]),
            edit: Some(self.workspace_edit(edits)),
            ..CodeAction::default()
        }
    }

    /// Nothing if there is no change, or one to a file that is not UTF-8.
    fn edits(&self, changes: &[Change]) -> Option<Edits> {
        let convert = |Change { path, before, after, .. }: &Change| {
            let lines = self.documents.lines(path, str::from_utf8(before).ok()?);
            Some((path.clone(), lines.edits_to(str::from_utf8(after).ok()?)))
        };
        changes.iter().map(convert).collect::<Option<Edits>>().filter(|edits| !edits.is_empty())
    }

    /// With versions, the editor refuses edits to a text that has changed meanwhile.
    fn workspace_edit(&self, edits: Edits) -> WorkspaceEdit {
        let Self { documents, client, .. } = self;
        if !client.takes_versioned_edits {
            let changes = edits.into_iter().map(|(path, edits)| (documents.uri(&path), edits));
            return WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() };
        }
        let changes = edits.into_iter().map(|(path, edits)| {
            DocumentChange::TextDocumentEdit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier {
                    version: documents.version(&path),
                    text_document_identifier: TextDocumentIdentifier::new(documents.uri(&path)),
                },
                edits: edits.into_iter().map(Into::into).collect(),
            })
        });
        WorkspaceEdit { document_changes: Some(changes.collect()), ..WorkspaceEdit::default() }
    }
}

fn is_safe(fix: &Fix) -> bool {
    fix.safety == Safety::Safe
}

/// Kinds are dotted paths, and each includes those below it.
fn includes(wanted: &CodeActionKind, kind: &str) -> bool {
    let wanted = wanted.as_str();
    wanted.is_empty()
        || kind.strip_prefix(wanted).is_some_and(|it| it.is_empty() || it.starts_with('.'))
}
