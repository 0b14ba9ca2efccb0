resource "azurerm_virtual_machine_extension" "setup" {
  name                 = "setup"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Powershell"
  type                 = "DSC"
  type_handler_version = "2.77"
  settings             = jsonencode({ configuration = { url = var.url, function = "Main", script = "a.ps1" } })
  protected_settings   = jsonencode({ configurationDataUrlSasToken = var.token }) # expect: extension-settings
}

variable "machine_id" {
  type = string
}

variable "token" {
  type      = string
  sensitive = true
}

variable "url" {
  type = string
}
