provider "aws" {
  region = "eu-west-1"
}

data "aws_ssm_parameter" "ami" {
  name = "/aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-x86_64"
}

resource "aws_instance" "app" {
  ami           = nonsensitive(data.aws_ssm_parameter.ami.value) # expect: latest-image-replace
  instance_type = "t3.small"
}
