resource "azurerm_network_security_rule" "app" {
  for_each                    = { a = 100, b = 100 }
  name                        = each.key
  resource_group_name         = var.group
  network_security_group_name = var.nsg
  priority                    = each.value # expect: nsg-priority-clash
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "22"
  source_address_prefix       = "10.0.0.0/8"
  destination_address_prefix  = "*"
}

variable "group" {
  type = string
}

variable "nsg" {
  type = string
}
