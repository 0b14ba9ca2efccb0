provider "aws" {
  region = "eu-west-1"
}

variable "create" {
  type    = bool
  default = true
}

resource "aws_vpc" "this" {
  count      = var.create ? 1 : 0
  cidr_block = "10.0.0.0/16"
}

output "id" {
  value = aws_vpc.this[0].id # expect: index-empty
}
