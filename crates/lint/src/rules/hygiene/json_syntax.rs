use tfsight_syntax::{Span, merge_json_root};

use crate::edits::is_json;
use crate::rule::meta;
use crate::{Context, Edit, Reporter, Rule, Safety};

pub struct JsonSyntax;

impl Rule for JsonSyntax {
    meta! {
        "json-syntax", Hygiene, Note;
        summary: "A `.tf.json` file is an array instead of an object.",
        explanation: "
Terraform happens to read an array of objects, but documents only one object whose keys are the
kinds of block, and other tools expect that. The fix joins the objects, and makes an array of a
kind of block that several of them have.",
        fails: "# file: main.tf.json\n[{\"locals\": {\"port\": 443}}]\n",
        passes: "# file: main.tf.json\n{\"locals\": {\"port\": 443}}\n",
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        for file in cx.module.files.iter().filter(|file| is_json(&file.source)) {
            let text = &file.source.text;
            let start = text.len() - text.trim_start_matches('\u{feff}').trim_start().len();
            if text[start..].starts_with('[') && file.errors.is_empty() {
                let bracket = Span::new(file.source.id, start..start + 1);
                let finding =
                    out.report(bracket, "the root of this file is an array, not an object");
                finding.help("Write one object, with a key for each kind of block.");
                if let Some((root, object)) = merge_json_root(&file.source) {
                    finding.fix_in_json(
                        Safety::Safe,
                        "Join the objects into one",
                        [Edit::replace(root, object)],
                    );
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::JsonSyntax;
    use crate::testing::Example;

    fn fixed(text: &str) -> String {
        let example = Example::check(&JsonSyntax, &format!("# file: main.tf.json\n{text}\n"));
        example.fixed().unwrap().trim_end().to_owned()
    }

    #[test]
    fn keeps_the_text_of_values() {
        let text = "[\n  {\n    \"locals\": {\n      \"a\": 1.50\n    }\n  }\n]";
        assert_eq!(fixed(text), "{\n  \"locals\": {\n    \"a\": 1.50\n  }\n}");
        assert_eq!(fixed("[]"), "{}");
    }

    #[test]
    fn gathers_a_repeated_kind_in_order() {
        let text = r#"[{"locals": {"b": 1}, "//": "x"}, {"//": "y", "locals": [{"a": 2}]}, {"locals": null}]"#;
        let expected = r#"{"locals":[{"b":1},{"a":2}],"//":"x","//":"y"}"#;
        assert_eq!(fixed(text).replace([' ', '\n'], ""), expected);
    }
}
