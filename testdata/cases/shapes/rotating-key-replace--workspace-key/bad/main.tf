provider "azurerm" {
  features {}
}

variable "image" { type = string }
variable "location" { type = string }
variable "resource_group_name" { type = string }

data "azurerm_log_analytics_workspace" "logs" {
  name                = "logs"
  resource_group_name = "logs"
}

resource "azurerm_container_group" "job" {
  name                = "job"
  location            = var.location
  resource_group_name = var.resource_group_name
  os_type             = "Linux"
  ip_address_type     = "None"
  diagnostics {
    log_analytics {
      workspace_id  = data.azurerm_log_analytics_workspace.logs.workspace_id
      workspace_key = data.azurerm_log_analytics_workspace.logs.primary_shared_key # expect: rotating-key-replace
    }
  }
  container {
    name   = "job"
    image  = var.image
    cpu    = 1
    memory = 1
  }
}
