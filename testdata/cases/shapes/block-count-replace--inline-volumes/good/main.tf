provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "db" {
  ami           = var.ami_id
  instance_type = "t3.small"
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 100
  }
  lifecycle {
    ignore_changes = [ebs_block_device]
  }
}
