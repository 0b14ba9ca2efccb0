use tfsight_analysis::{DeclarationKind, Module};
use tfsight_syntax::{File, Span};

use crate::edits::is_json;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct StandardModuleStructure;

impl Rule for StandardModuleStructure {
    meta! {
        "standard-module-structure", Hygiene, Note, off;
        summary: "A module lacks `main.tf`, `variables.tf` or `outputs.tf`, or declares things elsewhere.",
        explanation: "
Readers look for a module's inputs in `variables.tf` and for its outputs in `outputs.tf`. Terraform's
standard structure has both and a `main.tf`, even when they are empty. The ending `.tofu` does as
well as `.tf`, and files in JSON syntax are exempt.",
        fails: "variable \"name\" {}\n",
        passes: "# file: main.tf\nlocals {}\n# file: variables.tf\nvariable \"name\" {}\n# file: outputs.tf\n# None yet.\n",
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        let module = cx.module;
        if module.files.iter().all(|file| is_json(&file.source)) {
            return;
        }
        let mut missing = Vec::from_iter(file_named(module, "main").is_none().then_some("main"));
        for (kind, stem) in
            [(DeclarationKind::Variable, "variables"), (DeclarationKind::Output, "outputs")]
        {
            let home = file_named(module, stem).map(|file| file.source.id);
            if home.is_none() && module.declared(kind).next().is_none() {
                missing.push(stem);
            }
            for stray in module
                .declared(kind)
                .filter(|it| Some(it.header().file) != home && !it.block.is_json)
            {
                out.report(
                    stray.header(),
                    format!("{} `{}` is not in {stem}.tf", kind.noun(), stray.name),
                )
                .help(format!("Move it to {stem}.tf."));
            }
        }
        let Some(start) = start_of_module(module).filter(|_| !module.is_incomplete()) else {
            return;
        };
        for stem in missing {
            // An empty stand-in gives the finding its file. The module's start can take an ignore comment.
            let stand_in =
                cx.workspace.add_source(&module.folder.join(format!("{stem}.tf")), Vec::new());
            out.report(Span::new(stand_in.id, 0..0), format!("this module has no {stem}.tf"))
                .related(start, "the module starts here")
                .help("Add the file, even if it stays empty.");
        }
    }
}

fn file_named<'m>(module: &'m Module, stem: &str) -> Option<&'m File> {
    let has_stem = |file: &&File| file.source.path.file_stem().is_some_and(|own| own == stem);
    module.files.iter().map(|file| &**file).find(has_stem)
}

/// Where a finding about the module as a whole goes: the first word of its main file.
pub fn start_of_module(module: &Module) -> Option<Span> {
    let source = &file_named(module, "main").or(module.files.first().map(|file| &**file))?.source;
    let line = source.line_span(1);
    let length = source.slice(line).split(' ').next()?.len();
    Some(Span { end: line.start + length as u32, ..line })
}

#[cfg(test)]
mod tests {
    use super::StandardModuleStructure as Rule;
    use crate::rules::hygiene::testing::assert_notes;
    use crate::testing::Example;

    #[test]
    fn each_missing_file_has_a_finding_of_its_own() {
        let example = Example::check(&Rule, "# file: a.tofu\noutput \"o\" { value = 1 }\n");
        let describe = |finding: &crate::Finding| {
            let source = example.workspace.source(finding.span.file);
            format!("{}: {}", source.path.file_name().unwrap().display(), finding.message)
        };
        let mut found: Vec<_> = example.findings.iter().map(describe).collect();
        found.sort();
        assert_eq!(
            found,
            [
                "a.tofu: output `o` is not in outputs.tf",
                "main.tf: this module has no main.tf",
                "variables.tf: this module has no variables.tf"
            ]
        );
    }

    #[test]
    fn generated_json_is_exempt() {
        assert_notes(&Rule, "# file: a.tf.json\n{\"variable\": {\"a\": {}}}", &[]);
    }
}
