//! However a state was reached, the server must say what a new one would say of it.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::editor::{Editor, range};

/// Each file is a random choice of its parts.
const PARTS: [(&str, &[&str]); 4] = [
    (
        "app/main.tf",
        &[
            "module \"a\" {\n  source = \"../mid\"\n  name = timestamp()\n}\n",
            "module \"b\" {\n  source = \"../leaf\"\n  size = 1\n}\n",
            "/*\nmodule \"c\" {\n  source = \"../leaf\"\n}\n*/\n",
            "output \"a\" { value = module.a.id }\n",
        ],
    ),
    (
        "mid/main.tf",
        &[
            "variable \"name\" { default = \"é\" }\n",
            "module \"a\" {\n  source = \"../leaf\"\n  name = var.name\n}\n",
            "output \"id\" { value = 1 }\n",
        ],
    ),
    (
        "leaf/main.tf",
        &[
            "# 😀\n",
            "resource \"random_pet\" \"a\" { prefix = var.name }\n",
            "output \"first\" { value = var.list[0] }\n",
        ],
    ),
    (
        "leaf/variables.tf",
        &[
            "variable \"name\" {}\n",
            "variable \"size\" {}\n",
            "variable \"list\" { default = [] }\n",
        ],
    ),
];

fn random_text(parts: &[&str], random: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    for part in parts {
        match random.u8(..10) {
            0 | 1 => {}
            2 => text += &part.replacen('}', "= }", 1),
            3 => text += &part.replace("/*", "").replace("*/", ""),
            _ => text += part,
        }
    }
    text
}

/// A request for actions is answered only once the file's callers are checked.
fn shown(editor: &mut Editor, open: &BTreeMap<&str, String>) -> String {
    let mut all = Vec::<Json>::new();
    for name in open.keys() {
        let params = json!({
            "textDocument": {"uri": editor.uri(name)},
            "range": range(0, 0, 0),
            "context": {"diagnostics": [], "only": ["refactor"]},
        });
        editor.request("textDocument/codeAction", params);
        all.push(editor.published(name).pop().map_or(json!([]), |it| it["diagnostics"].clone()));
    }
    json!(all).to_string().replace(&editor.uri(""), "")
}

#[test]
fn random_edits_end_as_a_fresh_start_does() {
    let random = &mut fastrand::Rng::with_seed(1);
    let files = PARTS.map(|(name, parts)| format!("# file: {name}\n{}", parts.concat())).concat();
    let (mut editor, mut open) = (Editor::start(&files), BTreeMap::new());
    for step in 0..200 {
        let (name, parts) = PARTS[random.usize(..PARTS.len())];
        let text = random_text(parts, random);
        match open.insert(name, text.clone()) {
            None => editor.open_as(name, &text),
            Some(_) if random.u8(..4) == 0 => {
                open.remove(name);
                editor.tell_about("textDocument/didClose", name);
            }
            Some(_) => _ = editor.set_text(name, &text),
        }
        if random.bool() {
            let mut fresh = Editor::start(&files);
            open.iter().for_each(|(name, text)| fresh.open_as(name, text));
            assert_eq!(shown(&mut editor, &open), shown(&mut fresh, &open), "{step}: {open:?}");
        }
    }
}
