provider "azurerm" {
  features {}
}

variable "location" { type = string }

variable "create" {
  type    = bool
  default = true
}

data "azurerm_resource_group" "this" {
  count = var.create ? 0 : 1
  name  = "main"
}

output "location" {
  value = !var.create ? data.azurerm_resource_group.this[0].location : var.location
}
