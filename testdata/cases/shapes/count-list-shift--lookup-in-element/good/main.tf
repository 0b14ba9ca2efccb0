provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

variable "subnets" {
  type = list(map(string))
}

resource "aws_subnet" "this" {
  for_each   = { for s in var.subnets : s.cidr => s }
  vpc_id     = var.vpc_id
  cidr_block = lookup(each.value, "cidr", null)
}
