resource "aws_db_instance" "main" {
  instance_class    = "db.t3.micro"
  engine            = "mysql"
  allocated_storage = 20
  username          = "ops"
  password          = var.password
}

variable "password" {
  type      = string
  sensitive = true
}
