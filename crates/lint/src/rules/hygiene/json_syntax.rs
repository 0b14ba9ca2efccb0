use tfsight_syntax::Span;

use crate::edits::is_json;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct JsonSyntax;

impl Rule for JsonSyntax {
    meta! {
        "json-syntax", Hygiene, Note;
        summary: "A `.tf.json` file is an array instead of an object.",
        explanation: "
Terraform happens to read an array of objects, but documents only one object whose keys are the
kinds of block, and other tools expect that.",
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
            }
        }
    }
}
