variable "ami_id" { type = string }
variable "name" { type = string }

resource "aws_launch_configuration" "this" {
  name          = format("queue-%s", var.name) # expect: create-before-destroy-name
  image_id      = var.ami_id
  instance_type = "t3.small"
  lifecycle {
    create_before_destroy = true
  }
}
