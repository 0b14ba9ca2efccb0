provider "aws" {
  region = "eu-west-1"
}

variable "family" { type = string }

resource "aws_db_parameter_group" "main" {
  name   = "main" # expect: create-before-destroy-name
  family = var.family
  lifecycle {
    create_before_destroy = true
  }
}
