resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "JsonADDomainExtension"
  type_handler_version = "1.3"

  settings           = <<JSON
{ "Name": "corp.example", "User": ${jsonencode(local.user)} }
JSON
  protected_settings = jsonencode({ Password = var.password })
}

locals {
  user = "CORP\\join"
}

variable "machine_id" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
