provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "web" {
  count         = 2
  ami           = var.ami_id
  instance_type = "t3.small"
}

resource "aws_eip" "web" {
  count    = 2
  instance = aws_instance.web[count.index].id
}
