provider "aws" {
  region = "eu-west-1"
}

variable "first_arn" { type = string }
variable "second_arn" { type = string }
variable "subnet_id" { type = string }
variable "template_id" { type = string }

resource "aws_autoscaling_group" "web" {
  target_group_arns   = [var.first_arn]
  min_size            = 1
  max_size            = 3
  vpc_zone_identifier = [var.subnet_id]
  launch_template {
    id = var.template_id
  }
}

resource "aws_autoscaling_attachment" "second" {
  autoscaling_group_name = aws_autoscaling_group.web.name # expect: inline-vs-standalone
  lb_target_group_arn    = var.second_arn
}
