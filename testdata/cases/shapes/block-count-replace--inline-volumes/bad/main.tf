provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "db" {
  ami           = var.ami_id
  instance_type = "t3.small"
  ebs_block_device { # expect: block-count-replace
    device_name = "/dev/sdf"
    volume_size = 100
  }
}
