resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.CPlat.Core"
  type                 = "RunCommandLinux"
  type_handler_version = "1.0"
  settings             = jsonencode({ script = base64encode("ls") })
}

variable "machine_id" {
  type = string
}
