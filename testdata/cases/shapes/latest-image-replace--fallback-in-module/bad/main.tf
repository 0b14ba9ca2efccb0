provider "aws" {
  region = "eu-west-1"
}

module "bastion" {
  source = "./bastion"
}
