provider "aws" {
  region = "eu-west-1"
}

data "aws_ssm_parameter" "ami" {
  name = "/aws/service/ecs/optimized-ami/amazon-linux-2/amzn2-ami-ecs-hvm-2.0.20250101-x86_64-ebs"
}

resource "aws_instance" "app" {
  ami           = jsondecode(data.aws_ssm_parameter.ami.value)["image_id"]
  instance_type = "t3.small"
}
