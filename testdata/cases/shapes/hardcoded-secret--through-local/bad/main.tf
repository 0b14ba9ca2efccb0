resource "aws_db_instance" "main" {
  instance_class    = "db.t3.micro"
  engine            = "mysql"
  allocated_storage = 20
  username          = "ops"
  password          = local.password # expect: hardcoded-secret
}

locals {
  password = "Example-Only-42"
}
