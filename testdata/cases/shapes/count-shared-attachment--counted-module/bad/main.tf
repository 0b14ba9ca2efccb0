provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }
variable "subnet_id" { type = string }

resource "azurerm_public_ip" "web" {
  count               = 2
  name                = "web-${count.index}"
  location            = var.location
  resource_group_name = var.resource_group_name
  allocation_method   = "Static"
}

module "node" {
  source     = "./node"
  count      = 2
  name       = "node-${count.index}"
  subnet_id  = var.subnet_id
  address_id = azurerm_public_ip.web[0].id # expect: count-shared-attachment
}
