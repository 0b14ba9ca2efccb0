provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_security_group" "app" {
  vpc_id = var.vpc_id
}

locals {
  groups = [aws_security_group.app.id]
}

resource "aws_security_group_rule" "ssh" {
  count             = length(local.groups)
  security_group_id = local.groups[count.index]
  type              = "ingress"
  from_port         = 22
  to_port           = 22
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}
