resource "aws_secretsmanager_secret_version" "main" {
  secret_id = var.id

  secret_string = <<JSON
{ "password": ${jsonencode(var.password)} }
JSON
}

variable "id" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
