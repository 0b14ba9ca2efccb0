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
  subnet_id              = var.subnet_id
  vpc_security_group_ids = module.firewall.ids
  ami                    = var.ami_id
  instance_type          = "t3.small"
}
