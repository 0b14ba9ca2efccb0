resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.CPlat.Core"
  type                 = "RunCommandWindows"
  type_handler_version = "1.1"
  settings             = jsonencode({ script = ["hostname"] })
  protected_settings   = jsonencode({ parameters = { a = "b" } }) # expect: extension-settings
}

variable "machine_id" {
  type = string
}
