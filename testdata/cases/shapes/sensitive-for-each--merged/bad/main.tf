provider "aws" {
  region = "eu-west-1"
}

variable "secrets" {
  type      = map(string)
  sensitive = true
}

variable "plain" {
  type = map(string)
}

resource "aws_ssm_parameter" "this" {
  for_each = merge(var.plain, var.secrets) # expect: sensitive-for-each
  name     = each.key
  type     = "SecureString"
  value    = each.value
}
