provider "aws" {
  region = "eu-west-1"
}

variable "gateway_id" { type = string }
variable "vpc_id" { type = string }

resource "aws_route_table" "this" {
  count  = 2
  vpc_id = var.vpc_id
}

resource "aws_route" "out" {
  for_each               = { for id in toset(aws_route_table.this[*].id) : id => id } # expect: unknown-expansion
  route_table_id         = each.value
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = var.gateway_id
}
