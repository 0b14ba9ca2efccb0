terraform {
  required_version = ">= 1.5"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "machine_id" {
  type = string
}

variable "join_password" {
  type      = string
  sensitive = true
}

resource "azurerm_resource_group" "main" {
  name     = "platform"
  location = "westeurope"
  tags     = { release = "42" }
}

module "cluster" {
  source = "./cluster"

  group      = azurerm_resource_group.main.name
  depends_on = [azurerm_resource_group.main]
}

resource "azurerm_virtual_machine_extension" "join" {
  name                 = "join"
  virtual_machine_id   = var.machine_id
  publisher            = "Microsoft.Compute"
  type                 = "JsonADDomainExtension"
  type_handler_version = "1.3"
  protected_settings   = jsonencode({ Password = var.join_password })

  settings = <<-JSON
    {
      "Name": "corp.example",
      "User": "corp\joiner",
      "Restart": "true",
      "Options": "3"
    }
  JSON
}
