provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }

variable "tables" {
  type = set(string)
}

resource "azurerm_route_table" "this" {
  for_each            = var.tables
  name                = each.key
  location            = var.location
  resource_group_name = var.resource_group_name
}

resource "azurerm_route" "local" {
  for_each            = azurerm_route_table.this
  name                = "local"
  resource_group_name = each.value.resource_group_name
  route_table_name    = each.value.name
  address_prefix      = "10.0.0.0/8"
  next_hop_type       = "VnetLocal"
}
