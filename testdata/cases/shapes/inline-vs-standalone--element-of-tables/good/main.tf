provider "aws" {
  region = "eu-west-1"
}

variable "peering_id" { type = string }
variable "vpc_id" { type = string }

variable "zones" {
  type = number
}

resource "aws_route_table" "private" {
  count  = var.zones
  vpc_id = var.vpc_id
}

resource "aws_route" "peer" {
  count                     = var.zones
  route_table_id            = element(aws_route_table.private[*].id, count.index)
  destination_cidr_block    = "10.9.0.0/16"
  vpc_peering_connection_id = var.peering_id
}
