resource "azurerm_key_vault_secret" "main" {
  name         = "db-password"
  key_vault_id = var.vault_id
  value        = "Example-Only-42" # expect: hardcoded-secret
}

variable "vault_id" {
  type = string
}
