provider "azurerm" {
  features {}
}

variable "image_id" { type = string }
variable "location" { type = string }
variable "nic_id" { type = string }
variable "resource_group_name" { type = string }
variable "vault_id" { type = string }

data "azurerm_key_vault_secret" "admin" {
  name         = "admin"
  key_vault_id = var.vault_id
}

resource "azurerm_windows_virtual_machine" "app" {
  name                  = "app"
  admin_password        = data.azurerm_key_vault_secret.admin.value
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
  lifecycle {
    ignore_changes = [admin_password]
  }
}
