use std::fmt::Display;

use tfsight_analysis::{
    Conflict, DeclarationKind, Evidence, EvidenceKind, Plan, Reference, Target, expected_configs,
};
use tfsight_syntax::language::{
    BACKENDS, FILE, Form, Grammar, Keyword, REMOVED_PROVISIONERS, Support, TEST_FILE, Tool,
    features,
};
use tfsight_syntax::{Attribute, Block, Expr, ExprKind, Span, a_block};

use super::calls::for_each_call;
use super::syntax::{first_variable_part, keyword_of};
use crate::rule::meta;
use crate::{Context, Finding, Reporter, Rule, Severity};

pub struct UnsupportedFeature;

impl Rule for UnsupportedFeature {
    meta! {
        "unsupported-feature", Validate, Error;
        summary: "The tool or the version that runs a module lacks something that the module uses.",
        explanation: "
Blocks, arguments, functions and backends came with some release of Terraform or OpenTofu, and some
exist in only one of the two. The tool and its version are taken from the `tool` setting,
`required_version`, `.tofu` files, the lock file, and version files such as `.terraform-version`.
A called module is held to the roots that call it.

Only an upper bound rules a feature out, and where the tool cannot be told, what either has is
accepted. It is a warning when it rests on a lock file or a version file, which may be stale.",
        fails: r#"
terraform {
  required_version = "~> 1.4.0"
}

output "is_test" {
  value = strcontains(terraform.workspace, "test")
}
"#,
        passes: r#"
terraform {
  required_version = "~> 1.5"
}

output "is_test" {
  value = strcontains(terraform.workspace, "test")
}
"#,
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        if let Some(span) = cx.toolchains().early_form() {
            out.report(
                span,
                "this code is in the syntax of Terraform 0.11, which today's releases refuse",
            )
            .help(
                "Upgrade it with `terraform 0.12upgrade`, or set `required_version = \"< 0.12\"`.",
            );
            return;
        }
        cx.toolchains().conflicts.iter().for_each(|conflict| report_conflict(conflict, out));
        let mut features = Features { cx, out };
        for block in &cx.module.blocks {
            features.block(block, &FILE);
            features.settings(block);
        }
        for block in cx.workspace.test_files(cx.module).into_iter().flat_map(|file| &file.blocks) {
            features.block(block, &TEST_FILE);
        }
        cx.references.all.iter().for_each(|reference| features.reference(reference));
        for (_, span) in expected_configs(cx.module) {
            features.require(features::CONFIGURATION_ALIASES, span, "`configuration_aliases`");
        }
        if !cx.graph.is_entry(cx.module) && !cx.module.is_root() {
            for import in cx.module.blocks_of("import") {
                let what = "an `import` block in a called module";
                features.require(features::IMPORTS_IN_MODULES, import.header(), what);
            }
        }
    }

    fn check_open_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        if cx.toolchains().early_form().is_some() {
            return;
        }
        let mut features = Features { cx, out };
        for_each_call(plan, |call, _| {
            let (name, support) = (&call.name, features::of_function(&call.name));
            // `unknown-function` knows what to write in place of the removed ones.
            if support.removed_in.is_none()
                && let Some(finding) =
                    features.require(support, name.span, format_args!("`{name}`"))
            {
                finding.qualify(plan.reach(name.span));
            }
        });
    }
}

struct Features<'f, 'a, 'r> {
    cx: &'f Context<'a>,
    out: &'f mut Reporter<'r>,
}

impl Features<'_, '_, '_> {
    /// Reports a feature that is refused.
    fn require(
        &mut self,
        support: Support,
        span: Span,
        what: impl Display,
    ) -> Option<&mut Finding> {
        let refusal = self.cx.toolchains().refusal(support)?;
        let since = |tool| Some(format!("{tool} {}", support.first_in(tool)?));
        let all: Vec<_> = Tool::ALL.into_iter().filter_map(since).collect();
        let message = match (support.removed_in, refusal.tool.map(|tool| (tool, since(tool)))) {
            (Some(release), _) => format!("{what} was removed in Terraform {release}"),
            (None, Some((tool, None))) => format!("{what} needs {}, and {tool} is in use", all[0]),
            (None, Some((_, Some(own)))) => {
                format!("{what} needs {own}, and an older one is in use")
            }
            (None, None) => {
                format!("{what} needs {}, and an older one is in use", all.join(" or "))
            }
        };
        let finding = self.out.report(span, message);
        for evidence in &refusal.evidence {
            finding.related(evidence.span, describe(evidence));
        }
        if !refusal.evidence.iter().all(|evidence| evidence.kind.is_binding()) {
            finding.severity(Severity::Warning).help(
                "If another tool or version runs this module, name it with `tool` in .tfsight.hcl.",
            );
        }
        Some(finding)
    }

    fn block(&mut self, block: &Block, outer: &Grammar) {
        let kind = &block.kind;
        if let Some(nested) = outer.block(kind)
            && self.require(nested.support, kind.span, format_args!("{}", a_block(kind))).is_some()
        {
            return;
        }
        let labels = match &**kind {
            "backend" if outer.block(kind).is_some() => BACKENDS,
            "provisioner" if outer.block(kind).is_some() => REMOVED_PROVISIONERS,
            _ => &[],
        };
        if let Some(label) = block.labels.first() {
            self.keyword(labels, label, label.span, format_args!("the `{label}` {kind}"));
        }
        let grammar = outer.of(block);
        if !grammar.arguments.is_empty() {
            block.attributes.iter().for_each(|argument| self.argument(argument, grammar));
        }
        block.blocks.iter().for_each(|nested| self.block(nested, grammar));
    }

    fn argument(&mut self, Attribute { name, value }: &Attribute, grammar: &Grammar) {
        let Some(argument) = grammar.argument(name) else { return };
        if self.require(argument.support, name.span, format_args!("`{name}` here")).is_some() {
            return;
        }
        match argument.form {
            Form::Early(support) | Form::ComputedFlag(support) => {
                self.computed(support, value, format_args!("`{name}`"));
            }
            Form::Keywords(words) => {
                for (item, word) in
                    value.items().iter().filter_map(|it| Some((it, keyword_of(it)?)))
                {
                    self.keyword(words, word, item.span, format_args!("`{word}`"));
                }
            }
            Form::Type if self.cx.module.blocks_of("terraform").all(|it| !has_experiments(it)) => {
                value.walk(&mut |expr| match &expr.kind {
                    ExprKind::Call(call) if call.name.text == "optional" => {
                        self.require(features::OPTIONAL_ATTRIBUTES, call.name.span, "`optional`");
                    }
                    _ => {}
                });
            }
            _ => {}
        }
    }

    fn keyword(&mut self, words: &[Keyword], word: &str, span: Span, what: impl Display) {
        if let Some((_, support)) = words.iter().find(|(known, _)| *known == word) {
            self.require(*support, span, what);
        }
    }

    fn computed(&mut self, support: Support, value: &Expr, place: impl Display) {
        if !matches!(value.kind, ExprKind::String(_) | ExprKind::Bool(_))
            && let Some((span, part)) = first_variable_part(value)
        {
            self.require(support, span, format_args!("{part} in {place}"));
        }
    }

    fn settings(&mut self, block: &Block) {
        if block.kind.text != "terraform" {
            return;
        }
        if has_experiments(block)
            && let Some(argument) = block.attribute("experiments")
            && let Some(finding) =
                self.require(features::EXPERIMENTS, argument.name.span, "`experiments`")
        {
            finding.help("Remove it. Only alpha builds have experiments.");
        }
        for backend in block.blocks.iter().filter(|it| matches!(&*it.kind, "backend" | "cloud")) {
            let nested = backend.blocks.iter().flat_map(|nested| &nested.attributes);
            for argument in backend.attributes.iter().chain(nested) {
                self.computed(features::COMPUTED_BACKENDS, &argument.value, "a backend");
            }
        }
    }

    fn reference(&mut self, reference: &Reference<'_>) {
        let is_own = |it: &tfsight_analysis::Declaration| {
            reference.declaration.is_none_or(|target| target.index == it.index)
        };
        let (support, what) = match reference.target {
            Target::Context { root: "tofu", .. } => (features::TOFU_OBJECT, "`tofu`"),
            Target::Context { name: "applying", .. } => (features::APPLYING, "`applying`"),
            Target::Caller => (features::CALLER, "`caller`"),
            _ if reference
                .owner
                .is_some_and(|it| it.kind == DeclarationKind::Variable && !is_own(it))
                && reference.section == "validation" =>
            {
                (features::WIDE_VALIDATIONS, "a validation that refers to more than its variable")
            }
            _ => return,
        };
        self.require(support, reference.span, what);
    }
}

fn has_experiments(terraform: &Block) -> bool {
    terraform.expr("experiments").is_some_and(|list| !list.items().is_empty())
}

fn describe(evidence: &Evidence) -> &'static str {
    match evidence.kind {
        EvidenceKind::Setting => "the setting names the tool",
        EvidenceKind::RequiredVersion | EvidenceKind::SharedRequiredVersion => {
            "the version is constrained here"
        }
        EvidenceKind::TofuFile => "only OpenTofu reads this file",
        EvidenceKind::LockFile => "the lock file shows the tool",
        EvidenceKind::VersionFile => "the tool and its version are named here",
    }
}

fn report_conflict(Conflict { required, with }: &Conflict, out: &mut Reporter<'_>) {
    let finding = out.report(required.span, "no version in use meets this constraint");
    finding.related(with.span, describe(with));
    if !with.kind.is_binding() {
        // A constraint that disagrees is the best sign that the file is stale.
        finding.severity(Severity::Note);
    }
}

#[cfg(test)]
mod tests {
    use super::UnsupportedFeature as RULE;
    use crate::Severity::{Error, Note, Warning};
    use crate::testing::assert_flags;

    const ENABLED: &str = "resource \"terraform_data\" \"a\" {\n lifecycle { enabled = true }\n}\n";
    const ACTION: &str = "action \"a_b\" \"c\" {}\n";

    fn pinned(constraint: &str, text: &str) -> String {
        format!("terraform {{ required_version = \"{constraint}\" }}\n{text}")
    }

    #[test]
    fn only_an_upper_bound_rules_a_feature_out() {
        let removed = "removed { from = a_b.c }\n";
        for open in [">= 0.13", "~> 1.5", "1.7.0", "< 1.7.1"] {
            assert_flags(&RULE, &pinned(open, removed), &[]);
        }
        for closed in ["~> 1.5.0", "1.6.6", "< 1.7", "~> 0.14"] {
            assert_flags(&RULE, &pinned(closed, removed), &[(Error, "removed")]);
        }
    }

    #[test]
    fn an_unknown_tool_may_be_either() {
        assert_flags(&RULE, &format!("{ENABLED}{ACTION}"), &[]);
        let call = "locals { a = templatestring(\"\", {}) }\n";
        assert_flags(&RULE, &pinned("~> 1.7.0", call), &[]);
        assert_flags(&RULE, &pinned("~> 1.6.0", call), &[(Error, "templatestring")]);
    }

    #[test]
    fn files_show_the_tool() {
        let lock = |host| format!("# file: .terraform.lock.hcl\nprovider \"{host}/a/b\" {{}}\n");
        let both = format!("{ENABLED}{ACTION}");
        for (files, expected) in [
            ("# file: x.tofu\nlocals {}\n".to_owned(), &[(Error, "action")][..]),
            (lock("registry.opentofu.org"), &[(Warning, "action")]),
            (lock("registry.terraform.io"), &[(Warning, "enabled")]),
            ("# file: .terraform-version\nlatest\n".to_owned(), &[(Warning, "enabled")]),
            ("# file: .tool-versions\ngo 1\nopentofu 1.11.2\n".to_owned(), &[(Warning, "action")]),
            (
                "# file: mise.toml\n[tools]\nopentofu = \"1.10\"\n".to_owned(),
                &[(Warning, "enabled"), (Warning, "action")],
            ),
            (lock("registry.opentofu.org") + "# file: .terraform-version\n1.15.0\n", &[]),
        ] {
            assert_flags(&RULE, &format!("{both}{files}"), expected);
        }
    }

    #[test]
    fn a_called_module_is_held_to_its_root() {
        let call = "module \"m\" { source = \"./m\" }\n# file: m/main.tf\ncheck \"a\" {}\n";
        assert_flags(&RULE, &pinned("1.4.6", call), &[(Error, "check")]);
        assert_flags(&RULE, &pinned("1.5.7", call), &[]);
        let stricter = format!("{call}{}", pinned(">= 1.5", ""));
        assert_flags(&RULE, &pinned("1.4.6", &stricter), &[(Error, "\">= 1.5\"")]);
    }

    #[test]
    fn a_constraint_overrules_a_version_file() {
        let text = pinned(">= 1.5", "check \"a\" {}\n# file: .terraform-version\n0.11.14\n");
        assert_flags(&RULE, &text, &[(Note, "\">= 1.5\"")]);
    }

    #[test]
    fn what_was_removed_needs_an_old_version() {
        let backend = "terraform {\n backend \"etcd\" {}\n}\n";
        assert_flags(&RULE, &pinned(">= 0.12", backend), &[(Error, "\"etcd\"")]);
        assert_flags(&RULE, &pinned("~> 0.14.0", backend), &[]);
    }

    #[test]
    fn early_evaluation_came_to_each_tool_at_its_own_time() {
        let text = "variable \"v\" {}\nterraform {\n backend \"s3\" { key = var.v }\n}\n";
        assert_flags(&RULE, text, &[]);
        assert_flags(&RULE, &pinned("1.5.7", text), &[(Error, "var.v")]);
    }
}
