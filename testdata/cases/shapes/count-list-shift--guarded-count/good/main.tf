provider "azurerm" {
  features {}
}

variable "account_id" { type = string }

variable "create" {
  type = bool
}

variable "names" {
  type = list(string)
}

locals {
  size = length(var.names)
}

resource "azurerm_storage_container" "this" {
  for_each           = toset(var.create ? var.names : [])
  storage_account_id = var.account_id
  name               = lower(each.key)
}
