provider "aws" {
  region = "eu-west-1"
}

variable "extra" {
  type = map(string)
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_flow_log" "this" {
  for_each     = merge(var.extra, { main = aws_vpc.main.id })
  vpc_id       = each.value
  traffic_type = "ALL"
}
