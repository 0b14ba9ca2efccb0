provider "azurerm" {
  features {}
}

variable "network" { type = string }
variable "resource_group_name" { type = string }

resource "azurerm_subnet" "a" {
  name                 = "apps"
  virtual_network_name = var.network
  address_prefixes     = ["10.0.1.0/24"]
  resource_group_name  = var.resource_group_name
}

resource "azurerm_subnet" "b" {
  name                 = "data"
  virtual_network_name = var.network
  address_prefixes     = ["10.0.2.0/24"]
  resource_group_name  = var.resource_group_name
}
