provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

variable "create" {
  type = bool
}

resource "aws_security_group" "this" {
  count  = var.create ? 1 : 0
  vpc_id = var.vpc_id
}

resource "aws_security_group_rule" "ssh" {
  count             = var.create ? 1 : 0
  security_group_id = join("", aws_security_group.this[*].id)
  type              = "ingress"
  from_port         = 22
  to_port           = 22
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}
