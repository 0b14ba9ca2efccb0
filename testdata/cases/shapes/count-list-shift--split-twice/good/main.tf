provider "aws" {
  region = "eu-west-1"
}

variable "users" { type = string }

resource "aws_iam_user" "this" {
  for_each = toset(split(",", var.users))
  name     = each.key
}

resource "aws_iam_access_key" "this" {
  for_each = aws_iam_user.this
  user     = each.value.name
}
