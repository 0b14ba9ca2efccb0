provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }
variable "zone" { type = string }

resource "random_id" "ip" {
  byte_length = 2
  keepers     = { zone = var.zone }
}

resource "azurerm_public_ip" "gateway" {
  name                = "gateway-${random_id.ip.hex}"
  zones               = [var.zone]
  location            = var.location
  resource_group_name = var.resource_group_name
  allocation_method   = "Static"
  lifecycle {
    create_before_destroy = true
  }
}
