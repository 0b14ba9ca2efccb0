use tfsight_analysis::{Instance, Plan};

use super::extension::extensions;
use super::severity;
use crate::rule::meta;
use crate::{Reporter, Rule};

pub struct ExtensionHandlerVersion;

impl Rule for ExtensionHandlerVersion {
    meta! {
        "extension-handler-version", Azure, Error;
        summary: "An extension's version is not major.minor.",
        explanation: r#"
    Azure takes only a major and a minor number in `type_handler_version`, and chooses the patch itself."#,
        fails: r#"
variable "machine_id" {
  type = string
}

resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10.12"

  settings = jsonencode({ commandToExecute = "whoami" })
}
"#,
        passes: r#"
variable "machine_id" {
  type = string
}

resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"

  settings = jsonencode({ commandToExecute = "whoami" })
}
"#,
    }

    fn check_instance<'a>(&self, instance: &'a Instance<'a>, _: &Plan<'a>, out: &mut Reporter<'_>) {
        // Arc takes full versions.
        for extension in extensions(instance).filter(|_| !instance.type_name().contains("_arc_")) {
            let Some(version) = extension.body.argument("type_handler_version") else { continue };
            let is_wrong = version
                .value
                .as_str()
                .is_some_and(|text| !text.is_empty() && !is_major_minor(text));
            if let Some(severity) =
                severity(version.value.marks(), extension.body.presence).filter(|_| is_wrong)
            {
                out.report(
                    version.span,
                    format!(
                        "Azure refuses the handler version {}, which is not major.minor",
                        version.value
                    ),
                )
                .severity(severity)
                .related(version.value.written().span(), "the version is written here")
                .help("Write two numbers in quotes, such as \"1.10\".");
            }
        }
    }
}

fn is_major_minor(version: &str) -> bool {
    version
        .split_once('.')
        .is_some_and(|(major, minor)| major.parse::<u32>().is_ok() && minor.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::ExtensionHandlerVersion;
    use crate::Severity::Error;
    use crate::rules::azure::with_extension;
    use crate::testing::assert_flags;

    #[test]
    fn accepts_full_versions_on_arc() {
        let text = with_extension("a/b", "type_handler_version = \"1.2.3\"");
        assert_flags(
            &ExtensionHandlerVersion,
            &text,
            &[(Error, "type_handler_version = \"1.2.3\"")],
        );
        assert_flags(
            &ExtensionHandlerVersion,
            &text.replace("virtual_machine", "arc_machine"),
            &[],
        );
    }
}
