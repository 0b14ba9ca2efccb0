provider "aws" {
  region = "eu-west-1"
}

variable "instance_id" { type = string }

resource "aws_ebs_volume" "data" {
  count             = 3
  availability_zone = "eu-west-1a"
  size              = 20
}

resource "aws_volume_attachment" "data" {
  count       = 3
  device_name = "/dev/sd${count.index}"
  volume_id   = element(sort(aws_ebs_volume.data[*].id), count.index) # expect: count-element
  instance_id = var.instance_id
}
