provider "aws" {
  region = "eu-west-1"
}

variable "subnet_id" { type = string }
variable "template_id" { type = string }

resource "aws_autoscaling_group" "web" {
  name                = "web" # expect: create-before-destroy-name
  min_size            = 1
  max_size            = 3
  vpc_zone_identifier = [var.subnet_id]
  launch_template {
    id = var.template_id
  }
  lifecycle {
    create_before_destroy = true
  }
}
