provider "azurerm" {
  features {}
}

variable "addresses" { type = string }
variable "location" { type = string }
variable "plan_id" { type = string }
variable "server_id" { type = string }

resource "azurerm_linux_web_app" "app" {
  name                = "app"
  location            = var.location
  resource_group_name = "main"
  service_plan_id     = var.plan_id
  site_config {}
}

resource "azurerm_mssql_firewall_rule" "app" {
  for_each         = toset(split(",", var.addresses))
  name             = each.key
  server_id        = var.server_id
  start_ip_address = each.key
  end_ip_address   = each.key
}
