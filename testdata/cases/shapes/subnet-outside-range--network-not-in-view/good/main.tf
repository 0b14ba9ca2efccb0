provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_subnet" "a" {
  vpc_id     = var.vpc_id
  cidr_block = "10.0.0.0/23"
}

resource "aws_subnet" "b" {
  vpc_id     = var.vpc_id
  cidr_block = "10.0.2.0/24"
}
