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
  volume_id   = aws_ebs_volume.data[count.index].id
  instance_id = var.instance_id
}
