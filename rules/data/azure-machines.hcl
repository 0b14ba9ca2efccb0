# Azure machines and scale sets. Source: each type's page and validators in the azurerm provider.
# Where the type's name does not say, `linux` and `windows` are the blocks that show the system.
# `computer_name` is the argument that `name` stands in for, and the limits are its lengths.

machine "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" {
  computer_name = "computer_name"
  linux_limit   = 64
  windows_limit = 15
}

machine "azurerm_virtual_machine" {
  linux         = "os_profile_linux_config"
  windows       = "os_profile_windows_config"
  computer_name = "os_profile.computer_name"
  linux_limit   = 64
  windows_limit = 15
}

machine "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  computer_name = "computer_name_prefix"
  linux_limit   = 58
  windows_limit = 9
  mode          = "upgrade_mode"
  size          = "instances"
}

machine "azurerm_orchestrated_virtual_machine_scale_set" {
  linux                 = "os_profile.linux_configuration"
  windows               = "os_profile.windows_configuration"
  linux_computer_name   = "os_profile.linux_configuration.computer_name_prefix"
  windows_computer_name = "os_profile.windows_configuration.computer_name_prefix"
  linux_limit           = 58
  windows_limit         = 9
  mode                  = "upgrade_mode"
  size                  = "instances"
}

machine "azurerm_virtual_machine_scale_set" {
  linux         = "os_profile_linux_config"
  windows       = "os_profile_windows_config"
  computer_name = "os_profile.computer_name_prefix"
  linux_limit   = 58
  windows_limit = 9
  mode          = "upgrade_policy_mode"
  size          = "sku.capacity"
}

extension "azurerm_virtual_machine_extension" { machine = "virtual_machine_id" }
extension "azurerm_virtual_machine_scale_set_extension" { machine = "virtual_machine_scale_set_id" }
extension "azurerm_arc_machine_extension" { machine = "arc_machine_id" }
