provider "aws" {
  region = "eu-west-1"
}

variable "env" { type = string }
variable "vpc_id" { type = string }

variable "tiers" {
  type = map(number)
}

resource "aws_security_group" "tier" {
  for_each = var.tiers
  name     = "${var.env}-tier" # expect: duplicate-name
  vpc_id   = var.vpc_id
}
