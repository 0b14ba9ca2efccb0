provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_security_group" "app" {
  count  = 2
  vpc_id = var.vpc_id
}

module "access" {
  source = "./access"
  ids    = aws_security_group.app[*].id
}
