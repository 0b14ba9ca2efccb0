provider "azurerm" {
  features {}
}

variable "vault_id" { type = string }

variable "secrets" {
  type      = map(string)
  sensitive = true
}

module "vault" {
  source   = "./vault"
  vault_id = var.vault_id
  secrets  = var.secrets
}
