provider "aws" {
  region = "eu-west-1"
}

variable "password" {
  type      = string
  sensitive = true
}

locals {
  values = { db = var.password }
}

resource "aws_ssm_parameter" "this" {
  for_each = { for k, v in local.values : k => v if v != "" } # expect: sensitive-for-each
  name     = each.key
  type     = "SecureString"
  value    = each.value
}
