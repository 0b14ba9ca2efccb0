resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "CustomScriptExtension"
  type_handler_version = "1.10"
  # expect+2: json-unescaped-value
  protected_settings = <<JSON
{ "commandToExecute": "a.cmd ${data.azurerm_key_vault_secret.ops.value}" }
JSON
}

data "azurerm_key_vault_secret" "ops" {
  name         = "ops"
  key_vault_id = var.vault_id
}

variable "machine_id" {
  type = string
}

variable "vault_id" {
  type = string
}
