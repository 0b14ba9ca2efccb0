provider "aws" {
  region = "eu-west-1"
}

module "bastion" {
  source = "./bastion"
  ami    = "ami-0123456789abcdef0"
}
