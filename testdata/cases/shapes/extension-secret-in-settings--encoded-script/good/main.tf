resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Azure.Extensions"
  type                 = "CustomScript"
  type_handler_version = "2.1"
  protected_settings   = jsonencode({ script = base64encode("register --token ${var.token}") })
}

variable "machine_id" {
  type = string
}

variable "token" {
  type      = string
  sensitive = true
}
