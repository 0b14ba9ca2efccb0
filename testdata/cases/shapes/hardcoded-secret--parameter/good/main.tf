resource "aws_ssm_parameter" "main" {
  name  = "/app/db/password"
  type  = "SecureString"
  value = var.password
}

variable "password" {
  type      = string
  sensitive = true
}
