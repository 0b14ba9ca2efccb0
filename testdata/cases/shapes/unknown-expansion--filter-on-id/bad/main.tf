provider "aws" {
  region = "eu-west-1"
}

resource "aws_kms_key" "logs" {
}

locals {
  keys = { logs = aws_kms_key.logs.arn, none = "" }
}

resource "aws_kms_alias" "this" {
  for_each      = { for name, arn in local.keys : name => arn if arn != "" } # expect: unknown-expansion
  name          = "alias/${each.key}"
  target_key_id = each.value
}
