# Subnets (the labels), the argument that names their network, and where each keeps its ranges.
# `extensions` are resources that add a range to the network. With `is_inline`, the network declares them itself.

subnet "azurerm_subnet" {
  link           = "virtual_network_name"
  within         = "resource_group_name"
  ranges         = ["address_prefixes", "address_prefix"]
  parents        = ["azurerm_virtual_network"]
  by             = "name"
  network_ranges = "address_space"
  source         = "azurerm docs: r/subnet"
}

subnet "azurerm_virtual_network" {
  link           = "name"
  within         = "resource_group_name"
  ranges         = ["subnet.address_prefixes", "subnet.address_prefix"]
  is_inline      = true
  network_ranges = "address_space"
  source         = "azurerm docs: r/virtual_network"
}

subnet "aws_subnet" {
  link           = "vpc_id"
  ranges         = ["cidr_block"]
  parents        = ["aws_vpc"]
  network_ranges = "cidr_block"
  extensions     = "aws_vpc_ipv4_cidr_block_association"
  source         = "aws docs: r/subnet, r/vpc_ipv4_cidr_block_association"
}

subnet "google_compute_subnetwork" {
  link   = "network"
  within = "project"
  ranges = ["ip_cidr_range", "secondary_ip_range.ip_cidr_range"]
  unless = "allow_subnet_cidr_routes_overlap"
  source = "google docs: r/compute_subnetwork"
}
