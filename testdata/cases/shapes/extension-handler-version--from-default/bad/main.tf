resource "azurerm_virtual_machine_scale_set_extension" "agent" {
  name                         = "agent"
  virtual_machine_scale_set_id = var.set_id
  publisher                    = "Microsoft.Azure.Monitor"
  type                         = "AzureMonitorLinuxAgent"
  type_handler_version         = var.handler_version # expect: extension-handler-version
}

variable "handler_version" {
  type    = string
  default = "1.22.0.0"
}

variable "set_id" {
  type = string
}
