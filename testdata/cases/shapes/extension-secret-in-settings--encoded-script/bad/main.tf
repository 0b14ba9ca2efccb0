resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Azure.Extensions"
  type                 = "CustomScript"
  type_handler_version = "2.1"
  settings             = jsonencode({ script = base64encode("register --token ${var.token}") }) # expect: extension-secret-in-settings
}

variable "machine_id" {
  type = string
}

variable "token" {
  type      = string
  sensitive = true
}
