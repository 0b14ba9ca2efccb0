provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }
variable "subnet_id" { type = string }

resource "aws_instance" "node" {
  count         = 2
  subnet_id     = var.subnet_id
  private_ip    = "10.0.1.10" # expect: count-shared-attachment
  ami           = var.ami_id
  instance_type = "t3.small"
}
