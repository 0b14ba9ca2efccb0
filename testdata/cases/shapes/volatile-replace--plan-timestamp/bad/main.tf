provider "aws" {
  region = "eu-west-1"
}

variable "public_key" { type = string }

locals {
  stamp = replace(plantimestamp(), "/[^0-9]/", "")
}

resource "aws_key_pair" "deploy" {
  key_name   = "deploy-${local.stamp}" # expect: volatile-replace
  public_key = var.public_key
}
