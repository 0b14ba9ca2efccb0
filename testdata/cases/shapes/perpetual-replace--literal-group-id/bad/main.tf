provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "app" {
  security_groups = ["sg-0123456789abcdef0"] # expect: perpetual-replace
  ami             = var.ami_id
  instance_type   = "t3.small"
}
