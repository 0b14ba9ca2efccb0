//! The little that parsing must know of Terraform's own blocks: JSON syntax does not mark blocks
//! or references, and recovery looks for the next top-level block.

/// How many labels a block takes at the top level of a file, if the language has it there.
pub(crate) fn top_level_labels(kind: &str) -> Option<usize> {
    match kind {
        "resource" | "data" | "ephemeral" | "action" | "list" => Some(2),
        "variable" | "output" | "module" | "provider" | "check" => Some(1),
        "terraform" | "locals" | "moved" | "import" | "removed" => Some(0),
        _ => None,
    }
}

/// How many labels `kind` takes inside a `parent` block, if the language has it there.
pub(crate) fn nested_labels(parent: &str, kind: &str) -> Option<usize> {
    match (parent, kind) {
        ("check", "data") | ("encryption", "key_provider" | "method") => Some(2),
        ("terraform", "backend" | "provider_meta" | "state_store")
        | ("state_store", "provider")
        | ("remote_state_data_sources", "remote_state_data_source")
        | ("resource" | "removed", "provisioner")
        | (
            "resource" | "data" | "ephemeral" | "provider" | "provisioner" | "content" | "config",
            "dynamic",
        ) => Some(1),
        ("terraform", "required_providers" | "cloud" | "encryption")
        | ("cloud", "workspaces")
        | ("encryption", "state" | "plan" | "remote_state_data_sources")
        | ("state" | "plan", "fallback")
        | ("remote_state_data_sources", "default")
        | ("resource" | "data" | "ephemeral" | "removed" | "module", "lifecycle")
        | ("resource" | "removed" | "provisioner", "connection")
        | ("lifecycle", "precondition" | "postcondition" | "action_trigger")
        | ("output", "precondition")
        | ("variable", "validation")
        | ("check", "assert")
        | ("action" | "list", "config")
        | ("dynamic", "content") => Some(0),
        _ => None,
    }
}

/// How Terraform reads the strings in a JSON argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strings {
    Templates,
    /// As they stand, so `${` is only text.
    Plain,
    /// As references, keywords or types.
    Expressions,
    /// Plain, but for the references in `configuration_aliases`.
    ProviderRequirement,
}

pub(crate) fn strings_of(block: &str, argument: &str) -> Strings {
    match (block, argument) {
        ("variable" | "output", "type")
        | ("resource" | "data" | "ephemeral" | "module" | "output", "depends_on")
        | ("resource" | "data" | "ephemeral" | "action" | "list" | "import", "provider")
        | ("module", "providers")
        | ("lifecycle", "ignore_changes" | "replace_triggered_by")
        | ("action_trigger", "events" | "actions")
        | ("moved" | "removed" | "import", "from" | "to")
        | ("provisioner", "when" | "on_failure")
        | ("terraform", "experiments" | "language")
        | ("dynamic", "iterator") => Strings::Expressions,
        ("required_providers", _) => Strings::ProviderRequirement,
        ("variable" | "terraform" | "provider_meta", _)
        | ("output", "description" | "deprecated")
        | ("provider", "alias" | "version") => Strings::Plain,
        _ => Strings::Templates,
    }
}
