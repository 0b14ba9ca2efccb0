provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "app" {
  ami           = var.ami_id
  instance_type = "t3.small"
  root_block_device {
    encrypted  = true
    kms_key_id = "alias/aws/ebs" # expect: perpetual-replace
  }
}
