resource "azurerm_windows_virtual_machine" "app" {
  resource_group_name   = var.group
  location              = var.location
  size                  = "Standard_B2s"
  admin_username        = "ops"
  network_interface_ids = [var.nic_id]
  source_image_id       = var.image_id
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  count          = 1
  name           = format("%s-vm-%02d", local.prefix, count.index) # expect: computer-name-length
  admin_password = var.password
}

locals {
  prefix = "contoso-production"
}

variable "group" {
  type = string
}

variable "image_id" {
  type = string
}

variable "location" {
  type = string
}

variable "nic_id" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
