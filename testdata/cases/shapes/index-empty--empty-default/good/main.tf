provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

variable "addresses" {
  type    = list(string)
  default = []
}

resource "aws_instance" "node" {
  count         = 1
  private_ip    = length(var.addresses) == 0 ? null : element(var.addresses, count.index)
  ami           = var.ami_id
  instance_type = "t3.small"
}
