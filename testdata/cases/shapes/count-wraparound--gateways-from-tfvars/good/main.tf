provider "aws" {
  region = "eu-west-1"
}

variable "zones" {
  type = number
}

variable "subnet_ids" {
  type = list(string)
}

resource "aws_eip" "nat" {
  count = 2
}

resource "aws_nat_gateway" "main" {
  count         = var.zones
  subnet_id     = element(var.subnet_ids, count.index)
  allocation_id = element(aws_eip.nat.*.id, count.index)
}
