resource "aws_secretsmanager_secret_version" "main" {
  secret_id = var.id
  # expect+2: json-unescaped-value
  secret_string = <<JSON
{ "password": "${var.password}" }
JSON
}

variable "id" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
