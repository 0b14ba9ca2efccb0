use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tfsight_analysis::{DeclarationKind, Deployment, Target};
use tfsight_syntax::Span;

use crate::rule::meta;
use crate::{Context, Reporter, Rule, Severity};

/// The names of folders whose files are copied or linked into modules, or shown in documentation.
const FOLDERS_OF_PARTS: [&str; 14] = [
    "docs",
    "exports",
    "fragment",
    "fragments",
    "includes",
    "mixin",
    "mixins",
    "partials",
    "snippet",
    "snippets",
    "symlinks",
    "template",
    "templates",
    "_common",
];
/// Fewer faults than this are slips in a module that is otherwise whole.
const MIN_FAULTS: usize = 3;
const NAMES_SHOWN: usize = 3;

pub struct IncompleteModule;

impl Rule for IncompleteModule {
    meta! {
        "incomplete-module", Validate, Warning;
        summary: "A folder that nothing calls or deploys holds parts of modules, and is none itself.",
        explanation: "
Snippets and mixins are copied or linked into the modules that use them, so alone they lack
declarations, or repeat each other's. This finding stands for all others in such a folder.

It is given where a third of the names in use are undeclared or declared twice, and three at least.
In a folder with a name such as `snippets`, `mixins` or `templates`, one is enough, and this is a note. A
folder with a backend, a provider or tfvars is taken as a root, unless it has such a name. An
example that shows a call, with no provider and no variable, counts as a snippet. So does
a folder in which only outputs are left, or that has only a `locals.tf`.

Exclude the folder in `.tfsight.hcl`. If it is meant to be a module, `--ignore incomplete-module`
shows each fault.",
        fails: r#"
locals {}

# file: mixins/tags.tf
locals {
  tags = { team = var.team }
}
"#,
        passes: r#"
locals {}

# file: mixins/tags.tf
variable "team" {}

locals {
  tags = { team = var.team }
}
"#,
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        let module = cx.module;
        let is_used = !cx.graph.callers(module).is_empty()
            || !cx.deployments.iter().all(Deployment::is_plain);
        if is_used || module.is_incomplete() || !cx.var_files.is_empty() {
            return;
        }
        let faults = faults(cx);
        let Some(first) = cx.workspace.first_of(faults.values()) else { return };
        let is_meant = is_named_for_parts(cx)
            || is_excerpt(&faults, cx)
            || is_leftover(&faults, cx)
            || is_overlay(cx);
        if !is_meant && !is_mostly_faults(faults.len(), cx) {
            return;
        }
        let shown = crate::first_few(faults.keys().map(|it| format!("`{it}`")), NAMES_SHOWN);
        let message = format!(
            "this folder is no whole module and nothing uses it, so it was not checked further: \
             it lacks or repeats {shown}"
        );
        let name = module.folder.file_name().unwrap_or_default().to_string_lossy();
        let finding = out.report(first, message).help(format!(
            "If it holds snippets, add `exclude = [{:?}]` to .tfsight.hcl. \
             Otherwise `--ignore incomplete-module` shows each fault.",
            format!("{name}/")
        ));
        if is_meant {
            finding.severity(Severity::Note);
        }
        for (address, span) in &faults {
            finding.related(*span, format!("`{address}` is not declared exactly once"));
        }
    }
}

/// Each address that is undeclared, or declared in two files, with the first place that shows it.
fn faults(cx: &Context<'_>) -> BTreeMap<String, Span> {
    let mut faults = BTreeMap::new();
    for reference in cx.references.all.iter().filter(|it| it.declaration.is_none()) {
        if let Target::Declared(address) = reference.target {
            faults.entry(address.to_string()).or_insert(reference.span);
        }
    }
    for declaration in &cx.module.declarations {
        let (address, header) = (declaration.address(), declaration.header());
        if cx.module.find(address).is_some_and(|first| first.header().file != header.file) {
            faults.entry(address.to_string()).or_insert(header);
        }
    }
    faults
}

/// Scaffolding lies at any depth below `templates`. Other such names count for two levels.
fn is_named_for_parts(cx: &Context<'_>) -> bool {
    let is_in_project =
        |folder: &&Path| folder.parent().is_some_and(|it| cx.workspace.is_in_project(it));
    let folders = cx.module.folder.ancestors().take_while(is_in_project);
    let names = folders.filter_map(|folder| folder.file_name()?.to_str());
    names.enumerate().any(|(height, name)| {
        let is_listed = |it: &&str| *it == name || *it == name.trim_start_matches('_');
        name == "templates"
            || name.ends_with("-templates")
            || height < 2 && FOLDERS_OF_PARTS.iter().any(is_listed)
    })
}

/// An example that shows a call and no more: it has no provider, and lacks only its variables.
fn is_excerpt(faults: &BTreeMap<String, Span>, cx: &Context<'_>) -> bool {
    let module = cx.module;
    let is_in_project = |it: &&Path| it.parent().is_some_and(|it| cx.workspace.is_in_project(it));
    let mut names =
        module.folder.ancestors().take(2).take_while(is_in_project).flat_map(Path::file_name);
    names.any(|name| name == "example" || name == "examples")
        && !module.is_root()
        && faults.keys().all(|address| address.starts_with("var."))
        && module.declared(DeclarationKind::Call).next().is_some()
        && module.declared(DeclarationKind::Variable).next().is_none()
}

/// All that is left in the folder are the outputs of calls or resources that have gone elsewhere.
fn is_leftover(faults: &BTreeMap<String, Span>, cx: &Context<'_>) -> bool {
    let module = cx.module;
    module.declarations.iter().all(|it| it.kind == DeclarationKind::Output)
        && faults.keys().all(|it| !it.starts_with("var.") && !it.starts_with("local."))
        && module.files.len() > 1
        && is_nested(cx)
        && !module.is_root()
}

/// Locals alone do nothing until they are copied into a module.
fn is_overlay(cx: &Context<'_>) -> bool {
    matches!(&*cx.module.files, [only] if only.source.path.ends_with("locals.tf"))
        && cx.module.declarations.iter().all(|it| it.kind == DeclarationKind::Local)
        && is_nested(cx)
}

fn is_nested(cx: &Context<'_>) -> bool {
    let above = cx.module.folder.parent();
    above.is_some_and(|it| cx.workspace.is_in_project(it) && it.parent().is_some())
}

/// The top of a project, or a single file, is more likely a module that is being written.
fn is_mostly_faults(count: usize, cx: &Context<'_>) -> bool {
    let used: BTreeSet<_> =
        cx.references.all.iter().filter_map(|it| Some(it.declaration?.index)).collect();
    count >= MIN_FAULTS
        && count * 3 >= count + used.len()
        && is_nested(cx)
        && cx.module.files.len() > 1
        && !cx.module.is_root()
}

#[cfg(test)]
mod tests {
    use super::IncompleteModule as RULE;
    use crate::Severity::Warning;
    use crate::testing::assert_flags;

    const PARTS: &str = "# file: shared/a.tf\nlocals { a = [var.x, var.y] }\n\
                         # file: shared/b.tf\nlocals { b = var.z }\n";

    #[test]
    fn a_folder_of_parts_has_one_finding_until_it_is_called() {
        assert_flags(&RULE, &format!("locals {{}}\n{PARTS}"), &[(Warning, "var.x")]);
        assert_flags(&RULE, &format!("module \"a\" {{ source = \"./shared\" }}\n{PARTS}"), &[]);
    }

    #[test]
    fn scaffolding_may_lie_deep_below_its_folder() {
        let text = "locals {}\n# file: templates/service/infra/app/a.tf\nlocals { a = var.x }\n";
        assert_flags(&RULE, text, &[(crate::Severity::Note, "var.x")]);
    }

    #[test]
    fn a_slip_leaves_a_module_whole() {
        assert_flags(&RULE, &format!("locals {{}}\n{PARTS}variable \"z\" {{}}\n"), &[]);
    }

    #[test]
    fn outputs_may_outlast_what_they_are_about() {
        let text = "locals {}\n# file: gone/versions.tf\nterraform {}\n\
                    # file: gone/outputs.tf\noutput \"a\" { value = module.m }\n";
        assert_flags(&RULE, text, &[(crate::Severity::Note, "module.m")]);
        assert_flags(&RULE, &format!("{text}module \"n\" {{}}\n"), &[]);
    }

    #[test]
    fn locals_alone_are_laid_over_a_module() {
        let text = "locals {}\n# file: prod/dns/locals.tf\nlocals { a = var.x }\n";
        assert_flags(&RULE, text, &[(crate::Severity::Note, "var.x")]);
        assert_flags(&RULE, &format!("{text}output \"a\" {{ value = local.a }}\n"), &[]);
    }

    #[test]
    fn an_example_that_declares_nothing_is_an_excerpt() {
        let text = "locals {}\n# file: example/main.tf\nmodule \"m\" { a = var.x }\n";
        assert_flags(&RULE, text, &[(crate::Severity::Note, "var.x")]);
        assert_flags(&RULE, &text.replace("var.x", "module.n.a"), &[]);
        assert_flags(&RULE, &format!("{text}variable \"y\" {{}}\n"), &[]);
    }
}
