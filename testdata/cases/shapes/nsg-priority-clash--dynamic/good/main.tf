resource "azurerm_network_security_group" "app" {
  name                = "app"
  resource_group_name = var.group
  location            = var.location

  dynamic "security_rule" {
    for_each = ["a", "b"]
    content {
      name                       = security_rule.value
      priority                   = 100 + security_rule.key
      direction                  = "Inbound"
      access                     = "Allow"
      protocol                   = "Tcp"
      source_port_range          = "*"
      destination_port_range     = "22"
      source_address_prefix      = "10.0.0.0/8"
      destination_address_prefix = "*"
    }
  }
}

variable "group" {
  type = string
}

variable "location" {
  type = string
}
