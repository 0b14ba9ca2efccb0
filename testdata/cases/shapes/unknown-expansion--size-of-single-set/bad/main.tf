provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_security_group" "app" {
  count  = 2
  vpc_id = var.vpc_id
}

resource "terraform_data" "this" {
  count = length(toset(aws_security_group.app[*].id)) # expect: unknown-expansion
}
