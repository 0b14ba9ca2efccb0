# Arguments that claim something which only one resource can have at a time.
#
# With `with`, it is the pair of it and another argument of its block that must be unique. A row does not apply when one
# of `unless` is set, on the resource, its block or the thing claimed, to anything but an `exclusive`
# mode. The source is the page that describes the argument; the limit is the cloud's own.

owns "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" "azurerm_virtual_machine" {
  argument = "network_interface_ids"
  what     = "network interface"
  source   = "azurerm docs: r/linux_virtual_machine"
}

owns "azurerm_network_interface" {
  argument = "ip_configuration.public_ip_address_id"
  what     = "public address"
  source   = "azurerm docs: r/network_interface"
}

owns "azurerm_network_interface" {
  argument = "ip_configuration.private_ip_address"
  what     = "private address"
  with     = "subnet_id"
  source   = "azurerm docs: r/network_interface"
}

owns "azurerm_network_interface_nat_rule_association" {
  argument = "nat_rule_id"
  what     = "NAT rule"
  source   = "azurerm docs: r/network_interface_nat_rule_association"
}

owns "azurerm_lb" "azurerm_application_gateway" {
  argument = "frontend_ip_configuration.public_ip_address_id"
  what     = "public address"
  source   = "azurerm docs: r/lb, r/application_gateway"
}

owns "azurerm_firewall" "azurerm_bastion_host" "azurerm_virtual_network_gateway" {
  argument = "ip_configuration.public_ip_address_id"
  what     = "public address"
  source   = "azurerm docs: r/firewall, r/bastion_host, r/virtual_network_gateway"
}

owns "azurerm_nat_gateway_public_ip_association" {
  argument = "public_ip_address_id"
  what     = "public address"
  source   = "azurerm docs: r/nat_gateway_public_ip_association"
}

owns "azurerm_virtual_machine_data_disk_attachment" {
  argument = "managed_disk_id"
  what     = "disk"
  unless   = ["max_shares"]
  source   = "azurerm docs: r/virtual_machine_data_disk_attachment"
}

owns "azurerm_virtual_machine_data_disk_attachment" {
  argument = "virtual_machine_id"
  what     = "logical unit of the machine"
  with     = "lun"
  source   = "azurerm docs: r/virtual_machine_data_disk_attachment"
}

owns "azurerm_virtual_machine" {
  argument = "storage_data_disk.managed_disk_id"
  what     = "disk"
  unless   = ["max_shares"]
  source   = "azurerm docs: r/virtual_machine"
}

owns "azurerm_virtual_machine" {
  argument = "storage_os_disk.managed_disk_id"
  what     = "disk"
  source   = "azurerm docs: r/virtual_machine"
}

owns "azurerm_network_interface_security_group_association" {
  argument = "network_interface_id"
  what     = "network interface"
  source   = "azurerm docs: r/network_interface_security_group_association"
}

owns "azurerm_subnet_network_security_group_association" "azurerm_subnet_route_table_association" "azurerm_subnet_nat_gateway_association" {
  argument = "subnet_id"
  what     = "subnet"
  source   = "azurerm docs: r/subnet_network_security_group_association, r/subnet_route_table_association, r/subnet_nat_gateway_association"
}

owns "aws_volume_attachment" {
  argument = "volume_id"
  what     = "volume"
  unless   = ["multi_attach_enabled"]
  source   = "aws docs: r/volume_attachment"
}

owns "aws_volume_attachment" {
  argument = "instance_id"
  what     = "device of the instance"
  with     = "device_name"
  source   = "aws docs: r/volume_attachment"
}

owns "aws_network_interface_attachment" {
  argument = "network_interface_id"
  what     = "network interface"
  source   = "aws docs: r/network_interface_attachment"
}

owns "aws_instance" {
  argument = "network_interface.network_interface_id"
  what     = "network interface"
  source   = "aws docs: r/instance"
}

owns "aws_instance" {
  argument = "primary_network_interface.network_interface_id"
  what     = "network interface"
  source   = "aws docs: r/instance"
}

owns "aws_instance" {
  argument = "private_ip"
  what     = "private address"
  with     = "subnet_id"
  source   = "aws docs: r/instance"
}

owns "aws_network_interface" {
  argument = "private_ips"
  what     = "private address"
  with     = "subnet_id"
  source   = "aws docs: r/network_interface"
}

owns "aws_eip_association" "aws_nat_gateway" {
  argument = "allocation_id"
  what     = "elastic address"
  source   = "aws docs: r/eip_association, r/nat_gateway"
}

owns "aws_lb" "aws_alb" {
  argument = "subnet_mapping.allocation_id"
  what     = "elastic address"
  source   = "aws docs: r/lb"
}

owns "aws_eip" {
  argument = "instance"
  what     = "instance"
  unless   = ["associate_with_private_ip"]
  source   = "aws docs: r/eip"
}

owns "aws_eip_association" {
  argument = "instance_id"
  what     = "instance"
  unless   = ["private_ip_address"]
  source   = "aws docs: r/eip_association"
}

owns "aws_network_acl_association" {
  argument = "subnet_id"
  what     = "subnet"
  source   = "aws docs: r/network_acl_association"
}

owns "aws_route_table_association" {
  argument = "subnet_id"
  what     = "subnet"
  source   = "aws docs: r/route_table_association"
}

owns "aws_internet_gateway" {
  argument = "vpc_id"
  what     = "network"
  source   = "aws docs: r/internet_gateway"
}

owns "google_compute_attached_disk" {
  argument  = "disk"
  what      = "disk"
  unless    = ["mode", "multi_writer", "access_mode"]
  exclusive = ["READ_WRITE", "READ_WRITE_SINGLE"]
  source    = "google docs: r/compute_attached_disk"
}

owns "google_compute_instance" {
  argument  = "attached_disk.source"
  what      = "disk"
  unless    = ["mode", "multi_writer", "access_mode"]
  exclusive = ["READ_WRITE", "READ_WRITE_SINGLE"]
  source    = "google docs: r/compute_instance"
}

owns "google_compute_instance" {
  argument  = "boot_disk.source"
  what      = "disk"
  unless    = ["mode"]
  exclusive = ["READ_WRITE", "READ_WRITE_SINGLE"]
  source    = "google docs: r/compute_instance"
}

owns "google_compute_instance" {
  argument = "network_interface.access_config.nat_ip"
  what     = "external address"
  source   = "google docs: r/compute_instance"
}

owns "google_compute_instance" {
  argument = "network_interface.network_ip"
  what     = "private address"
  with     = "subnetwork"
  source   = "google docs: r/compute_instance"
}
