provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "vault_id" { type = string }

resource "azurerm_resource_group" "main" {
  name     = "main"
  location = var.location
}

module "vault" {
  source   = "./vault"
  vault_id = var.vault_id
}
