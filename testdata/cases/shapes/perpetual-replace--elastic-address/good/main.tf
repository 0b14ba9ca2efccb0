provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "app" {
  ami           = var.ami_id
  instance_type = "t3.small"
}

resource "aws_eip" "app" {
  instance = aws_instance.app.id
}
