provider "aws" {
  region = "eu-west-1"
}

variable "public_key" { type = string }

locals {
  stamp = "1"
}

resource "aws_key_pair" "deploy" {
  key_name   = "deploy-${local.stamp}"
  public_key = var.public_key
}
