//! Rules about Azure's machines, extensions and security groups.

mod computer_name_length;
mod extension;
mod extension_duplicate_handler;
mod extension_os_mismatch;
mod extension_secret_in_settings;
mod extension_settings;
mod machine;
mod nsg_priority_clash;
mod scale_set_extension_not_applied;

use tfsight_analysis::{Marks, Presence};

use crate::{Rule, Severity};

pub(super) static RULES: &[&dyn Rule] = &[
    &extension_settings::ExtensionSettings,
    &extension_secret_in_settings::ExtensionSecretInSettings,
    &extension_os_mismatch::ExtensionOsMismatch,
    &extension_duplicate_handler::ExtensionDuplicateHandler,
    &scale_set_extension_not_applied::ScaleSetExtensionNotApplied,
    &computer_name_length::ComputerNameLength,
    &nsg_priority_clash::NsgPriorityClash,
];

/// What can be promised of a clash between two things. Nothing, unless they can exist together.
fn clash_severity([a, b]: [Presence; 2], marks: Marks) -> Option<Severity> {
    let is_sure =
        a.condition == b.condition && !(marks | a.marks | b.marks).contains(Marks::DEFAULT);
    a.coexists_with(b).then_some(if is_sure { Severity::Error } else { Severity::Warning })
}

/// A standalone extension with this "publisher/type" and these further arguments.
#[cfg(test)]
fn with_extension(handler: &str, arguments: &str) -> String {
    let (publisher, kind) = handler.split_once('/').unwrap();
    format!(
        "resource \"azurerm_virtual_machine_extension\" \"e\" {{\npublisher = \"{publisher}\"\ntype = \"{kind}\"\n{arguments}\n}}\n"
    )
}
