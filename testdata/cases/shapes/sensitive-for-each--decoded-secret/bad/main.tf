provider "aws" {
  region = "eu-west-1"
}

data "aws_secretsmanager_secret_version" "app" {
  secret_id = "app"
}

locals {
  values = jsondecode(data.aws_secretsmanager_secret_version.app.secret_string)
}

resource "aws_ssm_parameter" "this" {
  for_each = local.values # expect: sensitive-for-each
  name     = each.key
  type     = "SecureString"
  value    = local.values[each.key]
}
