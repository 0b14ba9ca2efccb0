provider "aws" {
  region = "eu-west-1"
}

data "aws_db_snapshot" "prod" {
  db_instance_identifier = "prod"
  most_recent            = true
}

resource "aws_db_instance" "dev" {
  identifier          = "dev"
  snapshot_identifier = data.aws_db_snapshot.prod.id # expect: latest-image-replace
  instance_class      = "db.t3.small"
  engine              = "postgres"
  allocated_storage   = 20
}
