use tfsight_analysis::{Instance, Plan};

use super::extension::{Extension, extensions};
use crate::rule::meta;
use crate::{Reporter, Rule, Severity};

pub struct ExtensionOsMismatch;

impl Rule for ExtensionOsMismatch {
    meta! {
        "extension-os-mismatch", Azure, Error;
        summary: "An extension's handler is for the other operating system.",
        explanation: r#"
Azure cannot install a Linux handler on Windows, or the reverse, and apply fails. For scripts, Windows
takes `Microsoft.Compute` / `CustomScriptExtension` and Linux `Microsoft.Azure.Extensions` / `CustomScript`."#,
        fails: r#"
variable "password" {
  type      = string
  sensitive = true
}

variable "image_id" {
  type = string
}

variable "network_id" {
  type = string
}

resource "azurerm_windows_virtual_machine" "app" {
  name                  = "app"
  location              = "westeurope"
  resource_group_name   = "main"
  size                  = "Standard_B2s"
  admin_username        = "ops"
  admin_password        = var.password
  source_image_id       = var.image_id
  network_interface_ids = [var.network_id]

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = azurerm_windows_virtual_machine.app.id
  publisher            = "Microsoft.Azure.Extensions"
  type                 = "CustomScript"
  type_handler_version = "2.1"

  settings = jsonencode({ commandToExecute = "whoami" })
}
"#,
        passes: r#"
variable "password" {
  type      = string
  sensitive = true
}

variable "image_id" {
  type = string
}

variable "network_id" {
  type = string
}

resource "azurerm_windows_virtual_machine" "app" {
  name                  = "app"
  location              = "westeurope"
  resource_group_name   = "main"
  size                  = "Standard_B2s"
  admin_username        = "ops"
  admin_password        = var.password
  source_image_id       = var.image_id
  network_interface_ids = [var.network_id]

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = azurerm_windows_virtual_machine.app.id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"

  settings = jsonencode({ commandToExecute = "whoami" })
}
"#,
    }

    fn check_instance<'a>(&self, instance: &'a Instance<'a>, _: &Plan<'a>, out: &mut Reporter<'_>) {
        extensions(instance).for_each(|extension| _ = check(&extension, out));
    }
}

fn check(extension: &Extension<'_>, out: &mut Reporter<'_>) -> Option<()> {
    let (machine, kind) = (extension.machine()?, extension.body.argument("type")?);
    let (has, wants) = (machine.system()?, extension.system()?);
    let severity = Severity::of_refusal(kind.value.marks(), extension.body.presence)
        .filter(|_| has != wants)?;
    out.report(
        kind.span,
        format!("Azure cannot install {}, a {wants} handler, on a {has} machine", kind.value),
    )
    .severity(severity)
    .related(machine.instance.declaration.header(), format!("this runs {has}"))
    .help(format!("Use the publisher and type of the handler for {has}."));
    Some(())
}

#[cfg(test)]
mod tests {
    use super::ExtensionOsMismatch;
    use crate::Severity::Error;
    use crate::rules::azure::with_extension;
    use crate::testing::assert_flags;

    #[test]
    fn knows_the_legacy_machine() {
        let machine =
            "resource \"azurerm_virtual_machine\" \"m\" {\nos_profile_windows_config {}\n}\n";
        let on_it = |handler| {
            with_extension(handler, "virtual_machine_id = azurerm_virtual_machine.m.id") + machine
        };
        assert_flags(
            &ExtensionOsMismatch,
            &on_it("a/AgentLinux"),
            &[(Error, "type = \"AgentLinux\"")],
        );
        assert_flags(&ExtensionOsMismatch, &on_it("a/Agent"), &[]);
    }
}
