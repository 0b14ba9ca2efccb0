provider "azurerm" {
  features {}
}

variable "admin_password" { type = string }
variable "image_id" { type = string }
variable "location" { type = string }
variable "resource_group_name" { type = string }
variable "subnet_id" { type = string }

resource "azurerm_network_interface" "node" {
  count               = 2
  name                = "node-${count.index}"
  location            = var.location
  resource_group_name = var.resource_group_name
  ip_configuration {
    name                          = "main"
    subnet_id                     = var.subnet_id
    private_ip_address_allocation = "Dynamic"
  }
}

resource "azurerm_windows_virtual_machine" "node" {
  count                 = 2
  name                  = "node-${count.index}"
  network_interface_ids = [azurerm_network_interface.node[count.index].id]
  location              = var.location
  resource_group_name   = var.resource_group_name
  size                  = "Standard_B2s"
  admin_username        = "ops"
  source_image_id       = var.image_id
  admin_password        = var.admin_password
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}
