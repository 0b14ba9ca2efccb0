provider "aws" {
  region = "eu-west-1"
}

variable "gateway_id" { type = string }
variable "peering_id" { type = string }
variable "vpc_id" { type = string }

variable "zones" {
  type = number
}

resource "aws_route_table" "private" {
  count  = var.zones
  vpc_id = var.vpc_id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = var.gateway_id
  }
}

resource "aws_route" "peer" {
  count                     = var.zones
  route_table_id            = element(aws_route_table.private[*].id, count.index) # expect: inline-vs-standalone
  destination_cidr_block    = "10.9.0.0/16"
  vpc_peering_connection_id = var.peering_id
}
