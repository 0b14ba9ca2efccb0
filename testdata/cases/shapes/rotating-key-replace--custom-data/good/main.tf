provider "azurerm" {
  features {}
}

variable "image_id" { type = string }
variable "location" { type = string }
variable "nic_id" { type = string }
variable "public_key" { type = string }
variable "resource_group_name" { type = string }

resource "azurerm_storage_account" "files" {
  name                     = "examplefiles"
  location                 = var.location
  resource_group_name      = var.resource_group_name
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_linux_virtual_machine" "app" {
  name                  = "app"
  custom_data           = base64encode("key=${azurerm_storage_account.files.name}")
  location              = var.location
  resource_group_name   = var.resource_group_name
  size                  = "Standard_B2s"
  admin_username        = "ops"
  network_interface_ids = [var.nic_id]
  source_image_id       = var.image_id
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  admin_ssh_key {
    username   = "ops"
    public_key = var.public_key
  }
}
