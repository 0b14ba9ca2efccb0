resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  settings             = jsonencode({ commandToExecute = "a.cmd -Password ${var.admin_password}" }) # expect: extension-secret-in-settings
}

variable "admin_password" {
  type = string
}

variable "machine_id" {
  type = string
}
