resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  # expect+2: json-invalid
  settings = <<JSON
{ "commandToExecute": "powershell -Command "Get-Date"" }
JSON
}

variable "machine_id" {
  type = string
}
