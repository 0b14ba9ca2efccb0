provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "object_id" { type = string }
variable "resource_group_name" { type = string }
variable "tenant_id" { type = string }

variable "vault_id" {
  type    = string
  default = null
}

resource "azurerm_key_vault" "this" {
  count               = var.vault_id == null ? 1 : 0
  name                = "example-main"
  location            = var.location
  resource_group_name = var.resource_group_name
  sku_name            = "standard"
  tenant_id           = var.tenant_id
}

resource "azurerm_key_vault_access_policy" "app" {
  key_vault_id = coalesce(var.vault_id, one(azurerm_key_vault.this[*].id))
  tenant_id    = var.tenant_id
  object_id    = var.object_id
}
