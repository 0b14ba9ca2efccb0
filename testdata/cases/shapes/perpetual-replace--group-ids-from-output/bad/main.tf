provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }
variable "subnet_id" { type = string }
variable "vpc_id" { type = string }

module "firewall" {
  source = "./firewall"
  vpc_id = var.vpc_id
}

resource "aws_instance" "app" {
  subnet_id       = var.subnet_id
  security_groups = module.firewall.ids # expect: perpetual-replace
  ami             = var.ami_id
  instance_type   = "t3.small"
}
