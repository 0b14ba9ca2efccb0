provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }

variable "subnets" {
  type    = map(string)
  default = { web = "10.0.1.0/24", db = "10.1.2.0/24" }
}

resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = var.location
  resource_group_name = var.resource_group_name
  address_space       = ["10.0.0.0/16"]
}

resource "azurerm_subnet" "this" {
  for_each             = var.subnets
  name                 = each.key
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = [each.value] # expect: subnet-outside-range
  resource_group_name  = var.resource_group_name
}
