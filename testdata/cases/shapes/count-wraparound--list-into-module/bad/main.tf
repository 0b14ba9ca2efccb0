provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "machine_id" { type = string }
variable "resource_group_name" { type = string }

resource "azurerm_managed_disk" "data" {
  count                = 2
  name                 = "data-${count.index}"
  location             = var.location
  resource_group_name  = var.resource_group_name
  storage_account_type = "Standard_LRS"
  create_option        = "Empty"
  disk_size_gb         = 32
}

module "attach" {
  source     = "./attach"
  size       = 3
  disk_ids   = azurerm_managed_disk.data[*].id
  machine_id = var.machine_id
}
