variable "address_id" { type = string }
variable "name" { type = string }
variable "subnet_id" { type = string }

resource "azurerm_network_interface" "this" {
  name                = var.name
  location            = "westeurope"
  resource_group_name = "main"
  ip_configuration {
    name                          = "main"
    subnet_id                     = var.subnet_id
    private_ip_address_allocation = "Dynamic"
    public_ip_address_id          = var.address_id # expect: count-shared-attachment
  }
}
