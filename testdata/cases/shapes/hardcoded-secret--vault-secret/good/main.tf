resource "azurerm_key_vault_secret" "main" {
  name         = "db-password"
  key_vault_id = var.vault_id
  value        = var.password
}

variable "password" {
  type      = string
  sensitive = true
}

variable "vault_id" {
  type = string
}
