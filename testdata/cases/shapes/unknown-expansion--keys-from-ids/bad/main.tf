provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }
variable "scope" { type = string }

resource "azurerm_user_assigned_identity" "app" {
  for_each            = toset(["a", "b"])
  name                = each.key
  location            = var.location
  resource_group_name = var.resource_group_name
}

resource "azurerm_role_assignment" "app" {
  for_each             = { for name, i in azurerm_user_assigned_identity.app : i.principal_id => i } # expect: unknown-expansion
  principal_id         = each.value.principal_id
  scope                = var.scope
  role_definition_name = "Reader"
}
