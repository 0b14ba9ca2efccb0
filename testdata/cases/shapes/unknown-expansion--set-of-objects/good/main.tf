provider "aws" {
  region = "eu-west-1"
}

resource "aws_kms_key" "logs" {
}

module "aliases" {
  source = "./aliases"
  keys   = [{ name = "a", id = aws_kms_key.logs.id }, { name = "b", id = aws_kms_key.logs.id }]
}
