provider "aws" {
  region = "eu-west-1"
}

variable "env" { type = string }
variable "vpc_id" { type = string }

variable "size" {
  type    = number
  default = 2
}

resource "aws_lb_target_group" "web" {
  count    = var.size
  name     = format("%s-web", var.env) # expect: duplicate-name
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}
