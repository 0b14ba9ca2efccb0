provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

module "firewall" {
  source = "./firewall"
  vpc_id = var.vpc_id
}

resource "aws_vpc_security_group_ingress_rule" "ssh" {
  security_group_id = module.firewall.id # expect: inline-vs-standalone
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
  cidr_ipv4         = "10.0.0.0/8"
}
