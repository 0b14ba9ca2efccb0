variable "location" { type = string }
variable "name" { type = string }
variable "resource_group_name" { type = string }

resource "azurerm_storage_account" "this" {
  name                     = var.name
  location                 = var.location
  resource_group_name      = var.resource_group_name
  account_tier             = "Standard"
  account_replication_type = "LRS"
}
