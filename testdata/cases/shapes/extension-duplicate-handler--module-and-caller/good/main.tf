module "setup" {
  source     = "./setup"
  machine_id = var.machine_id
}

resource "azurerm_virtual_machine_extension" "more" {
  name                 = "more"
  virtual_machine_id   = var.other_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  settings             = jsonencode({ commandToExecute = "b.cmd" })
}

variable "machine_id" {
  type = string
}

variable "other_id" {
  type = string
}
