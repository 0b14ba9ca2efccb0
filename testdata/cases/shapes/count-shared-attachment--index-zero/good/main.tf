provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

variable "nodes" {
  type = number
}

resource "aws_instance" "node" {
  count         = var.nodes
  ami           = var.ami_id
  instance_type = "t3.small"
}

resource "aws_ebs_volume" "data" {
  count             = var.nodes
  availability_zone = "eu-west-1a"
  size              = 20
}

resource "aws_volume_attachment" "data" {
  count       = var.nodes
  instance_id = aws_instance.node[count.index].id
  volume_id   = aws_ebs_volume.data[count.index].id
  device_name = "/dev/sdf"
}
