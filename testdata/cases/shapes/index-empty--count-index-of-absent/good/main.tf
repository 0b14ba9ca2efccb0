provider "aws" {
  region = "eu-west-1"
}

variable "instance_id" { type = string }

variable "volumes" {
  type    = bool
  default = false
}

resource "aws_ebs_volume" "data" {
  count             = var.volumes ? 2 : 0
  availability_zone = "eu-west-1a"
  size              = 20
}

resource "aws_volume_attachment" "data" {
  count       = length(aws_ebs_volume.data)
  device_name = "/dev/sd${count.index}"
  volume_id   = aws_ebs_volume.data.*.id[count.index]
  instance_id = var.instance_id
}
