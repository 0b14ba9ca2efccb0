resource "aws_ssm_parameter" "main" {
  name  = "/app/db/password"
  type  = "SecureString"
  value = "Example-Only-42" # expect: hardcoded-secret
}
