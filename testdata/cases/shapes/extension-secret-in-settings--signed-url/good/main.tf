resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  protected_settings   = jsonencode({ commandToExecute = "a.cmd", fileUris = ["https://files.example/a.cmd?sv=2022-11-02&sp=r&sig=c2lnbmF0dXJlLWV4YW1wbGU%3D"] })
}

variable "machine_id" {
  type = string
}
