provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_instance" "web" {
  count         = 2
  ami           = var.ami_id
  instance_type = "t3.small"
}

resource "aws_eip" "web" {
  count    = 2
  instance = element(split(",", join(",", aws_instance.web.*.id)), count.index) # expect: count-element
}
