provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_subnet" "app" {
  vpc_id     = var.vpc_id
  cidr_block = "10.0.0.0/24"
  tags       = { Name = "app" }
}

resource "aws_ec2_tag" "role" {
  resource_id = aws_subnet.app.id # expect: inline-vs-standalone
  key         = "role"
  value       = "internal"
}
