use serde_json::{Value as Json, json};

use crate::diagnostics::BROKEN;
use crate::editor::{Editor, range};

fn actions(editor: &mut Editor, line: usize, only: Json) -> Vec<Json> {
    let params = json!({
        "textDocument": {"uri": editor.uri("main.tf")},
        "range": range(line, 0, 0),
        "context": {"diagnostics": [], "only": only},
    });
    editor.request("textDocument/codeAction", params).as_array().unwrap().clone()
}

/// Opens the text, takes the action whose title holds `title`, and returns the new text.
#[track_caller]
fn take(editor: &mut Editor, text: &str, line: usize, only: Json, title: &str) -> String {
    editor.open_as("main.tf", text);
    let offered = actions(editor, line, only);
    let action = offered.iter().find(|it| it["title"].as_str().unwrap().contains(title));
    let action = action.unwrap_or_else(|| panic!("not in {offered:?}"));
    let offset = |position: &Json| -> usize {
        assert_eq!(position["character"], 0);
        let line = position["line"].as_u64().unwrap() as usize;
        text.split_inclusive('\n').take(line).map(str::len).sum()
    };
    let mut edited = text.to_owned();
    for edit in action["edit"]["changes"][editor.uri("main.tf")].as_array().unwrap().iter().rev() {
        let old = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        edited.replace_range(old, edit["newText"].as_str().unwrap());
    }
    editor.set_text("main.tf", &edited);
    edited
}

#[test]
fn a_quick_fix_keeps_line_ends_and_alignment() {
    let text = "resource \"random_pet\" \"a\" {\r\n  lengthh = 1\r\n  prefix  = \"😀\"\r\n}\r\n";
    let fixed = take(&mut Editor::start(""), text, 1, json!(["quickfix"]), "length");
    assert_eq!(fixed, text.replace("lengthh", "length").replace("prefix ", "prefix"));
}

#[test]
fn fix_all_makes_the_safe_fixes_of_this_file_only() {
    let mut editor = Editor::start("# file: b.tf\noutput \"b\" { value = \"${path.root}\" }\n");
    let text = "variable \"unused\" {}\noutput \"a\" {\n  value = \"${[\"${path.root}\"]}\"\n}\n";
    let fixed = take(&mut editor, text, 0, json!(["source.fixAll"]), "all");
    assert_eq!(fixed, "variable \"unused\" {}\noutput \"a\" {\n  value = [path.root]\n}\n");
    editor.expect("main.tf", &["unused-declarations"]);
    editor.expect("b.tf", &["deprecated-interpolation"]);
    assert!(actions(&mut editor, 0, json!(["source.fixAll"])).is_empty());
    let unsafe_fix = &actions(&mut editor, 0, Json::Null)[0];
    assert!(unsafe_fix["title"].as_str().unwrap().ends_with("(unsafe)"), "{unsafe_fix}");
    assert_eq!(unsafe_fix["isPreferred"], false);
}

#[test]
fn asking_for_fix_all_changes_nothing() {
    let mut editor = Editor::start("output \"a\" { value = \"${path.root}\" }\n");
    editor.open("main.tf");
    let first = actions(&mut editor, 0, json!(["source"]));
    assert_eq!(first.len(), 1);
    assert_eq!(actions(&mut editor, 0, json!(["source"])), first);
}

#[test]
fn the_ignore_comment_goes_where_it_works() {
    // `@` marks its line.
    for (text, line) in [
        ("output \"a\" {\n@  value = nope()\n}\n", 1),
        ("output \"a\" {\r\n@  value = <<E\r\n  a\r\n  ${nope()}\r\nE\r\n}\r\n", 3),
        ("output \"a\" {\n  value = [\n@  \"a${\n nope()}\",\n  ]\n}\n", 3),
        ("output \"a\" {\n@  /* a\n  */ value = nope()\n}\n", 2),
        ("output \"a\" {\n@  # tflint-ignore: all_ours\n  value = nope()\n}\n", 2),
    ] {
        let mut editor = Editor::start("");
        let edited = take(&mut editor, &text.replace('@', ""), line, Json::Null, "Ignore");
        let end = if text.contains('\r') { "\r\n" } else { "\n" };
        assert_eq!(
            edited,
            text.replace('@', &format!("  # tfsight-ignore: unknown-function{end}"))
        );
        editor.expect("main.tf", &[]);
    }
}

#[test]
fn a_syntax_error_cannot_be_ignored() {
    let mut editor = Editor::start("output \"a\" {\n  value =\n}\n");
    editor.open("main.tf");
    let line = editor.expect("main.tf", &["syntax-error"])[0]["range"]["start"]["line"].as_u64();
    assert!(actions(&mut editor, line.unwrap() as usize, Json::Null).is_empty());
}

#[test]
fn edits_name_their_version_where_the_editor_can_check_it() {
    let capabilities = json!({"workspace": {"workspaceEdit": {"documentChanges": true}}});
    let mut editor = Editor::start_with(BROKEN, capabilities);
    editor.open("main.tf");
    let version = editor.set_text("main.tf", BROKEN);
    let edit = &actions(&mut editor, 1, Json::Null)[0]["edit"];
    assert_eq!(edit["documentChanges"][0]["textDocument"]["version"], version);
}
