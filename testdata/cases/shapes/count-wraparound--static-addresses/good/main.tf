provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }
variable "subnet_id" { type = string }

locals {
  addresses = ["10.0.1.4", "10.0.1.5", "10.0.1.6"]
}

resource "azurerm_network_interface" "node" {
  count               = 3
  name                = "node-${count.index}"
  location            = var.location
  resource_group_name = var.resource_group_name
  ip_configuration {
    name                          = "main"
    subnet_id                     = var.subnet_id
    private_ip_address_allocation = "Static"
    private_ip_address            = element(local.addresses, count.index)
  }
}
