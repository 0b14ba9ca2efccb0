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
  count              = var.create ? local.size : 0 # expect: count-list-shift
  storage_account_id = var.account_id
  name               = lower(var.names[count.index]) # expect: count-list-shift
}
