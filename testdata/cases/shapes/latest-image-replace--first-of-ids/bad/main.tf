provider "aws" {
  region = "eu-west-1"
}

data "aws_ami_ids" "base" {
  owners = ["self"]
}

resource "aws_instance" "app" {
  ami           = data.aws_ami_ids.base.ids[0] # expect: latest-image-replace
  instance_type = "t3.small"
}
