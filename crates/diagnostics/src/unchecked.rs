//! What a run did not look at. It is always said, so that silence means checked.

use tfsight_syntax::Span;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unchecked {
    pub kind: UncheckedKind,
    pub span: Option<Span>,
    /// What was left out and why, as a sentence.
    pub message: String,
    /// How to have it checked, as a sentence.
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UncheckedKind {
    Budget,
    Provider,
    Module,
    Language,
    VarFile,
    Workspace,
    Template,
    Comparison,
}

impl UncheckedKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Budget => "budget",
            Self::Provider => "provider",
            Self::Module => "module",
            Self::Language => "language",
            Self::VarFile => "var-file",
            Self::Workspace => "workspace",
            Self::Template => "template",
            Self::Comparison => "comparison",
        }
    }
}

impl Unchecked {
    /// This pins modules to a Terraform whose language is another one.
    pub fn old_language(span: Span) -> Self {
        Self {
            kind: UncheckedKind::Language,
            span: Some(span),
            message: "Code for Terraform 0.11 or earlier was not checked.".to_owned(),
            help: "Upgrade it with `terraform 0.12upgrade`, and set `required_version` to a later release.".to_owned(),
        }
    }

    /// Evaluation reached its budget here.
    pub fn cutoff(span: Span) -> Self {
        Self {
            kind: UncheckedKind::Budget,
            span: Some(span),
            message:
                "Evaluation reached its budget here, so what follows from this was not checked."
                    .to_owned(),
            help: "Make the value smaller, or split the root module.".to_owned(),
        }
    }
}
