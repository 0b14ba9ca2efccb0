provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "resource_group_name" { type = string }

data "azurerm_platform_image" "base" {
  location  = var.location
  publisher = "Canonical"
  offer     = "ubuntu-24_04-lts"
  sku       = "server"
}

resource "azurerm_managed_disk" "os" {
  name                 = "os"
  create_option        = "FromImage"
  image_reference_id   = data.azurerm_platform_image.base.id # expect: latest-image-replace
  location             = var.location
  resource_group_name  = var.resource_group_name
  storage_account_type = "Standard_LRS"
  disk_size_gb         = 32
}
