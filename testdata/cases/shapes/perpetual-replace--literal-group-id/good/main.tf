provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "app" {
  vpc_security_group_ids = ["sg-0123456789abcdef0"]
  ami                    = var.ami_id
  instance_type          = "t3.small"
}
