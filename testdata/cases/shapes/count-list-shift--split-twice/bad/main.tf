provider "aws" {
  region = "eu-west-1"
}

variable "users" { type = string }

resource "aws_iam_user" "this" {
  count = length(split(",", var.users))
  name  = element(split(",", var.users), count.index)
}

resource "aws_iam_access_key" "this" {
  count = length(split(",", var.users))               # expect: count-list-shift
  user  = element(split(",", var.users), count.index) # expect: count-list-shift
}
