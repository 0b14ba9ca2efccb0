provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }
variable "group_arn" { type = string }

resource "aws_instance" "web" {
  count         = 2
  ami           = var.ami_id
  instance_type = "t3.small"
}

resource "aws_lb_target_group_attachment" "web" {
  for_each         = toset(aws_instance.web[*].private_ip) # expect: unknown-expansion
  target_group_arn = var.group_arn
  target_id        = each.value
}
