provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_subnet" "a" {
  count      = 2
  vpc_id     = var.vpc_id
  cidr_block = "10.0.1.0/24" # expect: subnet-outside-range
}
