provider "aws" {
  region = "eu-west-1"
}

variable "create_key" {
  type = bool
}

variable "create_alias" {
  type = bool
}

resource "aws_kms_key" "this" {
  count = var.create_key ? 1 : 0
}

resource "aws_kms_alias" "this" {
  count         = var.create_key && var.create_alias ? 1 : 0
  name          = "alias/app"
  target_key_id = aws_kms_key.this[0].id
}
