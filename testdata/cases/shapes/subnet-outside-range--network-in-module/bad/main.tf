provider "aws" {
  region = "eu-west-1"
}

module "network" {
  source = "./network"
  cidr   = "10.1.0.0/16"
}

resource "aws_subnet" "app" {
  vpc_id     = module.network.id
  cidr_block = "10.0.1.0/24" # expect: subnet-outside-range
}
