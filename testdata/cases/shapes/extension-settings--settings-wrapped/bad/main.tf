resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  settings             = jsonencode({ settings = { commandToExecute = "a.cmd" } }) # expect: extension-settings
}

variable "machine_id" {
  type = string
}
