variable "name" { type = string }
variable "resource_group_name" { type = string }

data "azurerm_resource_group" "this" {
  name = var.resource_group_name
}

resource "azurerm_storage_account" "this" {
  name                     = var.name
  location                 = data.azurerm_resource_group.this.location # expect: lookup-feeds-replace
  resource_group_name      = var.resource_group_name
  account_tier             = "Standard"
  account_replication_type = "LRS"
}
