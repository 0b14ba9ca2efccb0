provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

data "aws_ami_ids" "base" {
  owners = ["self"]
}

resource "aws_instance" "app" {
  ami           = var.ami_id
  instance_type = "t3.small"
}
