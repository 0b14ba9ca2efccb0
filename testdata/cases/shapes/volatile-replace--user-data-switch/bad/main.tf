provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "app" {
  user_data                   = "echo ${timestamp()}" # expect: volatile-replace
  user_data_replace_on_change = true
  ami                         = var.ami_id
  instance_type               = "t3.small"
}
