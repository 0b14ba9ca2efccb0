variable "ami" {
  type    = string
  default = null
}

data "aws_ami" "default" {
  count       = var.ami == null ? 1 : 0
  most_recent = true
  owners      = ["amazon"]
}

resource "aws_instance" "this" {
  ami           = coalesce(var.ami, one(data.aws_ami.default[*].id)) # expect: latest-image-replace
  instance_type = "t3.small"
}
