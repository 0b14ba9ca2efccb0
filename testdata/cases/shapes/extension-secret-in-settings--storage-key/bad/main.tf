resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  settings             = jsonencode({ commandToExecute = "a.cmd -Key ${data.azurerm_storage_account.files.primary_access_key}" }) # expect: extension-secret-in-settings
}

data "azurerm_storage_account" "files" {
  name                = "files"
  resource_group_name = var.group
}

variable "group" {
  type = string
}

variable "machine_id" {
  type = string
}
