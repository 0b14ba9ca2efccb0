resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "JsonADDomainExtension"
  type_handler_version = "1.3"
  # expect+2: json-accidental-escape
  settings           = <<JSON
{ "Name": "corp.example", "User": "${var.domain}\bob" }
JSON
  protected_settings = jsonencode({ Password = var.password })
}

variable "domain" {
  type = string
}

variable "machine_id" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
