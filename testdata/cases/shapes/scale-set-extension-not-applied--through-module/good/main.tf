module "set" {
  source    = "./set"
  group     = var.group
  location  = var.location
  password  = var.password
  image_id  = var.image_id
  subnet_id = var.subnet_id
}

resource "azurerm_virtual_machine_scale_set_extension" "setup" {
  name                         = "setup"
  virtual_machine_scale_set_id = module.set.id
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
