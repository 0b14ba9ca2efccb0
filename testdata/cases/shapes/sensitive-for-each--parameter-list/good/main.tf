provider "aws" {
  region = "eu-west-1"
}

data "aws_ssm_parameter" "subnets" {
  name = "subnets"
}

resource "aws_network_interface" "this" {
  for_each  = toset(split(",", data.aws_ssm_parameter.subnets.insecure_value))
  subnet_id = each.key
}
