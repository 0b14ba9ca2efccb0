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
  for_each       = toset(["a"])
  name           = each.key
  admin_password = var.password
}

resource "azurerm_virtual_machine_extension" "agent" {
  for_each             = azurerm_linux_virtual_machine.app
  name                 = "agent"
  virtual_machine_id   = each.value.id
  publisher            = "Microsoft.Azure.Monitor"
  type                 = "AzureMonitorLinuxAgent"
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
