use rustc_hash::FxHashSet;
use tfsight_analysis::data::Trait;
use tfsight_analysis::{Address, Declaration, DeclarationKind, Module, Target, is_override};
use tfsight_syntax::{Block, Span};

use super::provider_uses::{has_unseen_uses, provider_uses};
use crate::edits::{delete, is_json};
use crate::rule::meta;
use crate::{Context, Finding, Reporter, Rule, Safety, nearest};

/// A module with more undefined names than this is too far from working to call anything unused.
const MAX_UNDEFINED: usize = 100;

pub struct UnusedDeclarations;

impl Rule for UnusedDeclarations {
    meta! {
        "unused-declarations", Hygiene, Note;
        summary: "A variable, local, data source or provider alias is never used.",
        explanation: "
An unused variable misleads those who set it, and an unused data source is still read on each plan.
Use the declaration or remove it. A variable's own `validation` does not count as a use.

A data source with a `precondition` or `postcondition` is there for its check, and is not reported.
Nor is one that runs something, such as `aws_lambda_invocation`, or a declaration in a linked file,
which other modules share. One that an undefined reference seems to mean, as with `locals.name` or
a missing `data.`, is left to `undefined-reference`.

The fix deletes the declaration, and is unsafe. It is not offered for a variable that a caller or a
variable file in view still sets.",
        fails: "variable \"region\" {}\n",
        passes: "variable \"region\" {}\n\noutput \"region\" {\n  value = var.region\n}\n",
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        if cx.module.has_unread_parts() {
            return;
        }
        let is_shared = |span: Span| {
            cx.workspace.entry(&cx.workspace.source(span.file).path).is_some_and(|it| it.is_link)
        };
        let mut unused = unused_declarations(cx);
        unused.retain(|declaration| !is_shared(declaration.header()));
        let has_variable = unused.iter().any(|it| it.kind == DeclarationKind::Variable);
        let supplied = if has_variable { supplied_names(cx) } else { FxHashSet::default() };
        for declaration in unused {
            let finding = out
                .report(declaration.header(), format!("{} is never used", declaration.address()));
            if declaration.kind == DeclarationKind::Variable
                && supplied.contains(&*declaration.name)
            {
                finding.help("Use it, or remove it and the values that are given for it.");
            } else {
                offer_deletion(finding, declaration.span(), cx);
            }
        }
        let aliases = unused_aliases(cx.module).into_iter();
        for (provider, name, alias) in aliases.filter(|(provider, ..)| !is_shared(provider.span)) {
            let message = format!("the provider configuration {name}.{alias} is never used");
            offer_deletion(out.report(provider.header(), message), provider.span, cx);
        }
    }
}

fn offer_deletion(finding: &mut Finding, span: Span, cx: &Context<'_>) {
    finding.help("Use it or remove it.");
    let source = cx.workspace.source(span.file);
    // An override that is left without its base is an error.
    if !is_json(&source) && !cx.module.files.last().is_some_and(|file| is_override(file)) {
        finding.fix(Safety::Unsafe, "Remove the declaration", [delete(&source, span)]);
    }
}

fn unused_declarations<'m>(cx: &Context<'m>) -> Vec<&'m Declaration> {
    let module = cx.module;
    let mut is_used = vec![false; module.declarations.len()];
    let mut undefined = FxHashSet::default();
    for reference in &cx.references.all {
        match (reference.declaration, reference.target) {
            (Some(used), _) => {
                is_used[used.index] |= reference.owner.is_none_or(|it| it.index != used.index)
            }
            (None, Target::Declared(address)) => _ = undefined.insert(address),
            _ => {}
        }
    }
    for block in module.shadowed.iter().flat_map(|file| &file.blocks) {
        block.walk(&mut |expr| {
            if let Some((Target::Declared(address), _)) =
                expr.as_path().map(|(root, steps)| Target::of(root, steps))
                && let Some(used) = module.find(address)
            {
                is_used[used.index] = true;
            }
        });
    }
    let is_unused = |declaration: &&Declaration| {
        !is_used[declaration.index]
            && needs_a_use(declaration)
            && module
                .find(declaration.address())
                .is_some_and(|first| first.index == declaration.index)
            && undefined.len() <= MAX_UNDEFINED
            && !undefined.iter().any(|written| may_mean(*written, declaration.address()))
    };
    module.declarations.iter().filter(is_unused).collect()
}

fn needs_a_use(declaration: &Declaration) -> bool {
    match declaration.kind {
        DeclarationKind::Variable | DeclarationKind::Local => true,
        DeclarationKind::Data => {
            declaration.block.blocks_of("lifecycle").all(|it| it.blocks.is_empty())
                && !Trait::Acts.holds_for(&declaration.type_name, "")
        }
        _ => false,
    }
}

/// The right name under a wrong prefix or type, or a typo in the name.
fn may_mean(written: Address<'_>, declared: Address<'_>) -> bool {
    let has_same_start = written.kind == declared.kind || written.type_name == declared.type_name;
    written.name == declared.name
        || has_same_start && nearest(written.name, [declared.name]).is_some()
}

/// The variables that callers and variable files set.
fn supplied_names<'m>(cx: &Context<'m>) -> FxHashSet<&'m str> {
    let calls = cx.graph.callers(cx.module).iter().flat_map(|caller| {
        let leads_here = |call: &&Declaration| {
            cx.graph.callee(call).is_some_and(|it| std::ptr::eq(it, cx.module))
        };
        caller.declared(DeclarationKind::Call).filter(leads_here)
    });
    let other_files =
        cx.module.other_var_files.iter().filter_map(|path| cx.workspace.parse(path).ok());
    let in_files = cx.var_files.iter().chain(other_files).flat_map(|file| &file.attributes);
    calls.flat_map(|call| &call.block.attributes).chain(in_files).map(|it| &*it.name).collect()
}

fn unused_aliases(module: &Module) -> Vec<(&Block, &str, &str)> {
    let mut aliases: Vec<_> = module
        .blocks_of("provider")
        .filter_map(|block| Some((block, block.label(0)?, block.expr("alias")?.as_str()?)))
        .filter(|_| !has_unseen_uses(module))
        .collect();
    if !aliases.is_empty() {
        let used: FxHashSet<_> = provider_uses(module)
            .iter()
            .filter_map(|used| Some((used.name, used.alias?)))
            .collect();
        aliases.retain(|(_, name, alias)| !used.contains(&(*name, *alias)));
    }
    aliases
}

#[cfg(test)]
mod tests {
    use super::UnusedDeclarations as Rule;
    use crate::rules::hygiene::testing::{assert_fixes, assert_notes, assert_unfixed, call};
    use crate::testing::Example;

    fn output(value: &str) -> String {
        format!("output \"o\" {{ value = {value} }}\n")
    }

    #[test]
    fn a_variables_own_validation_is_no_use() {
        let text =
            "variable \"a\" {\nvalidation { condition = var.a > var.b }\n}\nvariable \"b\" {}\n";
        assert_notes(&Rule, text, &["variable \"a\""]);
    }

    #[test]
    fn a_data_source_with_a_condition_is_a_check() {
        let text =
            "data \"a_b\" \"c\" {\nlifecycle {\npostcondition { condition = self.ok }\n}\n}\n";
        assert_notes(&Rule, text, &[]);
    }

    #[test]
    fn a_data_source_that_runs_something_is_there_for_that() {
        assert_notes(&Rule, "data \"aws_lambda_invocation\" \"migrate\" {}\n", &[]);
    }

    #[test]
    fn a_typo_in_a_reference_leaves_its_target_alone() {
        let declarations =
            "data \"aws_ami\" \"base\" {}\nlocals { foo = 1 }\nvariable \"region\" {}\n";
        assert_notes(
            &Rule,
            &(output("[aws_ami.base.id, locals.foo, var.regoin]") + declarations),
            &[],
        );
        let others = output("[data.aws_ami.base.id, local.foo, var.zone]") + declarations;
        assert_notes(&Rule, &others, &["variable \"region\""]);
    }

    #[test]
    fn shadowed_and_broken_files_may_hold_the_use() {
        let text = format!(
            "variable \"a\" {{}}\n# file: x.tofu\nlocals {{}}\n# file: x.tf\n{}",
            output("var.a")
        );
        assert_notes(&Rule, &text, &[]);
        assert_eq!(
            Example::check(&Rule, "variable \"a\" {}\n# file: x.tf\noutput {\n").flagged(),
            []
        );
    }

    #[test]
    fn finds_each_use_of_an_alias() {
        let provider = "provider \"k\" { alias = \"west\" }\n";
        assert_notes(&Rule, provider, &["provider \"k\""]);
        for user in [
            call("a/b/c", "providers = { k = k.west[each.key] }"),
            "resource \"k_a\" \"b\" { provider = \"k.west\" }\n".to_owned(),
            "import { provider = k.west }\n".to_owned(),
            output("provider::k::west::f()"),
        ] {
            assert_notes(&Rule, &(user + provider), &[]);
        }
    }

    #[test]
    fn deletes_only_what_nothing_sets() {
        assert_fixes(&Rule, "locals {\n  a = <<E\nx\nE\n}\n", "locals {\n}\n");
        assert_fixes(&Rule, "variable \"a\" {\n}\n\nlocals {}\n", "locals {}\n");
        assert_unfixed(&Rule, &(call("./m", "a = 1") + "# file: m/main.tf\nvariable \"a\" {}\n"));
        assert_unfixed(&Rule, "variable \"a\" {}\n# file: prod.tfvars\na = 1\n");
        assert_unfixed(&Rule, "variable \"a\" {}\n# file: override.tf\nvariable \"a\" {}\n");
    }
}
