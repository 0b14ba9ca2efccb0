provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

resource "aws_ecs_cluster" "main" {
  name = "main"
}

resource "aws_lb_target_group" "web" {
  name_prefix = "web-"
  port        = 80
  protocol    = "HTTP"
  vpc_id      = var.vpc_id
  lifecycle {
    create_before_destroy = true
  }
}
