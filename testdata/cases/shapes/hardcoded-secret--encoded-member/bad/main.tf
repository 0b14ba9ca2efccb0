resource "aws_secretsmanager_secret_version" "main" {
  secret_id     = var.id
  secret_string = jsonencode({ username = "ops", password = "Example-Only-42" }) # expect: hardcoded-secret
}

variable "id" {
  type = string
}
