provider "aws" {
  region = "eu-west-1"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

module "zones" {
  source     = "./zones"
  depends_on = [aws_vpc.main]
}
