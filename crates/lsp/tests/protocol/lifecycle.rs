use lsp_server::ErrorCode;
use serde_json::{Value as Json, json};

use crate::diagnostics::{BROKEN, SOUND};
use crate::editor::Editor;

#[track_caller]
fn assert_refused(editor: &mut Editor, id: i32, code: ErrorCode) {
    assert_eq!(editor.answer(id).unwrap_err().code, code as i32);
}

#[test]
fn exits_cleanly_only_after_a_shutdown() {
    let mut editor = Editor::start("");
    assert_eq!(editor.request("shutdown", Json::Null), Json::Null);
    let late = editor.ask("textDocument/hover", Json::Null);
    assert_refused(&mut editor, late, ErrorCode::InvalidRequest);
    assert!(editor.exit().is_ok());
    assert!(Editor::start("").exit().is_err());
}

#[test]
fn bad_messages_cost_only_themselves() {
    let mut editor = Editor::start(BROKEN);
    let unknown = editor.ask("textDocument/rename", json!({}));
    assert_refused(&mut editor, unknown, ErrorCode::MethodNotFound);
    let malformed = editor.ask("textDocument/hover", json!({"position": 1}));
    assert_refused(&mut editor, malformed, ErrorCode::InvalidParams);
    editor.notify("textDocument/didOpen", json!([]));
    editor.set_text("never-opened.tf", SOUND);
    editor.open("main.tf");
    editor.expect("main.tf", &["unknown-function"]);
}

#[test]
fn drops_requests_that_are_cancelled_or_out_of_date() {
    let mut editor = Editor::with_files(SOUND);
    editor.initialize(json!({}));
    editor.open("main.tf");
    let position = json!({"line": 0, "character": 0});
    let params = json!({"textDocument": {"uri": editor.uri("main.tf")}, "position": position});
    let stale = editor.ask("textDocument/hover", params.clone());
    editor.set_text("main.tf", BROKEN);
    let cancelled = editor.ask("textDocument/hover", params);
    editor.notify("$/cancelRequest", json!({"id": cancelled}));
    editor.run();
    assert_refused(&mut editor, stale, ErrorCode::ContentModified);
    assert_refused(&mut editor, cancelled, ErrorCode::RequestCanceled);
}
