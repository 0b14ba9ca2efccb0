provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "nic_id" { type = string }
variable "public_key" { type = string }
variable "resource_group_name" { type = string }

data "azurerm_shared_image_version" "base" {
  name                = "latest"
  image_name          = "base"
  gallery_name        = "images"
  resource_group_name = "images"
}

resource "azurerm_linux_virtual_machine" "app" {
  name                  = "app"
  source_image_id       = data.azurerm_shared_image_version.base.id # expect: latest-image-replace
  location              = var.location
  resource_group_name   = var.resource_group_name
  size                  = "Standard_B2s"
  admin_username        = "ops"
  network_interface_ids = [var.nic_id]
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  admin_ssh_key {
    username   = "ops"
    public_key = var.public_key
  }
}
