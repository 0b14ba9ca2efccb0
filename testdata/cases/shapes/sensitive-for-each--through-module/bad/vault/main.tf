variable "vault_id" { type = string }

variable "secrets" {
  type = map(string)
}

resource "azurerm_key_vault_secret" "this" {
  for_each     = var.secrets # expect: sensitive-for-each
  name         = each.key
  value        = each.value
  key_vault_id = var.vault_id
}
