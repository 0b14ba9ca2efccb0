resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Azure.Extensions"
  type                 = "CustomScript"
  type_handler_version = "2.1"
  # expect+2: json-invalid
  settings = <<JSON
{ "commandToExecute": "ls", "fileUris": [${join(",", local.urls)}] }
JSON
}

locals {
  urls = ["https://files.example/a", "https://${var.host}/b"]
}

variable "host" {
  type = string
}

variable "machine_id" {
  type = string
}
