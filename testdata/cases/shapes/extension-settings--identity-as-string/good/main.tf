resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  protected_settings   = jsonencode({ commandToExecute = "a.cmd", managedIdentity = { clientId = var.client } })
}

variable "client" {
  type = string
}

variable "machine_id" {
  type = string
}
