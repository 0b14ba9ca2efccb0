resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Powershell"
  type                 = "DSC"
  type_handler_version = "2.77"
  settings             = jsonencode({ Properties = [{ Name = "RegistrationKey", TypeName = "System.Management.Automation.PSCredential", Value = { UserName = "none", Password = "PrivateSettingsRef:key" } }] })
  protected_settings   = jsonencode({ Items = { key = var.secret } })
}

variable "machine_id" {
  type = string
}

variable "secret" {
  type      = string
  sensitive = true
}
