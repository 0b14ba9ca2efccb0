resource "azurerm_windows_virtual_machine_scale_set" "app" {
  resource_group_name = var.group
  location            = var.location
  sku                 = "Standard_B2s"
  instances           = 2
  admin_username      = "ops"
  admin_password      = var.password
  source_image_id     = var.image_id
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  network_interface {
    name    = "nic"
    primary = true
    ip_configuration {
      name      = "ip"
      primary   = true
      subnet_id = var.subnet_id
    }
  }
  name                 = "vmss-frontend"
  computer_name_prefix = "front"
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

variable "password" {
  type      = string
  sensitive = true
}

variable "subnet_id" {
  type = string
}
