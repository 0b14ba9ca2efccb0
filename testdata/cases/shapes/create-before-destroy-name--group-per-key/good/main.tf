provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

variable "tiers" {
  type = set(string)
}

resource "aws_security_group" "tier" {
  for_each    = var.tiers
  name_prefix = "${each.key}-${terraform.workspace}"
  description = "The ${each.key} tier"
  vpc_id      = var.vpc_id
  lifecycle {
    create_before_destroy = true
  }
}
