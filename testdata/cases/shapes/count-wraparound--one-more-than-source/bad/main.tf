provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

variable "nodes" {
  type = number
}

resource "aws_eip" "node" {
  count = var.nodes
}

resource "aws_instance" "node" {
  count         = var.nodes + 1
  ami           = var.ami_id
  instance_type = "t3.small"
}

resource "aws_eip_association" "node" {
  count         = var.nodes + 1
  instance_id   = aws_instance.node[count.index].id
  allocation_id = element(aws_eip.node[*].id, count.index) # expect: count-wraparound
}
