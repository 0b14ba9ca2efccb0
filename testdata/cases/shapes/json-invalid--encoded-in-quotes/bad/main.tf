resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Azure.Extensions"
  type                 = "CustomScript"
  type_handler_version = "2.1"
  # expect+2: json-invalid
  settings = <<JSON
{ "commandToExecute": "ls", "fileUris": "${jsonencode([var.url])}" }
JSON
}

variable "machine_id" {
  type = string
}

variable "url" {
  type = string
}
