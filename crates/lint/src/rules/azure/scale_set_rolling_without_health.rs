use tfsight_analysis::{Instance, Marks, Plan};

use super::machine::Machine;
use super::severity;
use crate::rule::meta;
use crate::{Reporter, Rule};

pub struct ScaleSetRollingWithoutHealth;

impl Rule for ScaleSetRollingWithoutHealth {
    meta! {
        "scale-set-rolling-without-health", Azure, Error;
        summary: "A scale set in Rolling mode has no health signal.",
        explanation: r#"
Rolling upgrades need a load balancer probe or a health extension when the scale set is created. A
standalone extension comes too late. Set `health_probe_id`, or add an `extension` block."#,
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

resource "azurerm_windows_virtual_machine_scale_set" "app" {
  name                = "app"
  location            = "westeurope"
  resource_group_name = "main"
  sku                 = "Standard_B2s"
  admin_username      = "ops"
  admin_password      = var.password
  source_image_id     = var.image_id
  instances           = 2
  upgrade_mode        = "Rolling"

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  network_interface {
    name    = "main"
    primary = true

    ip_configuration {
      name      = "main"
      subnet_id = var.network_id
    }
  }

  rolling_upgrade_policy {
    max_batch_instance_percent              = 50
    max_unhealthy_instance_percent          = 50
    max_unhealthy_upgraded_instance_percent = 50
    pause_time_between_batches              = "PT30S"
  }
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

resource "azurerm_windows_virtual_machine_scale_set" "app" {
  name                = "app"
  location            = "westeurope"
  resource_group_name = "main"
  sku                 = "Standard_B2s"
  admin_username      = "ops"
  admin_password      = var.password
  source_image_id     = var.image_id
  instances           = 2
  upgrade_mode        = "Rolling"

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  network_interface {
    name    = "main"
    primary = true

    ip_configuration {
      name      = "main"
      subnet_id = var.network_id
    }
  }

  extension {
    name                 = "health"
    publisher            = "Microsoft.ManagedServices"
    type                 = "ApplicationHealthWindows"
    type_handler_version = "1.0"
    settings             = jsonencode({ protocol = "tcp", port = 80 })
  }

  rolling_upgrade_policy {
    max_batch_instance_percent              = 50
    max_unhealthy_instance_percent          = 50
    max_unhealthy_upgraded_instance_percent = 50
    pause_time_between_batches              = "PT30S"
  }
}
"#,
    }

    fn check_instance<'a>(&self, instance: &'a Instance<'a>, _: &Plan<'a>, out: &mut Reporter<'_>) {
        let Some(mode) = Machine::of(instance).and_then(|set| set.setting("mode")) else { return };
        let probe = instance.body.argument("health_probe_id").map(|probe| probe.value);
        let may_have_probe = probe.is_some_and(|id| !id.is_null() && id.as_str() != Some(""));
        let may_have_extension = instance.body.blocks_of("extension").any(|block| {
            block
                .get("type")
                .and_then(|kind| kind.as_str())
                .is_none_or(|kind| kind.starts_with("ApplicationHealth"))
        });
        if mode.value.as_str() != Some("Rolling") || may_have_probe || may_have_extension {
            return;
        }
        // A `dynamic` block that is empty here may be empty only by default.
        let is_dynamic = instance
            .declaration
            .block
            .blocks_of("dynamic")
            .any(|block| block.label(0) == Some("extension"));
        let mut marks = mode.value.marks() | probe.map_or(Marks::empty(), |id| id.marks());
        if is_dynamic && instance.scope.scenario == tfsight_analysis::Scenario::Defaults {
            marks |= Marks::DEFAULT;
        }
        if let Some(severity) = severity(marks, instance.presence()) {
            out.report(mode.span, "creating the scale set fails, as Rolling mode needs a health probe or an inline health extension")
    .severity(severity).help("Set `health_probe_id`, or add an `extension` block for the application health handler.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ScaleSetRollingWithoutHealth;
    use crate::Severity::Error;

    use crate::testing::assert_flags;

    #[test]
    fn takes_a_probe() {
        let mode = "upgrade_policy_mode = \"Rolling\"";
        let text = |probe| {
            format!(
                "resource \"azurerm_virtual_machine_scale_set\" \"s\" {{\n{mode}\nhealth_probe_id = {probe}\n}}"
            )
        };
        assert_flags(&ScaleSetRollingWithoutHealth, &text("null"), &[(Error, mode)]);
        assert_flags(&ScaleSetRollingWithoutHealth, &text("\"id\""), &[]);
    }
}
