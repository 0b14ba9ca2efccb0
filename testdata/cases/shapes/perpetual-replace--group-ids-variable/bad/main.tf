provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }
variable "subnet_id" { type = string }

variable "group_ids" {
  type = list(string)
}

resource "aws_instance" "app" {
  subnet_id       = var.subnet_id
  security_groups = var.group_ids # expect: perpetual-replace
  ami             = var.ami_id
  instance_type   = "t3.small"
}
