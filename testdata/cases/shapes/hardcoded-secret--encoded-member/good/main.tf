resource "aws_secretsmanager_secret_version" "main" {
  secret_id     = var.id
  secret_string = jsonencode({ username = "ops", password = var.password })
}

variable "id" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
