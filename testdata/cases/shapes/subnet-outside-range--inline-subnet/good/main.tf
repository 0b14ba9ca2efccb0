provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }

resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = var.location
  resource_group_name = var.resource_group_name
  address_space       = ["10.0.0.0/16"]
  subnet {
    name             = "a"
    address_prefixes = ["10.0.1.0/24"]
  }
}
