provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "object_id" { type = string }
variable "resource_group_name" { type = string }
variable "tenant_id" { type = string }

resource "azurerm_key_vault" "main" {
  name                = "example-main"
  location            = var.location
  resource_group_name = var.resource_group_name
  sku_name            = "standard"
  tenant_id           = var.tenant_id
}

resource "azurerm_key_vault_access_policy" "app" {
  key_vault_id = azurerm_key_vault.main.id
  tenant_id    = var.tenant_id
  object_id    = var.object_id
}
