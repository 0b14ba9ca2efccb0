use serde_json::json;

use crate::editor::Editor;

const MACHINE: &str = r#"terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "4.74.0" }
  }
}
resource "azurerm_linux_virtual_machine" "a" {
  name        = "a"
  tags        = { team = "a" }
  custom_data = "a"

  os_disk {
    caching = "None"
  }
  dynamic "source_image_reference" {
    for_each = [1]
    content {
      offer = "a"
      sku   = "a"
    }
  }
  lifecycle {
    ignore_changes = [custom_data, tags["team"], source_image_reference[0].sku]
  }
}
"#;

fn hover(editor: &mut Editor, name: &str, word: &str) -> Option<String> {
    let text = editor.read(name);
    let (line, character) =
        text.lines().enumerate().find_map(|(at, line)| Some((at, line.find(word)?))).unwrap();
    let position = json!({"line": line, "character": character});
    let params = json!({"textDocument": {"uri": editor.uri(name)}, "position": position});
    Some(editor.request("textDocument/hover", params)["contents"]["value"].as_str()?.to_owned())
}

#[test]
fn says_what_a_change_does() {
    let mut editor = Editor::start(MACHINE);
    editor.open("main.tf");
    assert_eq!(
        hover(&mut editor, "main.tf", "name").unwrap(),
        "Changing `name` replaces the resource.\n\n\
         `azurerm_linux_virtual_machine` in hashicorp/azurerm 4.74.0"
    );
    for (word, expected) in [
        ("caching", "Changing `os_disk.caching` updates the resource in place"),
        ("offer", "Changing `source_image_reference.offer` replaces the resource.\n\n`azurerm"),
        ("sku", "`ignore_changes` covers it"),
        ("custom_data", "`ignore_changes` covers it"),
        ("tags", "`ignore_changes` covers part of it"),
        ("dynamic", "one `source_image_reference` replaces"),
        ("resource", "can replace it: `"),
    ] {
        let text = hover(&mut editor, "main.tf", word).unwrap();
        assert!(text.contains(expected), "{word}: {text}");
    }
    for word in ["terraform", "lifecycle", "ignore_changes"] {
        assert_eq!(hover(&mut editor, "main.tf", word), None);
    }
}

#[test]
fn reads_json_syntax_and_admits_an_unpinned_version() {
    let markdown = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    let files =
        "# file: a.tf.json\n{\"resource\": {\"random_pet\": {\"a\": {\"prefix\": \"a\"}}}}\n";
    let mut editor = Editor::start_with(files, markdown);
    editor.open("a.tf.json");
    let text = hover(&mut editor, "a.tf.json", "prefix").unwrap();
    assert!(text.contains("**replaces**") && text.ends_with("nearest known version"), "{text}");
}
