resource "azurerm_virtual_machine_extension" "setup" {
  for_each             = toset(["a", "b"])
  name                 = each.key
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Azure.Extensions"
  type                 = "CustomScript" # expect: extension-duplicate-handler
  type_handler_version = "2.1"
  settings             = jsonencode({ commandToExecute = "sh ${each.key}.sh" })
}

variable "machine_id" {
  type = string
}
