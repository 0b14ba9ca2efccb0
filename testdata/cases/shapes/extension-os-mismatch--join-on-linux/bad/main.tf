resource "azurerm_linux_virtual_machine" "app" {
  resource_group_name             = var.group
  location                        = var.location
  size                            = "Standard_B2s"
  admin_username                  = "ops"
  network_interface_ids           = [var.nic_id]
  source_image_id                 = var.image_id
  disable_password_authentication = false
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  name           = "app"
  admin_password = var.password
}

resource "azurerm_virtual_machine_extension" "login" {
  name                 = "login"
  virtual_machine_id   = azurerm_linux_virtual_machine.app.id
  publisher            = "Microsoft.Compute"
  type                 = "JsonADDomainExtension" # expect: extension-os-mismatch
  type_handler_version = "1.0"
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
