provider "aws" {
  region = "eu-west-1"
}

variable "ami" { type = string }
variable "release" { type = string }

data "aws_ami" "ubuntu" {
  most_recent = true
  owners      = ["099720109477"]
  filter {
    name   = "name"
    values = ["ubuntu/images/${var.release}-*"]
  }
}

locals {
  ami = var.ami != "" ? var.ami : data.aws_ami.ubuntu.id
}

resource "aws_instance" "app" {
  for_each      = toset(["a", "b"])
  ami           = local.ami # expect: latest-image-replace
  instance_type = "t3.small"
}
