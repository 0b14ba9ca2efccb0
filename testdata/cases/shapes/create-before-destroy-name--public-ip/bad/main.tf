provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }
variable "zone" { type = string }

resource "azurerm_public_ip" "gateway" {
  name                = "gateway" # expect: create-before-destroy-name
  zones               = [var.zone]
  location            = var.location
  resource_group_name = var.resource_group_name
  allocation_method   = "Static"
  lifecycle {
    create_before_destroy = true
  }
}
