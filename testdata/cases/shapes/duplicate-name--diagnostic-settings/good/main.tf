provider "azurerm" {
  features {}
}

variable "account_id" { type = string }
variable "target_id" { type = string }
variable "workspace_id" { type = string }

resource "azurerm_monitor_diagnostic_setting" "a" {
  name               = "logs"
  target_resource_id = var.target_id
  storage_account_id = var.account_id
  enabled_log {
    category_group = "audit"
  }
}

resource "azurerm_monitor_diagnostic_setting" "b" {
  name                       = "all"
  target_resource_id         = var.target_id
  log_analytics_workspace_id = var.workspace_id
  enabled_log {
    category_group = "allLogs"
  }
}
