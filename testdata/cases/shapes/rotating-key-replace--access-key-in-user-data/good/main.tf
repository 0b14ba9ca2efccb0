provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_iam_access_key" "app" {
  user = "app"
}

resource "aws_instance" "app" {
  user_data_replace_on_change = true
  user_data                   = "KEY=${aws_iam_access_key.app.user}"
  ami                         = var.ami_id
  instance_type               = "t3.small"
}
