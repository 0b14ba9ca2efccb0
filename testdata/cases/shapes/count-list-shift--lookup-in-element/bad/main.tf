provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

variable "subnets" {
  type = list(map(string))
}

resource "aws_subnet" "this" {
  count      = length(var.subnets) # expect: count-list-shift
  vpc_id     = var.vpc_id
  cidr_block = lookup(element(var.subnets, count.index), "cidr", null) # expect: count-list-shift
}
