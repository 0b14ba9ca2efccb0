resource "azurerm_linux_virtual_machine_scale_set" "app" {
  resource_group_name             = var.group
  location                        = var.location
  sku                             = "Standard_B2s"
  instances                       = 2
  admin_username                  = "ops"
  admin_password                  = var.password
  source_image_id                 = var.image_id
  disable_password_authentication = false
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
  for_each     = toset(["a", "b"])
  name         = each.key
  upgrade_mode = "Automatic"
}

resource "azurerm_virtual_machine_scale_set_extension" "setup" {
  for_each                     = azurerm_linux_virtual_machine_scale_set.app
  name                         = "setup"
  virtual_machine_scale_set_id = each.value.id
  publisher                    = "Microsoft.Azure.Extensions"
  type                         = "CustomScript"
  type_handler_version         = "2.1"
  settings                     = jsonencode({ commandToExecute = "ls" })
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
