provider "azurerm" {
  features {}
}

variable "image_id" { type = string }
variable "location" { type = string }
variable "public_key" { type = string }
variable "resource_group_name" { type = string }
variable "subnet_id" { type = string }

variable "nodes" {
  type = number
}

resource "azurerm_network_interface" "node" {
  count               = var.nodes
  name                = "node-${count.index}"
  location            = var.location
  resource_group_name = var.resource_group_name
  ip_configuration {
    name                          = "main"
    subnet_id                     = var.subnet_id
    private_ip_address_allocation = "Dynamic"
  }
}

resource "azurerm_linux_virtual_machine" "node" {
  count                 = var.nodes
  name                  = "node-${count.index}"
  network_interface_ids = [element(azurerm_network_interface.node.*.id, count.index)]
  location              = var.location
  resource_group_name   = var.resource_group_name
  size                  = "Standard_B2s"
  admin_username        = "ops"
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
