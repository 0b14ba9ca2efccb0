variable "vault_id" { type = string }

data "azurerm_client_config" "current" {
}

resource "azurerm_key_vault_access_policy" "me" {
  key_vault_id = var.vault_id
  tenant_id    = data.azurerm_client_config.current.tenant_id
  object_id    = data.azurerm_client_config.current.object_id # expect: deferred-data-replace
}
