provider "aws" {
  region = "eu-west-1"
}

data "aws_ssm_parameter" "ami" {
  name = "/aws/service/ecs/optimized-ami/amazon-linux-2/recommended"
}

resource "aws_instance" "app" {
  ami           = jsondecode(data.aws_ssm_parameter.ami.value)["image_id"] # expect: latest-image-replace
  instance_type = "t3.small"
}
