provider "aws" {
  region = "eu-west-1"
}

data "aws_kms_alias" "db" {
  name = "alias/db"
}

resource "aws_db_instance" "main" {
  storage_encrypted = true
  kms_key_id        = data.aws_kms_alias.db.arn # expect: perpetual-replace
  instance_class    = "db.t3.small"
  engine            = "postgres"
  allocated_storage = 20
}
