provider "azurerm" {
  features {}
}

variable "env" { type = string }
variable "location" { type = string }

resource "azurerm_resource_group" "main" {
  name     = "main"
  location = var.location
}

resource "azurerm_public_ip" "a" {
  name                = "${var.env}-ip"
  resource_group_name = azurerm_resource_group.main.name
  location            = var.location
  allocation_method   = "Static"
}

resource "azurerm_public_ip" "b" {
  name                = "${var.env}-ip-b"
  resource_group_name = azurerm_resource_group.main.name
  location            = var.location
  allocation_method   = "Static"
}
