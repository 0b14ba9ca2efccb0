provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "principal_id" { type = string }

resource "azurerm_resource_group" "main" {
  name     = "main"
  location = var.location
}

data "azurerm_role_definition" "reader" {
  name = "Reader"
}

resource "azurerm_role_assignment" "ops" {
  scope                = azurerm_resource_group.main.id
  role_definition_name = null
  role_definition_id   = data.azurerm_role_definition.reader.id # expect: perpetual-replace
  principal_id         = var.principal_id
}
