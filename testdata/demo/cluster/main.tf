terraform {
  required_version = ">= 1.5"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

variable "group" {
  type = string
}

data "azurerm_resource_group" "main" {
  name = var.group
}

resource "azurerm_kubernetes_cluster" "main" {
  name                = "platform"
  dns_prefix          = "platform"
  resource_group_name = var.group
  location            = data.azurerm_resource_group.main.location

  default_node_pool {
    name      = "system"
    vm_size   = "Standard_D2s_v5"
    node_cont = 2
  }

  identity {
    type = "SystemAssigned"
  }
}
